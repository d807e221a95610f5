package dsp

import "math"

const (
	lines     = 8
	diffusion = 0.6
	// bias keeps every state far above the denormal numbers, which the processor would be slow on.
	bias = 1e-18
)

// In milliseconds. Each is taken up to a prime number of samples, so that echoes seldom coincide.
var (
	lineTimes     = [lines]float64{31.3, 36.7, 43.1, 49.9, 58.3, 67.9, 78.7, 91.1}
	diffuserTimes = [2][3]float64{{2.9, 7.3, 11.9}, {3.5, 6.1, 13.3}}
)

// Reverb is a feedback delay network with a Hadamard matrix and an absorbent filter on each line
// (Jot and Chaigne, 1991), fed through Schroeder's all-pass diffusers. It is stereo in and out.
type Reverb struct {
	rate      float64
	memory    []float32 // of all the delays
	lines     [lines]delay
	diffusers [2][3]delay
	absorbed  [lines]float32 // the state of each line's filter

	wet, decay, damping Ramp
	wetBefore           float32
	tuned               [2]float32 // the decay and damping that tuning is for
	tuning              tuning

	used  bool // memory is not all zero
	quiet int  // samples since one could be heard, going in or out
}

type tuning struct {
	input      float32
	gain, pole [lines]float32
}

type delay struct {
	samples []float32
	at      int
}

func (d *delay) oldest() float32 { return d.samples[d.at] }

func (d *delay) push(v float32) {
	d.samples[d.at] = v
	if d.at++; d.at == len(d.samples) {
		d.at = 0
	}
}

// NewReverb returns a reverb that is off. It allocates nothing more.
func NewReverb(rate int) *Reverb {
	r := &Reverb{rate: float64(rate)}
	each := func(visit func(d *delay, length int)) {
		for i, ms := range lineTimes {
			visit(&r.lines[i], primeFrom(int(ms*r.rate/1000)))
		}
		for c, times := range diffuserTimes {
			for i, ms := range times {
				visit(&r.diffusers[c][i], primeFrom(int(ms*r.rate/1000)))
			}
		}
	}
	total := 0
	each(func(_ *delay, length int) { total += length })
	r.memory = make([]float32, total)
	rest := r.memory
	each(func(d *delay, length int) { d.samples, rest = rest[:length], rest[length:] })
	return r
}

func primeFrom(n int) int {
	n = max(n, 2)
	for d := 2; d*d <= n; d++ {
		if n%d == 0 {
			n, d = n+1, 1
		}
	}
	return n
}

// Follow sets out for a level, a decay time in seconds and a damping from 0 to 1, to arrive in so many blocks.
func (r *Reverb) Follow(wet, decay, damping float32, blocks int64) {
	r.wet.Follow(wet, blocks)
	if !r.used {
		blocks = 0
	}
	r.decay.Follow(decay, blocks)
	r.damping.Follow(damping, blocks)
}

// Advance moves the settings on. It comes before each Process.
func (r *Reverb) Advance(blocks int64) {
	r.wetBefore = r.wet.Value()
	r.wet.Advance(blocks)
	r.decay.Advance(blocks)
	r.damping.Advance(blocks)
}

// Reset forgets what has been heard.
func (r *Reverb) Reset() {
	if r.used {
		clear(r.memory)
		r.absorbed, r.used, r.quiet = [lines]float32{}, false, 0
	}
}

// tune gives each line the loss that its length calls for, at 0 Hz and at the highest frequency.
func (r *Reverb) tune(decay, damping float64) (t tuning) {
	var kept float64 // of the power, in one pass
	for i := range r.lines {
		passes := decay * r.rate / float64(len(r.lines[i].samples))
		low, high := math.Pow(1e-3, 1/passes), math.Pow(1e-3, math.Pow(10, damping)/passes)
		pole := min((low-high)/(low+high), 0.9)
		t.gain[i], t.pole[i] = float32(low*(1-pole)), float32(pole)
		kept += low * low / lines
	}
	t.input = float32(math.Sqrt(1 - kept))
	return t
}

