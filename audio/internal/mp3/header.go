package mp3

import "encoding/binary"

// Header is the first four bytes of an MPEG audio frame.
type Header uint32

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

// ReadHeader returns an invalid header if b is too short.
func ReadHeader(b []byte) Header {
	if len(b) < 4 {
		return 0
	}
	return Header(binary.BigEndian.Uint32(b))
}

func (h Header) version() int      { return int(h >> 19 & 3) }
func (h Header) bitrateIndex() int { return int(h >> 12 & 15) }
func (h Header) rateIndex() int    { return int(h >> 10 & 3) }
func (h Header) joint() bool       { return h>>6&3 == 1 }
func (h Header) midSide() bool     { return h.joint() && h&0x20 != 0 }
func (h Header) intensity() bool   { return h.joint() && h&0x10 != 0 }

// Layer is 3 for MP3.
func (h Header) Layer() int { return 4 - int(h>>17&3) }

// Channels is 1 or 2.
func (h Header) Channels() int {
	if h>>6&3 == 3 {
		return 1
	}
	return 2
}

// Free reports whether the header leaves out the bit rate, and so the frame's size.
func (h Header) Free() bool { return h.bitrateIndex() == 0 }

// Valid reports whether h begins with the sync word and has no reserved value.
func (h Header) Valid() bool {
	return h>>21 == 0x7ff && h.version() != 1 && h.Layer() != 4 && h.bitrateIndex() != 15 && h.rateIndex() != 3
}

// Follows reports whether h can be a frame, of known size, in the same stream as first.
func (h Header) Follows(first Header) bool {
	const versionLayerAndRate = 0x001e0c00
	return h.Valid() && !h.Free() && (h^first)&versionLayerAndRate == 0
}

// Rate is in hertz.
func (h Header) Rate() int {
	return [3]int{44100, 48000, 32000}[h.rateIndex()] >> [4]int{mpeg25: 2, mpeg2: 1}[h.version()]
}

// Samples is for each channel.
func (h Header) Samples() int {
	switch {
	case h.Layer() == 1:
		return 384
	case h.Layer() == 3 && h.version() != mpeg1:
		return 576
	}
	return 1152
}

// Size is that of the whole frame, in bytes.
func (h Header) Size() int {
	table, slot := &kilobits[1], 1
	if h.version() == mpeg1 {
		table = &kilobits[0]
	}
	if h.Layer() == 1 {
		slot = 4
	}
	bitrate := 1000 * table[h.Layer()-1][h.bitrateIndex()]
	return (h.Samples()/8/slot*bitrate/h.Rate() + int(h>>9&1)) * slot
}

// sideStart is the offset of the side information, past the checksum if there is one.
func (h Header) sideStart() int { return 6 - 2*int(h>>16&1) }

// SideSize is that of the side information, in bytes.
func (h Header) SideSize() int {
	switch first := h.version() == mpeg1; {
	case first && h.Channels() == 2:
		return 32
	case !first && h.Channels() == 1:
		return 9
	}
	return 17
}

func (h Header) bodyStart() int { return h.sideStart() + h.SideSize() }

// BodySize is the bytes of a frame that hold coded sound, its own or that of later frames. It is at least 1.
func (h Header) BodySize() int { return h.Size() - h.bodyStart() }

// Reservoir is how many bytes back a frame's data may begin, in the bodies of earlier frames.
func (h Header) Reservoir() int {
	if h.version() == mpeg1 {
		return maxReservoir
	}
	return maxReservoir / 2
}
