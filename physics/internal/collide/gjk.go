package collide

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// Core is a convex set for GJK: a shape's core in a frame, or the hull of Points.
type Core struct {
	Shape  *geom.Shape
	Frame  *geom.Frame // nil for the origin
	Points []vec
}

func (c *Core) support(d vec) vec {
	switch {
	case c.Shape == nil:
		best, farthest := c.Points[0], c.Points[0].Dot(d)
		for _, p := range c.Points[1:] {
			if along := p.Dot(d); along > farthest {
				best, farthest = p, along
			}
		}
		return best
	case c.Frame == nil:
		return c.Shape.Support(d)
	}
	return c.Frame.Apply(c.Shape.Support(c.Frame.Unturn(d)))
}

// Nearest is where two convex sets come closest.
type Nearest struct {
	B        vec     // the point of B
	Normal   vec     // from A to B, unless they overlap
	Distance float32 // 0 if they overlap
}

// corner is a point of B − A, and the point of B that it came from.
type corner struct{ w, b vec }

type simplex struct {
	corners [4]corner
	weights [4]float32
	count   int
	closest vec
}

// nearest is the distance algorithm of Gilbert, Johnson and Keerthi. guess
// points roughly from a to b.
func nearest(a, b *Core, guess vec) Nearest { return nearestTo(1e-5, a, b, guess) }

// nearestTo stops when the distance is known to within a share of itself.
func nearestTo(share float32, a, b *Core, guess vec) Nearest {
	var s simplex
	var best Nearest
	distanceSq := float32(math32.MaxFloat32)
	for d, round := guess, 0; round < 32; d, round = s.closest, round+1 {
		onB := b.support(d.Neg())
		w := onB.Sub(a.support(d))
		if round > 0 && distanceSq-w.Dot(d) <= share*distanceSq {
			break
		}
		s.corners[s.count] = corner{w, onB}
		s.count++
		s.reduce()
		next := s.closest.LengthSq()
		if next >= distanceSq { // rounding has the last word
			break
		}
		distanceSq, best.Normal, best.B = next, s.closest, vec{}
		for i := range s.count {
			best.B = best.B.AddScaled(s.corners[i].b, s.weights[i])
		}
		if next < tiny*tiny {
			return Nearest{B: best.B}
		}
	}
	best.Distance = math32.Sqrt(distanceSq)
	best.Normal = best.Normal.Scale(1 / best.Distance)
	return best
}

// reduce keeps the corners of the part of the simplex nearest the origin.
func (s *simplex) reduce() {
	c := &s.corners
	switch s.count {
	case 1:
		s.weights[0], s.closest = 1, c[0].w
	case 2:
		s.edge(c[0], c[1])
	case 3:
		s.triangle(c[0], c[1], c[2])
	default:
		s.tetrahedron(*c)
	}
}

func (s *simplex) edge(a, b corner) {
	along := b.w.Sub(a.w)
	t, lengthSq := -a.w.Dot(along), along.LengthSq()
	switch {
	case t <= 0:
		s.corners[0], s.weights[0], s.count, s.closest = a, 1, 1, a.w
	case t >= lengthSq:
		s.corners[0], s.weights[0], s.count, s.closest = b, 1, 1, b.w
	default:
		t /= lengthSq
		s.corners[0], s.corners[1], s.weights[0], s.weights[1], s.count = a, b, 1-t, t, 2
		// Twice, to remove what rounding leaves along a long edge.
		s.closest = a.w.AddScaled(along, t)
		s.closest = s.closest.AddScaled(along, -s.closest.Dot(along)/lengthSq)
	}
}

func (s *simplex) triangle(a, b, c corner) {
	ab, bc, ca := b.w.Sub(a.w), c.w.Sub(b.w), a.w.Sub(c.w)
	normal := ab.Cross(bc)
	areas := [3]float32{b.w.Cross(bc).Dot(normal), c.w.Cross(ca).Dot(normal), a.w.Cross(ab).Dot(normal)}
	if areas[0] > 0 && areas[1] > 0 && areas[2] > 0 {
		scale := 1 / (areas[0] + areas[1] + areas[2])
		s.corners[0], s.corners[1], s.corners[2], s.count = a, b, c, 3
		s.weights = [4]float32{areas[0] * scale, areas[1] * scale, areas[2] * scale}
		s.closest = normal.Scale(normal.Dot(a.w) / normal.LengthSq())
		return
	}
	corners := [...]corner{b, c, a, b}
	best := float32(math32.MaxFloat32)
	for i, area := range areas {
		if !(area > 0) {
			var side simplex
			side.edge(corners[i], corners[i+1])
			if d := side.closest.LengthSq(); d < best {
				*s, best = side, d
			}
		}
	}
}

func (s *simplex) tetrahedron(c [4]corner) {
	best := float32(math32.MaxFloat32)
	var heights [4]float32
	for i := range c {
		p, q, r := c[(i+1)&3], c[(i+2)&3], c[(i+3)&3]
		normal := q.w.Sub(p.w).Cross(r.w.Sub(p.w))
		apex := normal.Dot(c[i].w.Sub(p.w))
		heights[i] = -normal.Dot(p.w) / apex
		// A flat simplex has no inside, whatever rounding says.
		if heights[i] > 0 && float32(apex*apex) > tiny*tiny*normal.LengthSq() {
			continue
		}
		var side simplex
		side.triangle(p, q, r)
		if d := side.closest.LengthSq(); d < best {
			*s, best = side, d
		}
	}
	if s.count == 4 {
		s.weights, s.closest = heights, vec{}
	}
}
