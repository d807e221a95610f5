package meshopt

import (
	"encoding/binary"
	"errors"
)

const (
	indicesHeader = 0xd1
	indicesTail   = 4
)

var errVarint = errors.New("the compressed data has a number of more than 5 bytes")

// byteReader keeps its first error, and reads zeros from then on.
type byteReader struct {
	data []byte
	at   int
	err  error
}

func (r *byteReader) byte() byte {
	if r.at >= len(r.data) {
		r.err = errShort
		return 0
	}
	r.at++
	return r.data[r.at-1]
}

// varint reads unsigned LEB128, dropping the bits above 32.
func (r *byteReader) varint() (v uint32) {
	for shift := 0; shift < 32; shift += 7 {
		b := r.byte()
		if v |= uint32(b&0x7f) << shift; b < 0x80 {
			return v
		}
	}
	r.err = errVarint
	return 0
}

func (r *byteReader) finish() error {
	if r.err == nil && r.at < len(r.data) {
		return errLeftOver
	}
	return r.err
}

func unzigzag(v uint32) uint32 { return v>>1 ^ -(v & 1) }

func decodeIndices(out, data []byte, stride int) error {
	r := byteReader{data: data[1 : len(data)-indicesTail]}
	var baselines [2]uint32
	for ; len(out) > 0 && r.err == nil; out = out[stride:] {
		v := r.varint()
		last := &baselines[v&1]
		if *last += unzigzag(v >> 1); stride == 2 {
			binary.LittleEndian.PutUint16(out, uint16(*last))
		} else {
			binary.LittleEndian.PutUint32(out, *last)
		}
	}
	return r.finish()
}
