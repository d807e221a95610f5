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
		s.Unordered(p, a, o.shape, &o.frame)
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
func (s *Scratch) cylinder(p *Patch, a *geom.Shape, o *obstacle, before vec) {
	if o.shape != nil && o.shape.Kind == geom.Sphere {
		cylinderSphere(p, a.Half, o.frame[3], o.shape.Radius)
		return
	}
	if o.shape != nil && o.shape.Kind == geom.Box && s.onWall(p, a, o.shape, &o.frame) {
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
	if o.shape != nil && o.shape.Kind == geom.Cylinder && s.cylinders(p, a, o.shape, &o.frame, before) {
		return
	}
	s.meet(p, a.Rod, o)
	if own := geom.Identity(); p.Count == 0 && p.Gap > Margin || p.Gap > endGap && onSide(p, a, &own) {
		return
	}
	s.prism(p, a, o)
	if p.Count == 0 {
		p.Gap -= float32(sagitta * a.Half.X)
	}
}

// onSide reports whether a contact with a cylinder's capsule is one with the
// cylinder too. One that is deep near an end may be shallower through that end.
func onSide(p *Patch, c *geom.Shape, f *geom.Frame) bool {
	return p.Count > 0 && math32.Abs(p.Normal.Dot(f[1])) < square &&
		(p.Gap > -Slop || math32.Abs(p.Points[0].Position.Sub(f[3]).Dot(f[1])) < c.Half.Y+p.Gap)
}

// square is the sine within which a normal is that of a cylinder's side, or of its end.
const square = 0.02

// cylinders finds the normal of two cylinders first, which says what stands for each, and then needs
// one test of those. It reports false if they lie too deep for that.
func (s *Scratch) cylinders(p *Patch, a, b *geom.Shape, f *geom.Frame, before vec) bool {
	onEnds := endOn(before, f)
	if onEnds && onEitherEnd(p, a, b, f) || before != (vec{}) && rims(p, a, b, f, before) {
		return true
	}
	u, v := closestBetween(vec{Y: a.Half.Y}, f[1].Scale(b.Half.Y), f[3])
	normal := f[3].AddScaled(f[1], v*b.Half.Y).AddScaled(vec{Y: a.Half.Y}, -u).Normalize() // between their axes
	gap := GapAlong(normal, a, b, f)
	if end := f[1].Scale(math32.Copysign(1, f[1].Dot(f[3]))); gap <= Margin && (math32.Abs(u) == 1 || math32.Abs(v) == 1) {
		normal = end
		if gap = GapAlong(normal, a, b, f); gap <= Margin {
			if !onEnds && onEitherEnd(p, a, b, f) {
				return true
			}
			normal = coresNormal(a, b, f)
			gap = GapAlong(normal, a, b, f)
		}
	}
	switch {
	case normal == vec{}:
		return false
	case gap > Margin:
		p.apart(normal, gap)
		return true
	}
	forA, turnA := standIn(a, normal)
	forB, turnB := standIn(b, f.Unturn(normal).Neg())
	own, other := geom.Identity(), geom.Frame{3: turnA.Unturn(f[3])}
	for i := range 3 {
		other[i] = turnA.Unturn(f.Turn(turnB[i]))
	}
	if s.Unordered(p, forA, forB, &other); p.Count == 0 {
		p.apart(normal, math32.Max(gap, 0))
		return true
	}
	if forA == a.Rod && !onSide(p, a, &own) || forB == b.Rod && !onSide(p, b, &other) {
		return false
	}
	if forA == a.Prism {
		keepRim(p, a, &own)
	}
	if forB == b.Prism {
		keepRim(p, b, &other)
	}
	p.Move(&turnA)
	return true
}

// coresNormal returns the way from one cylinder to another, both a little smaller, or zero if even so they overlap.
func coresNormal(a, b *geom.Shape, f *geom.Frame) vec {
	core := func(c *geom.Shape) geom.Shape {
		depth := math32.Min(Margin, c.Thickness/8)
		return geom.Shape{Kind: geom.Cylinder, Half: c.Half.Sub(math32.Vec3(depth, depth, depth))}
	}
	coreA, coreB := core(a), core(b)
	if near := nearestTo(1e-3, &Core{Shape: &coreA}, &Core{Shape: &coreB, Frame: f}, f[3]); near.Distance > 10*tiny {
		return near.Normal
	}
	return vec{}
}

// standIn returns what takes the place of a cylinder that is met along a normal, and how that is turned.
func standIn(c *geom.Shape, normal vec) (*geom.Shape, geom.Frame) {
	if math32.Abs(normal.Y) < square {
		return c.Rod, geom.Identity()
	}
	turn, _ := towards(normal)
	return c.Prism, turn
}

// towards turns X about Y to face along a normal, unless that is nearly Y itself.
func towards(normal vec) (turn geom.Frame, turned bool) {
	outward := vec{X: normal.X, Z: normal.Z}
	tilt := outward.Length()
	if tilt < square {
		return geom.Identity(), false
	}
	outward = outward.Scale(1 / tilt)
	return geom.Frame{outward, {Y: 1}, {X: -outward.Z, Z: outward.X}}, true
}

// keepRim drops the corners to either side of the one on which a turned prism leans. They are not there to be rolled on to.
func keepRim(p *Patch, c *geom.Shape, f *geom.Frame) {
	if math32.Abs(p.Normal.Dot(f[1])) >= standing || p.Count < 2 {
		return
	}
	kept := 0
	for _, point := range p.Points[:p.Count] {
		if point.Gap <= p.Gap+1e-4 || math32.Abs(point.Position.Sub(f[3]).Dot(f[2])) < 0.1*c.Half.X {
			p.Points[kept] = point
			kept++
		}
	}
	p.Count = kept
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
	turn, ok := towards(p.Normal)
	if !ok {
		return
	}
	turned := *o
	for i := range turned.frame {
		turned.frame[i] = turn.Unturn(o.frame[i])
	}
	for i := range turned.triangle.Corners {
		turned.triangle.Corners[i] = turn.Unturn(o.triangle.Corners[i])
	}
	s.meet(p, a.Prism, &turned)
	own := geom.Identity()
	keepRim(p, a, &own)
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
