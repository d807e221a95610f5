package collide

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// segment is a capsule, or a sphere if half is zero.
type segment struct {
	middle, half vec
	radius       float32
}

func segmentOf(s *geom.Shape, f *geom.Frame) segment {
	return segment{f[3], f[1].Scale(s.Half.Y), s.Radius}
}

// capped limits the size of x. The built-in min and max do not branch.
func capped(x, limit float32) float32 { return max(min(x, limit), -limit) }

// closestBetween returns s and t in [-1, 1] that bring s×u and offset + t×v closest.
func closestBetween(u, v, offset vec) (s, t float32) {
	uu, uv, ou := u.LengthSq(), u.Dot(v), offset.Dot(u)
	if t = closestOnSecond(uu, uv, v.LengthSq(), ou, offset.Dot(v)); uu >= 1e-30 {
		s = capped(float32((float32(t*uv)+ou)*(1/uu)), 1)
	}
	return s, t
}

// closestOnSecond is that t, from the dot products. No division waits for another.
func closestOnSecond(uu, uv, vv, ou, ov float32) float32 {
	if vv < 1e-30 {
		return 0
	}
	var along float32 // s×uv
	if square := float32(uu * vv); square-float32(uv*uv) > math32.Max(1e-6*square, 1e-30) {
		along = capped(float32((float32(ou*vv)-float32(ov*uv))*(uv/(square-float32(uv*uv)))), math32.Abs(uv))
	}
	return capped(float32((along-ov)*(1/vv)), 1)
}

// rounds collides a sphere or capsule at the origin with another.
func rounds(p *Patch, a *geom.Shape, b segment) {
	height := a.Half.Y
	onB := b.middle
	if b.half != (vec{}) {
		t := closestOnSecond(float32(height*height), float32(height*b.half.Y), b.half.LengthSq(), float32(height*b.middle.Y), b.middle.Dot(b.half))
		onB = onB.AddScaled(b.half, t)
	}
	between := vec{X: onB.X, Y: onB.Y - capped(onB.Y, height), Z: onB.Z}
	distance, radii := between.Length(), a.Radius+b.radius
	normal := vec{X: 1}
	if distance > tiny {
		normal = between.Scale(1 / distance)
	} else if crossing := (vec{X: b.half.Z, Z: -b.half.X}); crossing.Length() > tiny {
		normal = crossing.Normalize()
	}
	p.single(normal, onB.AddScaled(normal, -b.radius), distance-radii, 0)

	// Capsules that lie side by side touch at both ends of what they share.
	rise := math32.Abs(b.half.Y)
	if p.Count == 0 || math32.Abs(normal.Y) > 0.1 || float32(rise*rise) <= 0.99*b.half.LengthSq() {
		return
	}
	low, high := math32.Max(b.middle.Y-rise, -height), math32.Min(b.middle.Y+rise, height)
	if high-low < Margin {
		return
	}
	var ends [2]Point
	for i, y := range [2]float32{low, high} {
		on := b.middle.AddScaled(b.half, (y-b.middle.Y)/b.half.Y)
		ends[i] = Point{on.AddScaled(normal, -b.radius), normal.Dot(on.Sub(vec{Y: y})) - radii, uint32(1 + i)}
	}
	if math32.Max(ends[0].Gap, ends[1].Gap) <= Margin {
		p.keep(ends[:])
	}
}

// outside is the way from a box at the origin to a point.
func outside(p, half vec) vec {
	return vec{X: p.X - capped(p.X, half.X), Y: p.Y - capped(p.Y, half.Y), Z: p.Z - capped(p.Z, half.Z)}
}

