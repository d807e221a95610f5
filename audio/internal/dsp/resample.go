package dsp

import (
	"math"
	"sync"
)

// Positions and steps are in frames of the source, with 32 bits after the point.
const (
	One     = 1 << 32
	MaxStep = 64 * One
)

const (
	baseTaps   = 24
	basePhases = 128
	kaiserBeta = 8
	// A source that is read faster than the output needs a lower cutoff, and so a longer filter.
	filtersPerOctave = 6
	octaves          = 4

	// MaxReach is the furthest that a filter looks to either side of a position.
	MaxReach = baseTaps << octaves / 2
	// MaxSpan is the most frames that one block can need.
	MaxSpan = BlockSize*MaxStep/One + 2*MaxReach + 1
)

// Filter is a polyphase Kaiser-windowed sinc, interpolated linearly between phases.
type Filter struct {
	taps   int // a multiple of 8
	phases int
	// For each phase and each eight taps: the weights, then their change for each 2⁻³² of a phase.
	table []float32
}

// Filters holds a filter for every step.
type Filters [octaves*filtersPerOctave + 1]Filter

// SharedFilters builds the filters on its first call.
var SharedFilters = sync.OnceValue(func() *Filters {
	var all Filters
	for i := range all {
		all[i] = newFilter(math.Exp2(float64(i) / filtersPerOctave))
	}
	return &all
})

// For returns the filter whose cutoff is nearest to half the lower of the two rates.
func (all *Filters) For(step uint64) *Filter {
	if step <= One {
		return &all[0]
	}
	return &all[min(int(math.Log2(float64(step)/One)*filtersPerOctave+0.5), len(all)-1)]
}

func newFilter(stretch float64) Filter {
	f := Filter{taps: 8 * int(math.Ceil(baseTaps*stretch/8-0.2)), phases: int(math.Ceil(basePhases / stretch))}
	f.table = make([]float32, 2*f.taps*f.phases)
	next := f.weights(0, stretch)
	for phase := range f.phases {
		weights := next
		next = f.weights(float64(phase+1)/float64(f.phases), stretch)
		row := f.table[2*f.taps*phase:]
		for i, w := range weights {
			at := i/8*16 + i%8
			row[at], row[at+8] = float32(w), float32((next[i]-w)/One)
		}
	}
	return f
}

// weights sum to 1, so that a steady level stays as it is.
func (f *Filter) weights(fraction, stretch float64) []float64 {
	weights, sum := make([]float64, f.taps), 0.0
	for i := range weights {
		x := float64(i-f.Before()) - fraction
		edge := 2 * x / float64(f.taps)
		weights[i] = besselI0(kaiserBeta * math.Sqrt(max(1-edge*edge, 0)))
		if angle := math.Pi * x / stretch; angle != 0 {
			weights[i] *= math.Sin(angle) / angle
		}
		if math.Abs(weights[i]) < 1e-9 { // a zero crossing, whose rounding error would be a slow denormal in a product
			weights[i] = 0
		}
		sum += weights[i]
	}
	for i := range weights {
		weights[i] /= sum
	}
	return weights
}

func besselI0(x float64) float64 {
	sum, term := 1.0, 1.0
	for k := 1.0; term > 1e-10*sum; k++ {
		term *= x * x / (4 * k * k)
		sum += term
	}
	return sum
}

// Before is the number of frames that the filter needs before a position.
func (f *Filter) Before() int { return f.taps/2 - 1 }

// Span is the number of frames that a block needs, counted from Before.
func (f *Filter) Span(fraction uint32, step uint64) int {
	return int((uint64(fraction)+(BlockSize-1)*step)>>32) + f.taps
}

// Mono resamples a block from in, which holds Span frames.
func (f *Filter) Mono(out *Block, in []float32, fraction uint32, step uint64) {
	in = in[:f.Span(fraction, step)]
	if useAVX2 {
		monoAVX2(out, &in[0], &f.table[0], f.taps, f.phases, uint64(fraction), step)
	} else {
		f.monoGo(out, in, uint64(fraction), step)
	}
}

// Stereo is Mono for two channels, which share the work of finding the weights.
func (f *Filter) Stereo(out *[2]Block, left, right []float32, fraction uint32, step uint64) {
	span := f.Span(fraction, step)
	left, right = left[:span], right[:span]
	if useAVX2 {
		stereoAVX2(out, &left[0], &right[0], &f.table[0], f.taps, f.phases, uint64(fraction), step)
	} else {
		f.monoGo(&out[0], left, uint64(fraction), step)
		f.monoGo(&out[1], right, uint64(fraction), step)
	}
}

func (f *Filter) monoGo(out *Block, in []float32, position, step uint64) {
	for i := range out {
		phase := uint64(uint32(position)) * uint64(f.phases)
		row, source := f.table[int(phase>>32)*2*f.taps:], in[position>>32:][:f.taps]
		var sum, change float32
		for ; len(source) >= 8 && len(row) >= 16; source, row = source[8:], row[16:] {
			s, w := (*[8]float32)(source), (*[16]float32)(row)
			sum += (s[0]*w[0] + s[1]*w[1] + s[2]*w[2] + s[3]*w[3]) + (s[4]*w[4] + s[5]*w[5] + s[6]*w[6] + s[7]*w[7])
			change += (s[0]*w[8] + s[1]*w[9] + s[2]*w[10] + s[3]*w[11]) + (s[4]*w[12] + s[5]*w[13] + s[6]*w[14] + s[7]*w[15])
		}
		out[i] = sum + change*float32(uint32(phase))
		position += step
	}
}
