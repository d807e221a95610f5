package meshopt

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

const (
	attributesV0 = 0xa0
	attributesV1 = 0xa1

	groupSize     = 16  // deltas that share a bit width
	maxGroupBytes = 24  // which no tail is shorter than, so a group can be read whole before its length is known
	maxBlock      = 256 // elements
)

// plane holds the deltas of one byte of each element in a block.
type plane [maxBlock]byte

func blockElements(stride int) int { return min((8192/stride)&^(groupSize-1), maxBlock) }

// tailSize returns the bytes of the tail block, and those with its padding.
func tailSize(header byte, stride int) (used, padded int) {
	if header == attributesV0 {
		return stride, max(stride, 32)
	}
	return stride + stride/4, max(stride+stride/4, maxGroupBytes)
}

// leastAttributeData counts two bits for each plane of each block: its control mode, or its first group's header.
func leastAttributeData(header byte, count int64, stride int) int64 {
	_, tail := tailSize(header, stride)
	perBlock := int64(blockElements(stride))
	least := (count + perBlock - 1) / perBlock * int64(stride/4)
	if header == attributesV0 { // which has two bits for every group
		least = max(least, count/groupSize*int64(stride/4))
	}
	return 1 + least + int64(tail)
}

// planeReader reads the blocks of a stream, which stop at end. It has run out once at is past that.
type planeReader struct {
	data    []byte
	at, end int
}

func decodeAttributes(out, data []byte, stride int) error {
	used, padded := tailSize(data[0], stride)
	tail, channels := data[len(data)-used:], stride/4
	var previous [maxStride / 4]uint32
	var modes [maxStride / 4]byte
	copy(modes[:], tail[stride:])
	for c := range channels {
		if previous[c] = binary.LittleEndian.Uint32(tail[4*c:]); modes[c] > 1 && modes[c]&15 != 2 {
			return fmt.Errorf("the compressed data has the unknown channel mode %#x", modes[c])
		}
	}
	r := planeReader{data, 1, len(data) - padded}
	var planes [4]plane
	for len(out) > 0 {
		n := min(blockElements(stride), len(out)/stride)
		var controls []byte
		if data[0] == attributesV1 {
			if controls = r.take(channels); controls == nil {
				return errShort
			}
		}
		for c := range channels {
			for i := range planes {
				if controls == nil {
					r.readGroups(&planes[i], n, [4]uint8{0, 2, 4, 8})
				} else {
					r.readControlled(&planes[i], n, controls[c]>>(2*i)&3)
				}
			}
			previous[c] = accumulate(out[4*c:n*stride], stride, &planes, modes[c], previous[c])
		}
		if out = out[n*stride:]; r.at > r.end {
			return errShort
		}
	}
	if r.at != r.end {
		return errLeftOver
	}
	return nil
}

// take returns nil if fewer than n bytes are left.
func (r *planeReader) take(n int) []byte {
	if r.at += n; r.at > r.end {
		return nil
	}
	return r.data[r.at-n : r.at]
}

func (r *planeReader) readControlled(p *plane, n int, control byte) {
	switch control {
	case 0:
		r.readGroups(p, n, [4]uint8{0, 1, 2, 4})
	case 1:
		r.readGroups(p, n, [4]uint8{1, 2, 4, 8})
	case 2:
		clear(p[:n])
	default:
		copy(p[:], r.take(n))
	}
}

