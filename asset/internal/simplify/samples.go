package simplify

import (
	"math"
	"slices"

	"github.com/ingot3d/ingot/asset/internal/surface"
)

// target is a triangle as it would be after the collapse.
type target struct {
	triangle uint32
	shape    surface.Triangle
}

// move hands a collapsed point to the triangle that will stand for it.
type move struct{ sample, triangle uint32 }

// placeSamples finds a triangle for the point that moves and for each sample of its fan, and returns
// the greatest distance, or else the first that is over the threshold.
func (s *simplifier) placeSamples() float64 {
	c := &s.collapse
	c.targets, c.moves = c.targets[:0], c.moves[:0]
	for _, b := range c.kept {
		c.targets = append(c.targets, target{b.corner / 3, b.shape})
	}
	most, farthest, widened, guess := s.threshold*s.threshold, 0.0, false, 0
	place := func(sample uint32) bool {
		square := c.nearest(s.places[sample], most, &guess)
		if square > most && !widened {
			widened = true
			s.widenTargets()
			square = c.nearest(s.places[sample], most, &guess)
		}
		if farthest = max(farthest, square); math.Sqrt(square) > s.threshold {
			return false
		}
		c.moves = append(c.moves, move{sample, c.targets[guess].triangle})
		return true
	}
	if !place(c.from) {
		return math.Sqrt(farthest)
	}
	for i := range c.fan {
		for sample := s.faces[c.fan[i].corner/3].firstSample; sample != none; sample = s.points[sample].nextSample {
			if !place(sample) {
				return math.Sqrt(farthest)
			}
		}
	}
	return math.Sqrt(farthest)
}

// nearest returns the square of the distance from p to a target, trying the guess first and leaving it at the answer.
func (c *collapse) nearest(p surface.Vec, enough float64, guess *int) float64 {
	least, i := math.Inf(1), *guess
	for range c.targets {
		foot := c.targets[i].shape.Nearest(p)
		if foot.Square < least {
			least, *guess = foot.Square, i
		}
		if foot.Inside && foot.Square <= enough {
			break
		}
		if i++; i == len(c.targets) {
			i = 0
		}
	}
	return least
}

// widenTargets adds the triangles at the other end of the edge. If a separate piece of
// the mesh is about to vanish, it adds those of the nearest piece that stays.
func (s *simplifier) widenTargets() {
	c := &s.collapse
	if s.addTargets(c.to); len(c.targets) > 0 {
		return
	}
	nearest := s.original.Nearest(s.places[c.from], func(triangle int) bool {
		s.addTargets(s.survivor(s.original.Indices[3*triangle]))
		stays := len(c.targets) > 0
		c.targets = c.targets[:0]
		return stays
	})
	if nearest >= 0 {
		for _, p := range s.original.Indices[3*nearest:][:3] {
			s.addTargets(s.survivor(p))
		}
	}
}

// addTargets adds some of the triangles at p that the collapse leaves alone.
func (s *simplifier) addTargets(p uint32) {
	c := &s.collapse
	link := &s.points[p].firstCorner
	for n := 0; *link != none && n < mostBlades; {
		corner := *link
		if s.corners[corner] == none {
			*link = s.nextCorner[corner]
			continue
		}
		if t := s.corners[corner/3*3:][:3]; !slices.Contains(t, c.from) {
			c.targets = append(c.targets, target{corner / 3, surface.Triangle{s.places[t[0]], s.places[t[1]], s.places[t[2]]}})
		}
		link, n = &s.nextCorner[corner], n+1
	}
}

// survivor returns the point that p has become.
func (s *simplifier) survivor(p uint32) uint32 {
	for s.points[p].into != p {
		s.points[p].into = s.points[s.points[p].into].into
		p = s.points[p].into
	}
	return p
}
