package mp3

import "encoding/binary"

// bitReader reads from the highest bit of each byte down. Its data has 8 bytes to spare.
type bitReader struct {
	data []byte
	at   int // in bits
}

// peek returns at least 57 bits, with the next one highest.
func (r *bitReader) peek() uint64 { return binary.BigEndian.Uint64(r.data[r.at>>3:]) << (r.at & 7) }

func (r *bitReader) read(n int) int {
	v := r.peek() >> (64 - n)
	r.at += n
	return int(v)
}

func (r *bitReader) flag() bool { return r.read(1) == 1 }

func (r *bitReader) sign() float32 { return float32(1 - 2*r.read(1)) }
