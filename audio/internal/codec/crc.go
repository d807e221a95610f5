package codec

import "sync"

// crc is a cyclic redundancy check that takes the highest bit first and starts from 0.
// One of fewer than 32 bits is held at the top of the word. Its tables are for slicing by 8.
type crc func() *[8][256]uint32

var (
	oggCRC        = newCRC(0x04c11db7)
	flacHeaderCRC = newCRC(0x07 << 24)
	flacFrameCRC  = newCRC(0x8005 << 16)
)

func newCRC(polynomial uint32) crc {
	return sync.OnceValue(func() *[8][256]uint32 {
		var tables [8][256]uint32
		for i := range 256 {
			v := uint32(i) << 24
			for zeros := range tables {
				for range 8 {
					v = v<<1 ^ polynomial*(v>>31)
				}
				tables[zeros][i] = v
			}
		}
		return &tables
	})
}

func (c crc) update(sum uint32, data []byte) uint32 {
	t := c()
	for ; len(data) >= 8; data = data[8:] {
		v := sum ^ be.Uint32(data)
		sum = t[7][v>>24] ^ t[6][byte(v>>16)] ^ t[5][byte(v>>8)] ^ t[4][byte(v)] ^ t[3][data[4]] ^ t[2][data[5]] ^ t[1][data[6]] ^ t[0][data[7]]
	}
	for _, b := range data {
		sum = sum<<8 ^ t[0][byte(sum>>24)^b]
	}
	return sum
}
