package surface

import (
	"context"
	"math"
	"slices"

	"github.com/ingot3d/ingot/asset/internal/parallel"
)

// Margin is what a measured distance is multiplied by, to cover what lies between the samples.
const Margin = 1.1

// Distance returns the Hausdorff distance between two surfaces, or least if that is more, times the margin.
// Least must be above 0, and the nearer it is to the answer the quicker.
//
// It samples the triangles as Metro does (Cignoni, Rocchini and Scopigno, 1998), but closely only where the answer may lie.
func Distance(ctx context.Context, fine, coarse *Tree, least float64, workers int) (float64, error) {
	_, size := fine.Bounds()
	var edges float64
	for i := range coarse.Len() {
		t := coarse.Triangle(i)
		_, square := t.LongestEdge()
		edges += math.Sqrt(square)
	}
	widest := max(size/32, least)
	g := gauge{from: coarse, to: fine, farthest: least, widest: widest}
	farthest, err := g.measure(ctx, workers)
	if err != nil {
		return 0, err
	}
	g = gauge{from: fine, to: coarse, farthest: farthest, widest: widest, grain: edges / float64(coarse.Len())}
	farthest, err = g.measure(ctx, workers)
	return Margin * farthest, err
}

// gauge measures from one surface to another. The distance is expected to rise and
// fall no more than once across a triangle, or within the length grain.
type gauge struct {
	from, to *Tree
	farthest float64 // so far
	grain    float64
	widest   float64 // spacing of samples

	slope float64 // the share of farthest that the distance may grow by, for each unit of a piece's longest edge
}

type sample struct {
	distance float64 // to the triangle, which is the nearest or else near enough not to matter
	triangle int
}

// measure gives each batch of triangles a copy of g, so the answer does not depend on the workers.
func (g *gauge) measure(ctx context.Context, workers int) (float64, error) {
	batches := slices.Collect(slices.Chunk(g.from.order, 4096))
	answers := make([]float64, len(batches))
	_, err := parallel.Run(len(batches), workers, func(i int) error {
		own := *g
		own.measureBatch(batches[i])
		answers[i] = own.farthest
		return ctx.Err()
	})
	return slices.Max(answers), err
}

// measureBatch takes triangles in which neighbours follow each other.
func (g *gauge) measureBatch(triangles []uint32) {
	var recent [1021]struct {
		sample
		point uint32 // plus one
	}
	last := 0
	for _, i := range triangles {
		var samples [3]sample
		for c, point := range g.from.Indices[3*i:][:3] {
			known := &recent[point%uint32(len(recent))]
			if known.point != point+1 {
				known.sample, known.point = g.sample(g.from.Points[point], last, last), point+1
			}
			samples[c], last = known.sample, known.triangle
		}
		t := g.from.Triangle(int(i))
		if _, square := t.LongestEdge(); square > 0 {
			spacing := min(max(math.Sqrt(square), g.grain)/2, g.widest)
			g.slope = 0.6 / spacing
			g.refine(&t, samples)
		}
	}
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
	g.farthest = max(g.farthest, distance)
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
		corner, half := t[end], samples
		t[end], half[end] = middle, between
		g.refine(t, half)
		t[end] = corner
	}
}

// covers reports whether all of t is near one triangle. The distance to that is convex, so the corners decide.
func (g *gauge) covers(triangle int, t *Triangle) bool {
	near, most := g.to.Triangle(triangle), Margin*Margin*g.farthest*g.farthest
	return near.Nearest(t[0]).Square <= most && near.Nearest(t[1]).Square <= most && near.Nearest(t[2]).Square <= most
}