// Process adds the reverberation to a block, and reports whether there is more to come.
func (r *Reverb) Process(block *[2]Block) bool {
	if r.wetBefore == 0 && r.wet.Value() == 0 {
		r.Reset()
		return false
	}
	t := r.tuning
	if want := [2]float32{r.decay.Value(), r.damping.Value()}; want != r.tuned {
		if r.tuned, r.tuning = want, r.tune(float64(want[0]), float64(want[1])); !r.used {
			t = r.tuning
		}
	}
	// A reverb that is switched on in the middle of a sound would otherwise echo the sudden start.
	feed, feedStep := float32(1), float32(0)
	if r.wetBefore == 0 {
		feed, feedStep = 0, 1.0/BlockSize
	}
	wet, wetStep := r.wetBefore, (r.wet.Value()-r.wetBefore)/BlockSize
	moving, heard := t != r.tuning, 0.0
	for i := range BlockSize {
		if moving {
			t.approach(&r.tuning, 1/float32(BlockSize-i))
		}
		inLeft, inRight := block[0][i], block[1][i]
		left, right := r.tick(&t, r.diffuse(0, inLeft*feed*t.input), r.diffuse(1, inRight*feed*t.input))
		block[0][i], block[1][i] = inLeft+wet*left, inRight+wet*right
		heard += math.Abs(float64(left)) + math.Abs(float64(right)) + math.Abs(float64(inLeft)) + math.Abs(float64(inRight))
		wet, feed = wet+wetStep, feed+feedStep
	}
	if r.used, r.quiet = true, r.quiet+BlockSize; heard > BlockSize*silence {
		r.quiet = 0
	}
	return r.quiet < 2*len(r.lines[lines-1].samples)
}

func (t *tuning) approach(to *tuning, share float32) {
	t.input += (to.input - t.input) * share
	for i := range lines {
		t.gain[i] += (to.gain[i] - t.gain[i]) * share
		t.pole[i] += (to.pole[i] - t.pole[i]) * share
	}
}

func (r *Reverb) diffuse(channel int, v float32) float32 {
	v += bias
	for i := range r.diffusers[channel] {
		d := &r.diffusers[channel][i]
		old := d.oldest()
		v += diffusion * old
		d.push(v)
		v = old - diffusion*v
	}
	return v
}

// tick takes the network one sample on. The even lines are the left's, and the odd ones the right's.
func (r *Reverb) tick(t *tuning, inLeft, inRight float32) (left, right float32) {
	var out [lines]float32
	for i := range out {
		out[i] = r.lines[i].oldest()
		r.absorbed[i] = t.gain[i]*out[i] + t.pole[i]*r.absorbed[i]
	}
	v := &r.absorbed
	a, b, c, d, e, f, g, h := v[0]+v[1], v[0]-v[1], v[2]+v[3], v[2]-v[3], v[4]+v[5], v[4]-v[5], v[6]+v[7], v[6]-v[7]
	a, b, c, d, e, f, g, h = a+c, b+d, a-c, b-d, e+g, f+h, e-g, f-h
	const unit = 1 / (2 * math.Sqrt2) // makes the matrix lossless
	r.lines[0].push(unit*(a+e) + inLeft)
	r.lines[1].push(unit*(b+f) + inRight)
	r.lines[2].push(unit*(c+g) + inLeft)
	r.lines[3].push(unit*(d+h) - inRight)
	r.lines[4].push(unit*(a-e) - inLeft)
	r.lines[5].push(unit*(b-f) + inRight)
	r.lines[6].push(unit*(c-g) + inLeft)
	r.lines[7].push(unit*(d-h) + inRight)
	return (out[0] - out[2] + out[4] + out[6]) / 2, (out[1] + out[3] - out[5] + out[7]) / 2
}
