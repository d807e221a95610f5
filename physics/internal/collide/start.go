package collide

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// A body at rest lies a little inside what holds it up, and so a little below
// the next triangle or tile too. A cast from there first finds what it rests on.

// RestGap is the gap within which a cast starts in touch with a shape.
const RestGap = 5 * castGap

// Rest is a plane that a mover lies on as its cast starts.
type Rest struct {
	Normal vec     // towards the mover
	Sink   float32 // how far the mover lies inside it
	Part   int32
}

// Start appends to rests the planes of target, which is at the origin, that m
// touches. If m lies deep inside a part, it returns a hit on the lowest such. It sorts parts.
// rests holds those of the other parts of m's compound, which a thin target may cut in two.
func Start(rests []Rest, target *geom.Shape, parts []int32, m *Mover, accept Accept) (_ []Rest, inside Impact, hit bool) {
	var c piece
	slices.Sort(parts)
	for _, part := range parts {
		if !c.load(target, part, m.Part, accept) || c.clearOf(m) {
			continue
		}
		switch impact, gap := c.contact(m); {
		case gap > RestGap:
		case gap >= -restDepth(m.Shape) && (c.shape != nil && gap > -RestGap || !opposed(rests, part, impact.Normal)):
			rests = append(rests, Rest{impact.Normal, math32.Max(-gap, 0), part})
		default:
			impact.Part = part
			return rests, impact, true
		}
	}
	return rests, Impact{}, false
}

// clearOf reports whether one of the likeliest axes parts m from c, which spares GJK.
func (c *piece) clearOf(m *Mover) bool {
	middle := c.frame[3]
	if t := &c.triangle; c.shape == nil {
		normal := t.Normal()
		height := normal.Dot(m.Frame[3].Sub(t.Corners[0]))
		if math32.Abs(height)-m.Shape.Extent(m.Frame.Unturn(normal.Scale(-math32.Copysign(1, height)))) > siftGap {
			return true
		}
		middle = t.Corners[0].Add(t.Corners[1]).Add(t.Corners[2]).Scale(1.0 / 3)
	}
	axis := m.Frame[3].Sub(middle).Normalize()
	return axis != vec{} && c.gapAlong(axis, m.Shape, &m.Frame) > siftGap
}

func opposed(rests []Rest, part int32, normal vec) bool {
	return slices.ContainsFunc(rests, func(r Rest) bool { return r.Part == part && r.Normal.Dot(normal) < -aligned })
}

// restDepth is the most that a shape which only rests on another lies inside it.
func restDepth(s *geom.Shape) float32 { return math32.Min(2*Slop, s.Thickness/4) }

// contact returns the axis that best parts m from c, and their gap along it,
// which is negative if they overlap. GJK has no axis for cores that touch, so
// it is asked about a smaller m, and the faces of both are tried as well.
func (c *piece) contact(m *Mover) (impact Impact, gap float32) {
	near, gap := c.nearest(m.Shape, &m.Frame)
	impact = Impact{Point: near.B.AddScaled(near.Normal, -m.Shape.Radius-gap), Normal: near.Normal}
	if gap > RestGap {
		return impact, gap
	}
	if near.Distance < 10*castGap {
		depth := 2 * restDepth(m.Shape)
		if m.Shape.Kind == geom.Hull {
			depth *= m.Shape.Reach / m.Shape.Thickness
		}
		small, frame := *m.Shape, m.Frame
		shrink(&small, &frame, depth)
		near, _ = c.nearest(&small, &frame)
	}
	impact.Normal, gap = m.Motion.Normalize().Neg(), -unseen
	bias := float32(0)
	try := func(axis vec) {
		if along := c.gapAlong(axis, m.Shape, &m.Frame); along+bias > gap {
			impact.Normal, gap, bias = axis, along, 0
		}
	}
	if near.Distance > 0 {
		try(near.Normal)
	}
	eachFace(m.Shape, func(normal vec) { try(m.Frame.Turn(normal).Neg()) })
	bias = faceBias
	if c.shape == nil {
		try(c.triangle.Normal())
		try(c.triangle.Normal().Neg())
	} else {
		eachFace(c.shape, func(normal vec) { try(c.frame.Turn(normal)) })
	}
	return impact, gap
}

// eachFace visits the normals of a convex shape's flat faces.
func eachFace(s *geom.Shape, visit func(normal vec)) {
	switch {
	case s.Kind == geom.Cylinder:
		visit(vec{Y: 1})
		visit(vec{Y: -1})
	case s.Poly != nil:
		for i := range s.Poly.Faces {
			visit(s.Poly.Faces[i].Normal)
		}
	}
}

// skims reports whether m, going at most limit times its motion, stays about as
// clear of c as it is of a plane that it rests on.
func (c *piece) skims(m *Mover, rest Rest, limit float32) bool {
	speed, closing := m.Motion.Length(), -m.Motion.Dot(rest.Normal)
	if closing > 0.01*speed {
		return false
	}
	gap := c.gapAlong(rest.Normal, m.Shape, &m.Frame)
	if closing > grazing*speed { // what it rests on may itself lean a little
		ahead := m.Motion.Scale(1 / speed)
		gap -= float32(closing * math32.Min(limit, (ahead.Dot(c.support(ahead))-lowest(ahead, m.Shape, &m.Frame))/speed))
	}
	return gap >= -rest.Sink-2*RestGap
}

// CastFrom is [Cast] for a mover that [Start] has found on rests, and inside nothing.
func CastFrom(rests []Rest, target *geom.Shape, m *Mover, limit float32, accept Accept) (Impact, bool) {
	c := caster{m: m, limit: limit, started: true, rests: rests}
	c.cast(target, accept)
	return c.first, c.hit
}

func (c *caster) meetFromRests(clearUntil float32) (Impact, bool) {
	m := c.m
	for _, rest := range c.rests {
		if c.skims(m, rest, c.limit) {
			return Impact{}, false
		}
	}
	impact, hit, touching := c.advance(m.Shape, clearUntil)
	if !touching {
		return impact, hit
	}
	// GJK's first normal says nothing here.
	impact, gap := c.contact(m)
	closing := -m.Motion.Dot(impact.Normal)
	if gap > castGap && closing > 0 {
		impact.Fraction = (gap - castGap/2) / closing
	}
	return impact, closing > grazing*m.Motion.Length() && impact.Fraction <= c.limit
}
