package mp3

import (
	"math"
	"sync"
)

// history is how many earlier slots the synthesis window reaches over.
const history = 15

// filterBank is the hybrid filter bank of one channel: an inverse MDCT in each subband, and then polyphase synthesis.
type filterBank struct {
	overlap [subbands][slots]float32 // the second halves of the last blocks
	phases  [history + slots][2][subbands]float32
}

type filterTables struct {
	alias        [8]struct{ cos, sin float32 }
	long         [slots * slots]float32 // the matrices of the DCT-IV
	short        [6 * 6]float32
	halves       [5][]float32 // likewise, of sizes 16, 8, 4, 2 and 1
	blockWindows [4][2 * slots]float32
	synthesis    [history + 1][subbands]float32
}

var sharedFilterTables = sync.OnceValue(func() *filterTables {
	t := &filterTables{synthesis: newSynthesisWindow()}
	for i, c := range [8]float64{-0.6, -0.535, -0.33, -0.185, -0.095, -0.041, -0.0142, -0.0037} {
		t.alias[i].cos, t.alias[i].sin = float32(1/math.Hypot(1, c)), float32(c/math.Hypot(1, c))
	}
	copy(t.long[:], newDCT4(slots))
	copy(t.short[:], newDCT4(6))
	for i := range t.halves {
		t.halves[i] = newDCT4(16 >> i)
	}
	sine := func(i, n int) float32 { return float32(math.Sin(math.Pi * (float64(i) + 0.5) / float64(n))) }
	w := &t.blockWindows
	for i := range 36 {
		w[normalType][i] = sine(i, 36)
		if i < 12 {
			w[shortType][i] = sine(i, 12)
		}
		switch {
		case i < 18:
			w[startType][i] = sine(i, 36)
		case i < 24:
			w[startType][i] = 1
		case i < 30:
			w[startType][i] = sine(i-18, 12)
		}
		w[stopType][35-i] = w[startType][i]
	}
	return t
})

func newDCT4(n int) []float32 {
	matrix := make([]float32, n*n)
	for i := range matrix {
		matrix[i] = float32(math.Cos(math.Pi * float64((i/n*2+1)*(i%n*2+1)) / float64(4*n)))
	}
	return matrix
}

// multiply sets out to a square matrix times in.
func multiply(out, matrix, in []float32) {
	for i := range in {
		var sum float32
		for k, c := range matrix[i*len(in):][:len(in)] {
			sum += c * in[k]
		}
		out[i] = sum
	}
}

// synthesize turns a spectrum, which it overwrites, into samples.
func (f *filterBank) synthesize(s *spectrum, g *granule, out *[lines]float32) {
	t := sharedFilterTables()
	s.interleaveWindows(g)
	t.reduceAliasing(s, [...]int{longBlock: subbands, shortBlocks: 0, mixedBlocks: 2}[g.shape()])
	var samples [slots][subbands]float32
	for sub := range subbands {
		blockType := g.blockType
		if g.mixed && sub < 2 {
			blockType = normalType
		}
		var block [2 * slots]float32
		t.inverseMDCT(&block, (*[slots]float32)(s[sub*slots:]), blockType)
		for i, before := range f.overlap[sub] {
			samples[i][sub] = (before + block[i]) * float32(1-2*(i&sub&1)) // odd subbands are mirrored in frequency
		}
		f.overlap[sub] = [slots]float32(block[slots:])
	}
	for i := range samples {
		t.modulate(&f.phases[history+i], &samples[i])
		var sum [subbands]float32
		for age := range t.synthesis {
			taps, phases := &t.synthesis[age], &f.phases[history+i-age][age&1]
			for j := range sum {
				sum[j] += taps[j] * phases[j]
			}
		}
		copy(out[i*subbands:], sum[:])
	}
	copy(f.phases[:], f.phases[slots:])
}

// interleaveWindows puts the lines of short bands in order of frequency, with the three windows in turn.
func (s *spectrum) interleaveWindows(g *granule) {
	if g.blockType != shortType {
		return
	}
	coded := *s
	for _, b := range g.bands() {
		if b.window != whole {
			first := b.from - b.window*(b.to-b.from) + b.window
			for i, v := range coded[b.from:b.to] {
				s[first+3*i] = v
			}
		}
	}
}

// reduceAliasing turns the pairs of lines that mirror each other across the edges between the first subbands.
func (t *filterTables) reduceAliasing(s *spectrum, count int) {
	for edge := slots; edge < count*slots; edge += slots {
		for i, a := range t.alias {
			below, above := s[edge-1-i], s[edge+i]
			s[edge-1-i], s[edge+i] = below*a.cos-above*a.sin, above*a.cos+below*a.sin
		}
	}
}

// inverseMDCT adds one subband's windowed block to out.
func (t *filterTables) inverseMDCT(out *[2 * slots]float32, in *[slots]float32, blockType int) {
	var folded [slots]float32
	switch {
	case *in == folded: // silent, as the highest subbands mostly are
	case blockType != shortType:
		multiply(folded[:], t.long[:], in[:])
		unfold(out[:], folded[:], t.blockWindows[blockType][:])
	default:
		for w := range 3 {
			multiply(folded[:6], t.short[:], []float32{in[w], in[3+w], in[6+w], in[9+w], in[12+w], in[15+w]})
			unfold(out[6+6*w:], folded[:6], t.blockWindows[shortType][:])
		}
	}
}

// unfold extends a DCT-IV by its symmetries to the inverse MDCT, which is twice as long, and adds that to out under a window.
func unfold(out, folded, window []float32) {
	half := len(folded) / 2
	for i := range half {
		low, high := folded[i], folded[half+i]
		out[i] += window[i] * high
		out[2*half-1-i] -= window[2*half-1-i] * high
		out[3*half-1-i] -= window[3*half-1-i] * low
		out[3*half+i] -= window[3*half+i] * low
	}
}

// modulate is the matrixing of one slot, by a DCT-II whose symmetries give all 64 values. It overwrites in.
//
// The odd terms of a DCT-II are the DCT-IV of the differences between its input's ends, and the even ones the DCT-II of the sums.
func (t *filterTables) modulate(out *[2][subbands]float32, in *[subbands]float32) {
	var terms [subbands + 1]float32
	var differences, odd [subbands / 2]float32
	for level, matrix := range t.halves {
		n := subbands / 2 >> level
		for i := range n {
			a, b := in[i], in[2*n-1-i]
			in[i], differences[i] = a+b, a-b
		}
		multiply(odd[:], matrix, differences[:n])
		for i, v := range odd[:n] {
			terms[(2*i+1)<<level] = v
		}
	}
	terms[0] = in[0]
	for i := range 16 {
		out[0][i], out[0][16+i] = terms[16+i], -terms[32-i]
		out[1][i], out[1][16+i] = -terms[16-i], -terms[i]
	}
}
