package codec

import (
	"math"
	"math/bits"
)

const half = math.Sqrt2 / 2 // of the power

// shares holds the left and right share of each speaker in a WAV channel mask, after
// ITU-R BS.775: centres and surrounds at half power, and no low-frequency channel.
var shares = [...][2]float32{
	{1, 0}, {0, 1}, {half, half}, {0, 0}, {half, 0}, {0, half}, // 5.1
	{1, 0}, {0, 1}, {0.5, 0.5}, {half, 0}, {0, half}, // beside the centre, back centre, sides
	{0.5, 0.5}, {half, 0}, {0.5, 0.5}, {0, half}, {half, 0}, {0.5, 0.5}, {0, half}, // overhead
}

// usualSpeakers is the mask for a file that gives none, by its number of channels.
var usualSpeakers = map[int]uint32{3: 0x7, 4: 0x33, 5: 0x37, 6: 0x3f, 7: 0x70f, 8: 0x63f}

func downmix(channels int, speakers uint32) [][2]float32 {
	if speakers == 0 {
		speakers = usualSpeakers[channels]
	}
	mix := make([][2]float32, channels)
	for c := range mix {
		if speaker := bits.TrailingZeros32(speakers); speaker < len(shares) {
			mix[c] = shares[speaker]
		} else {
			mix[c][c%2] = half
		}
		speakers &= speakers - 1
	}
	return mix
}
