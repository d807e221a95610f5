package collide

import (
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Convex finds the contact of a, at the origin, with b, which lies in f. The
// kind of a must not be below that of b. before is the normal that they had a moment ago, or zero.
func (s *Scratch) Convex(p *Patch, a, b *geom.Shape, f *geom.Frame, before vec) {
	switch {
	case a.Kind <= geom.Capsule:
		rounds(p, a, segmentOf(b, f))
	case a.Kind == geom.Cylinder:
		s.cylinder(p, a, &obstacle{shape: b, frame: *f}, before)
	case b.Kind <= geom.Capsule:
		s.solidRound(p, a, segmentOf(b, f))
	case before == vec{}:
		s.solids(p, a.Poly, b.Poly, f, f[3])
	default:
		s.solids(p, a.Poly, b.Poly, f, before)
	}
}

// Unordered is Convex for kinds in either order.
func (s *Scratch) Unordered(p *Patch, a, b *geom.Shape, f *geom.Frame) {
	if a.Kind >= b.Kind {
		s.Convex(p, a, b, f, vec{})
		return
	}
	var back geom.Frame
	back.SetInverse(f)
	s.Convex(p, b, a, &back, vec{})
	p.Flip()
	p.Move(f)
}

// GapAlong is how far the unit axis separates a, at the origin, from b in f.
func GapAlong(axis vec, a, b *geom.Shape, f *geom.Frame) float32 {
	back := f.Unturn(axis)
	return axis.Dot(f[3].Sub(a.Support(axis))) + back.Dot(b.Support(back.Neg())) - (a.Radius + b.Radius)
}

// GapAlong is the function of that name, with a wide search of hulls.
func (s *Scratch) GapAlong(axis vec, a, b *geom.Shape, f *geom.Frame) float32 {
	return axis.Dot(f[3]) + s.lowest(axis.Neg(), a) + s.lowest(f.Unturn(axis), b)
}

// lowest is the least height along a unit axis of a convex shape at the origin.
func (s *Scratch) lowest(axis vec, c *geom.Shape) float32 {
	if c.Kind != geom.Hull {
		return axis.Dot(c.Support(axis.Neg())) - c.Radius
	}
	return s.heights[0][uint8(wide.Lowest(c.Poly.Points, &wide.Plane{Normal: axis}, &s.heights[0]))]
}