// closestToBox returns the point of a segment nearest to a box at the origin.
// The slope of the squared distance is linear between the places where the
// segment crosses the box's planes, so bracketing by those finds its root.
func closestToBox(half vec, b *segment) vec {
	if b.half == (vec{}) {
		return b.middle
	}
	slope := func(t float32) float32 {
		return outside(b.middle.AddScaled(b.half, t), half).Dot(b.half)
	}
	low, high := float32(-1), float32(1)
	atLow, atHigh := slope(low), slope(high)
	switch {
	case atLow >= 0:
		return b.middle.Sub(b.half)
	case atHigh <= 0:
		return b.middle.Add(b.half)
	}
	in, out := half.Sub(b.middle).Div(b.half), half.Add(b.middle).Neg().Div(b.half)
	for _, t := range [...]float32{in.X, in.Y, in.Z, out.X, out.Y, out.Z} {
		if t > low && t < high {
			if at := slope(t); at < 0 {
				low, atLow = t, at
			} else {
				high, atHigh = t, at
			}
		}
	}
	return b.middle.AddScaled(b.half, math32.Lerp(low, high, atLow/(atLow-atHigh)))
}

// solidRound collides a polyhedron at the origin with a sphere or capsule.
func (s *Scratch) solidRound(p *Patch, a *geom.Shape, b segment) {
	var near Nearest
	if a.Kind == geom.Box {
		near.B = closestToBox(a.Half, &b)
		between := outside(near.B, a.Half)
		near.Distance = between.Length()
		near.Normal = between.Scale(1 / math32.Max(near.Distance, tiny))
	} else {
		near = nearest(&Core{Shape: a}, &Core{Points: []vec{b.middle.Sub(b.half), b.middle.Add(b.half)}}, b.middle)
	}
	if near.Distance <= 10*tiny {
		s.sunkRound(p, a.Poly, &b)
		return
	}
	p.single(near.Normal, near.B.AddScaled(near.Normal, -b.radius), near.Distance-b.radius, 0)
	if p.Count == 0 || b.half == (vec{}) {
		return
	}
	face, best := 0, float32(0)
	for i := range a.Poly.Faces {
		if along := a.Poly.Faces[i].Normal.Dot(near.Normal); along > best {
			face, best = i, along
		}
	}
	if best > aligned {
		var flat Patch
		if clipSegment(&flat, s.outline(a.Poly, face), a.Poly.Faces[face].Plane, &b); flat.Count == 2 {
			*p = flat
		}
	}
}

// sunkRound handles a core that reaches into the polyhedron, by separating axes.
func (s *Scratch) sunkRound(p *Patch, a *geom.Polyhedron, b *segment) {
	ends := [2]vec{b.middle.Sub(b.half), b.middle.Add(b.half)}
	identity := geom.Identity()
	face := min(wide.Separation(a.Planes, (*[4]vec)(&identity), ends[:]), len(a.Faces)-1)
	plane := a.Faces[face].Plane
	deepest := b.middle.AddScaled(b.half, -math32.Copysign(1, plane.Normal.Dot(b.half)))
	gap := plane.Normal.Dot(deepest) - plane.Offset
	if b.half != (vec{}) {
		s.near = allEdges(s.near[:0], a)
		line := [1]ridge{{From: ends[0], Along: b.half.Add(b.half)}}
		if cross := s.crossEdges(line[:], a, s.near, gap+Slop); cross.found {
			cross.contact(p, &line[0], a)
			p.Flip()
			p.single(p.Normal, p.Points[0].Position.AddScaled(p.Normal, -b.radius), p.Gap-b.radius, 0)
			return
		}
		if clipSegment(p, s.outline(a, face), plane, b); p.Count > 0 {
			return
		}
	}
	p.single(plane.Normal, deepest.AddScaled(plane.Normal, -b.radius), gap-b.radius, 0)
}

// Spheres collides a sphere at the origin with one at center.
func Spheres(p *Patch, radiusA, radiusB float32, center vec) {
	distance, normal := center.Length(), vec{Y: 1}
	if distance > tiny {
		normal = center.Scale(1 / distance)
	}
	p.single(normal, center.AddScaled(normal, -radiusB), distance-(radiusA+radiusB), 0)
}