// readGroups reads n deltas, in groups whose headers choose among four bit widths.
func (r *planeReader) readGroups(p *plane, n int, widths [4]uint8) {
	groups := (n + groupSize - 1) / groupSize
	headers := r.take((groups + 3) / 4)
	at := r.at
	for g := 0; g < groups && at <= r.end; g++ {
		to, from := (*[groupSize]byte)(p[g*groupSize:]), (*[maxGroupBytes]byte)(r.data[at:])
		var low, high uint64
		width := widths[headers[g>>2]>>(g&3*2)&3]
		switch width {
		case 0:
			*to = [groupSize]byte{}
			continue
		case 8:
			*to, at = [groupSize]byte(from[:]), at+groupSize
			continue
		case 1:
			low, high = spreadBits(from[0]), spreadBits(from[1])
		case 2:
			low, high = spreadPairs(binary.LittleEndian.Uint16(from[:])), spreadPairs(binary.LittleEndian.Uint16(from[2:]))
		default:
			low, high = spreadNibbles(binary.LittleEndian.Uint32(from[:])), spreadNibbles(binary.LittleEndian.Uint32(from[4:]))
		}
		binary.LittleEndian.PutUint64(to[:], low)
		binary.LittleEndian.PutUint64(to[8:], high)
		// Adding 1 to a sentinel, which has every bit set, carries into the bit above. A byte that follows replaces it.
		sentinels := gatherBits((low+eachByte)>>(width&7)) | gatherBits((high+eachByte)>>(width&7))<<8
		for at += 2 * int(width); sentinels != 0; sentinels &= sentinels - 1 {
			to[bits.TrailingZeros32(sentinels)&(groupSize-1)] = r.data[at]
			at++
		}
	}
	r.at = at
}

const eachByte = 0x0101010101010101

// gatherBits packs the lowest bit of each byte.
func gatherBits(v uint64) uint32 { return uint32((v & eachByte) * 0x0102040810204080 >> 56) }

// spreadBits gives each bit a byte, the lowest first.
func spreadBits(b byte) uint64 {
	return (uint64(b)*eachByte&0x8040201008040201 + 0x7f*eachByte) >> 7 & eachByte
}

// spreadPairs gives each two bits a byte, the highest of each byte first.
func spreadPairs(packed uint16) uint64 {
	v := (uint64(packed) | uint64(packed)<<24) & 0x000000ff000000ff
	v = (v>>4 | v<<16) & 0x000f000f000f000f
	return (v>>2 | v<<8) & (3 * eachByte)
}

// spreadNibbles gives each four bits a byte, the highest of each byte first.
func spreadNibbles(packed uint32) uint64 {
	v := (uint64(packed) | uint64(packed)<<16) & 0x0000ffff0000ffff
	v = (v | v<<8) & 0x00ff00ff00ff00ff
	return (v>>4 | v<<8) & (15 * eachByte)
}

// accumulate writes one 32-bit channel of each element from its deltas, and returns the last.
func accumulate(out []byte, stride int, p *[4]plane, mode byte, value uint32) uint32 {
	delta := func(i uint8) uint32 {
		return uint32(p[0][i]) | uint32(p[1][i])<<8 | uint32(p[2][i])<<16 | uint32(p[3][i])<<24
	}
	var i uint8
	switch mode {
	case 0:
		for at := 0; at < len(out); at, i = at+stride, i+1 {
			value = addZigzag(value, delta(i), 0x01010101, 8)
			binary.LittleEndian.PutUint32(out[at:at+4:at+4], value)
		}
	case 1:
		for at := 0; at < len(out); at, i = at+stride, i+1 {
			value = addZigzag(value, delta(i), 0x00010001, 16)
			binary.LittleEndian.PutUint32(out[at:at+4:at+4], value)
		}
	default:
		for at := 0; at < len(out); at, i = at+stride, i+1 {
			value ^= bits.RotateLeft32(delta(i), -int(mode>>4))
			binary.LittleEndian.PutUint32(out[at:at+4:at+4], value)
		}
	}
	return value
}

// addZigzag adds in lanes of so many bits, with no carry between them. Lows has the lowest bit of each.
func addZigzag(value, zigzag, lows uint32, width uint) uint32 {
	highs := lows << (width - 1)
	delta := zigzag>>1&^highs ^ (zigzag&lows)*(1<<width-1)
	return (value&^highs + delta&^highs) ^ (value^delta)&highs
}
