package collide

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// obstacle is what a cylinder meets: a shape in a frame, or else a triangle.
type obstacle struct {
	shape    *geom.Shape
	frame    geom.Frame
	triangle geom.Triangle
}

// meet finds the contact of a, at the origin, with o.
func (s *Scratch) meet(p *Patch, a *geom.Shape, o *obstacle) {
	if o.shape != nil {
		s.unordered(p, a, o.shape, &o.frame)
		return
	}
	s.triangle(p, &o.triangle, a)
	p.Flip()
}

// lowest is the least height of o along an axis.
func (o *obstacle) lowest(axis vec) float32 {
	if o.shape == nil {
		return axis.Dot((&Core{Points: o.triangle.Corners[:]}).support(axis.Neg()))
	}
	return axis.Dot((&Core{Shape: o.shape, Frame: &o.frame}).support(axis.Neg())) - o.shape.Radius
}

// cylinder collides a cylinder at the origin. Its side is that of a capsule, so
// that it rolls smoothly. Its ends are those of a prism, turned to have an edge
// exactly where the rim comes closest.
func (s *Scratch) cylinder(p *Patch, a *geom.Shape, o *obstacle) {
	if o.shape != nil && o.shape.Kind == geom.Sphere {
		cylinderSphere(p, a.Half, o.frame[3], o.shape.Radius)
		return
	}
	end, endGap := vec{Y: 1}, o.lowest(vec{Y: 1})-a.Half.Y
	if below := o.lowest(vec{Y: -1}) - a.Half.Y; below > endGap {
		end, endGap = vec{Y: -1}, below
	}
	if endGap > Margin {
		p.apart(end, endGap)
		return
	}
	s.meet(p, a.Rod, o)
	if p.Count == 0 && p.Gap > Margin || p.Gap > endGap && onSide(p, a.Half.Y) {
		return
	}
	s.prism(p, a, o)
	if p.Count == 0 {
		p.Gap -= float32(sagitta * a.Half.X)
	}
}

// onSide reports whether a contact with a cylinder's capsule is one with the
// cylinder too. One that is deep near an end may be shallower through that end.
func onSide(p *Patch, halfHeight float32) bool {
	return p.Count > 0 && math32.Abs(p.Normal.Y) < 0.02 &&
		(p.Gap > -Slop || math32.Abs(p.Points[0].Position.Y) < halfHeight+p.Gap)
}

// standing is the cosine between a cylinder's axis and a normal above which its end counts as flat.
const standing = 0.95

// underside is the line along a cylinder in f that is lowest along a normal.
func underside(b *geom.Shape, f *geom.Frame, normal vec) segment {
	outward := normal.AddScaled(f[1], -normal.Dot(f[1])).Normalize()
	return segment{middle: f[3].AddScaled(outward, -b.Half.X), half: f[1].Scale(b.Half.Y)}
}

// sagitta is how far a prism's sides lie within its cylinder, for a radius of 1.
const sagitta = 0.0086

func (s *Scratch) prism(p *Patch, a *geom.Shape, o *obstacle) {
	s.meet(p, a.Prism, o)
	outward := vec{X: p.Normal.X, Z: p.Normal.Z}
	tilt := outward.Length()
	if tilt < 0.02 {
		return
	}
	outward = outward.Scale(1 / tilt)
	turn := geom.Frame{outward, {Y: 1}, {X: -outward.Z, Z: outward.X}}
	turned := *o
	for i := range turned.frame {
		turned.frame[i] = turn.Unturn(o.frame[i])
	}
	for i := range turned.triangle.Corners {
		turned.triangle.Corners[i] = turn.Unturn(o.triangle.Corners[i])
	}
	s.meet(p, a.Prism, &turned)
	if math32.Abs(p.Normal.Y) < standing && p.Count > 1 {
		// The corners to either side are not there to be rolled on to.
		kept := 0
		for _, point := range p.Points[:p.Count] {
			if point.Gap <= p.Gap+1e-4 || math32.Abs(point.Position.Z) < 0.1*a.Half.X {
				p.Points[kept] = point
				kept++
			}
		}
		p.Count = kept
	}
	p.Move(&turn)
}

func cylinderSphere(p *Patch, half, center vec, radius float32) {
	outward := vec{X: center.X, Z: center.Z}
	distance := outward.Length()
	if outward = outward.Scale(1 / math32.Max(distance, tiny)); distance <= tiny {
		outward = vec{X: 1}
	}
	up := vec{Y: math32.Copysign(1, center.Y)}
	side, end := distance-half.X, math32.Abs(center.Y)-half.Y
	normal, gap := outward, side
	switch {
	case side > tiny && end > tiny:
		between := outward.Scale(side).AddScaled(up, end)
		gap = between.Length()
		normal = between.Scale(1 / gap)
	case end > side:
		normal, gap = up, end
	}
	p.single(normal, center.AddScaled(normal, -radius), gap-radius, 0)
}
