package codec

import "encoding/binary"

// header is the first four bytes of an MPEG audio frame.
type header uint32

const (
	mpeg25 = 0
	mpeg2  = 2
	mpeg1  = 3
)

// kilobits holds the bit rates of MPEG-1 and of the later versions, by layer.
var kilobits = [2][3][15]int{{
	{0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448},
	{0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
	{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
}, {
	{0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256},
	{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
	{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
}}

// readHeader returns an invalid header if b is too short.
func readHeader(b []byte) header {
	if len(b) < 4 {
		return 0
	}
	return header(binary.BigEndian.Uint32(b))
}

func (h header) version() int      { return int(h >> 19 & 3) }
func (h header) layer() int        { return 4 - int(h>>17&3) }
func (h header) bitrateIndex() int { return int(h >> 12 & 15) }
func (h header) rateIndex() int    { return int(h >> 10 & 3) }
func (h header) mono() bool        { return h>>6&3 == 3 }
func (h header) free() bool        { return h.bitrateIndex() == 0 }

func (h header) valid() bool {
	return h>>21 == 0x7ff && h.version() != 1 && h.layer() != 4 && h.bitrateIndex() != 15 && h.rateIndex() != 3
}

// follows reports whether h can be a frame, of known size, in the same stream as first.
func (h header) follows(first header) bool {
	const versionLayerAndRate = 0x001e0c00
	return h.valid() && !h.free() && (h^first)&versionLayerAndRate == 0
}

func (h header) rate() int {
	return [3]int{44100, 48000, 32000}[h.rateIndex()] >> [4]int{mpeg25: 2, mpeg2: 1}[h.version()]
}

// samples is for each channel.
func (h header) samples() int {
	switch {
	case h.layer() == 1:
		return 384
	case h.layer() == 3 && h.version() != mpeg1:
		return 576
	}
	return 1152
}

// size is that of the whole frame, in bytes.
func (h header) size() int {
	table, slot := &kilobits[1], 1
	if h.version() == mpeg1 {
		table = &kilobits[0]
	}
	if h.layer() == 1 {
		slot = 4
	}
	bitrate := 1000 * table[h.layer()-1][h.bitrateIndex()]
	return (h.samples()/8/slot*bitrate/h.rate() + int(h>>9&1)) * slot
}

// sideStart is the offset of the side information, past the checksum if there is one.
func (h header) sideStart() int { return 6 - 2*int(h>>16&1) }

func (h header) sideSize() int {
	switch first := h.version() == mpeg1; {
	case first && !h.mono():
		return 32
	case !first && h.mono():
		return 9
	}
	return 17
}

func (h header) bodyStart() int { return h.sideStart() + h.sideSize() }
