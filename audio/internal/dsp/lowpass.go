package dsp

import "math"

// silence is a level of -160 dB, below which an effect has stopped ringing.
const silence = 1e-8

// LowPass is a stereo Butterworth filter of the second order. It is a state-variable filter with
// trapezoidal integrators (Zavalishin's topology-preserving transform), which stays smooth as its cutoff moves.
type LowPass struct {
	rate    float64
	octaves Ramp    // the cutoff, below the highest; at 0 the filter is left out
	before  float32 // octaves as the block begins
	state   [2][2]float64
}

// highestCutoff is a share of the sample rate.
const highestCutoff = 0.48

// NewLowPass returns a filter that is open.
func NewLowPass(rate int) LowPass { return LowPass{rate: float64(rate)} }

// Follow sets out for a cutoff in hertz, to arrive in so many blocks. 0 is open.
func (f *LowPass) Follow(cutoff float32, blocks int64) {
	var octaves float64
	if cutoff > 0 {
		octaves = max(math.Log2(highestCutoff*f.rate/float64(cutoff)), 0)
	}
	f.octaves.Follow(float32(octaves), blocks)
}

// Advance moves the cutoff on. It comes before each Process.
func (f *LowPass) Advance(blocks int64) {
	f.before = f.octaves.Value()
	f.octaves.Advance(blocks)
}

// Reset forgets what has been heard.
func (f *LowPass) Reset() { f.state = [2][2]float64{} }

func integratorGain(octaves float32) float64 {
	return math.Tan(math.Pi * highestCutoff * math.Exp2(-float64(octaves)))
}

// Process filters a block in place, and reports whether the filter still rings.
func (f *LowPass) Process(block *[2]Block) bool {
	from, to := f.before, f.octaves.Value()
	if from <= 0 && to <= 0 {
		return false
	}
	g, glide := integratorGain(from), 1.0
	if from != to {
		glide = math.Pow(integratorGain(to)/g, 1.0/BlockSize)
	}
	// The filter comes in and goes out by a crossfade, at its highest cutoff.
	dry, dryStep := 0.0, 0.0
	if from <= 0 {
		dry, dryStep = 1, -1.0/BlockSize
		f.state = [2][2]float64{{0, float64(block[0][0])}, {0, float64(block[1][0])}}
	} else if to <= 0 {
		dryStep = 1.0 / BlockSize
	}
	a, s := 1/(1+g*(g+math.Sqrt2)), f.state
	for i := range BlockSize {
		for c := range block {
			in := float64(block[c][i])
			band := a * (s[c][0] + g*(in-s[c][1]))
			low := s[c][1] + g*band
			s[c] = [2]float64{2*band - s[c][0], 2*low - s[c][1]}
			block[c][i] = float32(low + dry*(in-low))
		}
		if dry += dryStep; glide != 1 {
			g *= glide
			a = 1 / (1 + g*(g+math.Sqrt2))
		}
	}
	rings := false
	for c := range s {
		level := math.Abs(s[c][0]) + math.Abs(s[c][1])
		if rings = rings || level > silence; level < silence*silence {
			s[c] = [2]float64{} // long before it is denormal, which the processor would be slow on
		}
	}
	f.state = s
	return rings
}
