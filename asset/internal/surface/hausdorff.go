package surface

import (
	"context"
	"math"
)

// Margin is what a measured distance is multiplied by, to cover what lies between the samples.
const Margin = 1.1

// Distance returns the Hausdorff distance between two surfaces, or least if that is more, times the margin.
// Least must be above 0, and the nearer it is to the answer the quicker.
//
// It samples the triangles as Metro does (Cignoni, Rocchini and Scopigno, 1998), but closely only where the answer may lie.
func Distance(ctx context.Context, fine, coarse *Tree, least float64) (float64, error) {
	_, size := fine.Bounds()
	var edges float64
	for i := range coarse.Len() {
		t := coarse.Triangle(i)
		_, square := t.LongestEdge()
		edges += math.Sqrt(square)
	}
	g := gauge{farthest: least, widest: max(size/32, least)}
	if err := g.measure(ctx, coarse, fine, 0); err != nil {
		return 0, err
	}
	err := g.measure(ctx, fine, coarse, edges/float64(coarse.Len()))
	return Margin * g.farthest, err
}

type gauge struct {
	farthest float64 // so far
	widest   float64 // spacing of samples

	to    *Tree
	slope float64 // the share of farthest that the distance may grow by, for each unit of a piece's longest edge
	last  int     // the triangle that the latest sample found
}

type sample struct {
	distance float64 // to the triangle, which is the nearest or else near enough not to matter
	triangle int
}

// measure takes in the distances from one surface to the other. They are expected to rise and fall no
// more than once across a triangle, or within the length grain.
func (g *gauge) measure(ctx context.Context, from, to *Tree, grain float64) error {
	g.to, g.last = to, 0
	corners, known := make([]sample, len(from.Points)), make([]bool, len(from.Points))
	for n, i := range from.order { // in which neighbours follow each other
		if n%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		var samples [3]sample
		for c, point := range from.Indices[3*i:][:3] {
			if !known[point] {
				corners[point], known[point] = g.sample(from.Points[point], g.last, g.last), true
			}
			samples[c] = corners[point]
			g.last = samples[c].triangle
		}
		t := from.Triangle(int(i))
		if _, square := t.LongestEdge(); square > 0 {
			spacing := min(max(math.Sqrt(square), grain)/2, g.widest)
			g.slope = 0.6 / spacing
			g.refine(&t, samples)
		}
	}
	return nil
}

// sample starts from the better of two guesses at the nearest triangle.
func (g *gauge) sample(p Vec, guess, other int) sample {
	t := g.to.Triangle(guess)
	s := search{point: p, enough: g.farthest * g.farthest / 4, square: t.Nearest(p).Square, triangle: guess}
	if s.square > s.enough && other != guess {
		t = g.to.Triangle(other)
		if square := t.Nearest(p).Square; square < s.square {
			s.square, s.triangle = square, other
		}
	}
	if s.square > s.enough {
		g.to.climb(&s)
	}
	distance := math.Sqrt(s.square)
	g.farthest, g.last = max(g.farthest, distance), s.triangle
	return sample{distance, s.triangle}
}

// refine halves a piece until no point of it can be beyond the margin.
func (g *gauge) refine(t *Triangle, samples [3]sample) {
	const surely = 0.58 // no point is further from every corner than the longest edge over √3
	a, square := t.LongestEdge()
	b := (a + 1) % 3
	rise := float64(min(g.slope*g.farthest, surely) * math.Sqrt(square))
	if max(samples[0].distance, samples[1].distance, samples[2].distance)+rise <= Margin*g.farthest || g.covers(samples[(a+2)%3].triangle, t) {
		return
	}
	middle := t[a].Add(t[b]).Scale(0.5)
	between := g.sample(middle, samples[a].triangle, samples[b].triangle)
	for _, end := range [...]int{a, b} {
		half, halfSamples := *t, samples
		half[end], halfSamples[end] = middle, between
		g.refine(&half, halfSamples)
	}
}

// covers reports whether all of t is near one triangle. The distance to that is convex, so the corners decide.
func (g *gauge) covers(triangle int, t *Triangle) bool {
	near, most := g.to.Triangle(triangle), Margin*Margin*g.farthest*g.farthest
	return near.Nearest(t[0]).Square <= most && near.Nearest(t[1]).Square <= most && near.Nearest(t[2]).Square <= most
}
