package mp3

import "math"

// factorLayout puts a granule's scale factors in four groups. The highest band has none.
type factorLayout struct {
	counts [4]int // of bands
	widths [4]int // bits for each
}

func mpeg1Layout(compress int, shape blockShape) factorLayout {
	low := [16]int{0, 0, 0, 0, 3, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4}[compress]
	high := [16]int{0, 1, 2, 3, 0, 1, 2, 3, 1, 2, 3, 1, 2, 3, 2, 3}[compress]
	return factorLayout{[3][4]int{{6, 5, 5, 5}, {9, 9, 9, 9}, {8, 9, 9, 9}}[shape], [4]int{low, low, high, high}}
}

// mpeg2Layouts divide the values of scalefac_compress into ranges: three for scale factors, and three
// for intensity positions. Within a range, a value's digits in a mixed radix are the widths.
var mpeg2Layouts = [6]struct {
	radices [4]int
	counts  [3][4]int // by blockShape
}{
	{[4]int{5, 5, 4, 4}, [3][4]int{{6, 5, 5, 5}, {9, 9, 9, 9}, {6, 9, 9, 9}}},
	{[4]int{5, 5, 4, 1}, [3][4]int{{6, 5, 7, 3}, {9, 9, 12, 6}, {6, 9, 12, 6}}},
	{[4]int{4, 3, 1, 1}, [3][4]int{{11, 10}, {18, 18}, {15, 18}}},
	{[4]int{5, 6, 6, 1}, [3][4]int{{7, 7, 7}, {12, 12, 12}, {6, 15, 12}}},
	{[4]int{4, 4, 4, 1}, [3][4]int{{6, 6, 6, 3}, {12, 9, 9, 6}, {6, 12, 9, 6}}},
	{[4]int{4, 3, 1, 1}, [3][4]int{{8, 8, 5}, {15, 12, 9}, {6, 18, 9}}},
}

func mpeg2Layout(compress int, shape blockShape, positions bool) (l factorLayout, preemphasis bool) {
	row := 0
	if positions {
		row, compress = 3, compress/2
	}
	for ; ; row++ {
		rest := compress
		size := 1
		for i := 3; i >= 0; i-- {
			radix := mpeg2Layouts[row].radices[i]
			l.widths[i], rest, size = rest%radix, rest/radix, size*radix
		}
		if compress < size {
			l.counts = mpeg2Layouts[row].counts[shape]
			return l, row == 2
		}
		compress -= size
	}
}

// scaleFactors has one for each of a granule's bands.
type scaleFactors [maxBands]struct {
	value int
	full  bool // it has bits, and all are set
}

func (f *scaleFactors) read(r *bitReader, g *granule) {
	at := 0
	for group, count := range g.layout.counts {
		if width := g.layout.widths[group]; g.reused&(8>>group) == 0 {
			for i := at; i < at+count; i++ {
				v := r.read(width)
				f[i].value, f[i].full = v, v > 0 && v == 1<<width-1
			}
		}
		at += count
	}
	clear(f[at:])
}

// preemphasis may be added to the scale factors of a long block.
var preemphasis = [22]int{11: 1, 1, 1, 1, 2, 2, 3, 3, 3, 2}

// scale gives each band its level.
func (s *spectrum) scale(g *granule, factors *scaleFactors) {
	for i, b := range g.bands() {
		factor := factors[i].value
		if g.preemphasis && b.window == whole {
			factor += preemphasis[i]
		}
		gain := quarterDoublings(g.gain - g.windowGains[b.window] - g.factorStep*factor)
		for j := b.from; j < b.to; j++ {
			s[j] *= gain
		}
	}
}

// quarterDoublings returns 2^(n/4).
func quarterDoublings(n int) float32 {
	const fourthRoot = 1.18920711500272106672
	return float32(math.Ldexp([4]float64{1, fourthRoot, math.Sqrt2, fourthRoot * math.Sqrt2}[n&3], n>>2))
}
