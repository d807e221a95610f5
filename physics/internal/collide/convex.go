package collide

import "github.com/ingot3d/ingot/physics/internal/geom"

// Convex finds the contact of a, at the origin, with b, which lies in f. The
// kind of a must not be below that of b.
func (s *Scratch) Convex(p *Patch, a, b *geom.Shape, f *geom.Frame) {
	switch {
	case a.Kind <= geom.Capsule:
		rounds(p, a, segmentOf(b, f))
	case a.Kind == geom.Cylinder:
		s.cylinder(p, a, &obstacle{shape: b, frame: *f})
	case b.Kind <= geom.Capsule:
		s.solidRound(p, a, segmentOf(b, f))
	default:
		s.solids(p, a.Poly, b.Poly, f)
	}
}

// unordered is Convex for kinds in either order.
func (s *Scratch) unordered(p *Patch, a, b *geom.Shape, f *geom.Frame) {
	if a.Kind >= b.Kind {
		s.Convex(p, a, b, f)
		return
	}
	var back geom.Frame
	back.SetInverse(f)
	s.Convex(p, b, a, &back)
	p.Flip()
	p.Move(f)
}

// GapAlong is how far the unit axis separates a, at the origin, from b in f.
func GapAlong(axis vec, a, b *geom.Shape, f *geom.Frame) float32 {
	back := f.Unturn(axis)
	return axis.Dot(f[3].Sub(a.Support(axis))) + back.Dot(b.Support(back.Neg())) - (a.Radius + b.Radius)
}
