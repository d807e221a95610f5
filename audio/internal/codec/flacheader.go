package codec

import "math/bits"

const (
	maxFLACHeader = 16
	maxFLACFrame  = 2 << 20 // bytes; more than the longest has with no compression
)

// By their codes in a header. 0 is that of the STREAMINFO.
var (
	flacRates  = [...]int{0, 88200, 176400, 192000, 8000, 16000, 22050, 24000, 32000, 44100, 48000, 96000}
	flacDepths = [...]int{0, 8, 12, -1, 16, 20, 24, 32}
)

// flacHeader begins a FLAC frame (RFC 9639, 9.1).
type flacHeader struct {
	format   flacFormat
	variable bool  // number counts samples, and not frames
	number   int64 // from the start of the stream
	frames   int   // samples in each channel
	size     int   // in bytes
}

func (h flacHeader) sync() []byte {
	if h.variable {
		return []byte{0xff, 0xf9}
	}
	return []byte{0xff, 0xf8}
}

func (h flacHeader) follows(before flacHeader) bool {
	// Encoders from before the flag existed count samples without setting it.
	return h.number == before.number+int64(before.frames) || !h.variable && h.number == before.number+1
}

// readFLACHeader takes what the header leaves out from the stream's format.
func readFLACHeader(data []byte, stream flacFormat) (h flacHeader, ok bool) {
	var b [maxFLACHeader]byte
	copy(b[:], data)
	length, rate, layout, depth := int(b[2]>>4), int(b[2]&15), int(b[3]>>4), b[3]>>1&7
	ones := bits.LeadingZeros8(^b[4]) // the number is coded as in UTF-8
	if b[0] != 0xff || b[1]&^1 != 0xf8 || length == 0 || rate == 15 || layout > 10 || b[3]&1 != 0 || ones == 1 || ones == 8 {
		return h, false
	}
	h = flacHeader{format: stream, variable: b[1]&1 != 0, number: int64(b[4] & (0x7f >> ones)), size: 5}
	take := func(n int) (v int) {
		for range n {
			v, h.size = v<<8|int(b[h.size]), h.size+1
		}
		return v
	}
	for range ones - 1 {
		h.number = h.number<<6 | int64(take(1)&0x3f)
	}
	switch {
	case length == 1:
		h.frames = 192
	case length <= 5:
		h.frames = 144 << length
	case length <= 7:
		h.frames = take(length-5) + 1
	default:
		h.frames = 1 << length
	}
	switch {
	case rate == 12:
		h.format.rate = 1000 * take(1)
	case rate == 13:
		h.format.rate = take(2)
	case rate == 14:
		h.format.rate = 10 * take(2)
	case rate > 0:
		h.format.rate = flacRates[rate]
	}
	if h.format.channels = layout + 1; layout > 7 { // stereo, with a side channel
		h.format.channels = 2
	}
	if depth > 0 {
		h.format.bits = flacDepths[depth]
	}
	h.size++
	return h, h.size <= len(data) && h.frames < 1<<16 && flacHeaderCRC.update(0, b[:h.size]) == 0
}
