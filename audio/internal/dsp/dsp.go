// Package dsp holds the arithmetic of mixing: resampling, gain, effects and limiting, a block at a time.
package dsp

// BlockSize is the number of frames mixed at once. It divides both 10 ms and
// a sixtieth of a second at 48000 Hz, and is a multiple of the 16 that the kernels take at once.
const BlockSize = 160

// Block is one channel's samples.
type Block = [BlockSize]float32

// Accumulate adds in to out, with a gain that runs in a straight line from one value to another.
func Accumulate(out, in *Block, from, to float32) {
	slope := (to - from) / BlockSize
	if useAVX2 {
		accumulateAVX2(out, in, from, slope)
	} else {
		accumulateGo(out, in, from, slope)
	}
}

func accumulateGo(out, in *Block, gain, slope float32) {
	if slope == 0 {
		for i := range in {
			out[i] += in[i] * gain
		}
		return
	}
	for i := range in {
		out[i] += in[i] * (gain + slope*float32(i))
	}
}
