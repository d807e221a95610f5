package collide

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

const (
	castGap = 2e-4 // at which a cast counts as having arrived
	grazing = 1e-4 // the share of its speed at which a cast may close without hitting
)

// Mover is a convex shape that moves without turning.
type Mover struct {
	Shape  *geom.Shape
	Frame  geom.Frame
	Motion vec
	Part   int32 // given to Accept as partB
	// Heart, if above 0, is the radius of a ball that takes the shape's place
	// against parts that the shape touches from the start.
	Heart float32
	// Through passes over the triangles that face along the shape's Y, and whose plane already cuts it.
	Through bool
	Gate    Gate // if any
}

// Gate is asked about each impact that would be the first so far. The cast goes on past those that it does not admit.
type Gate interface{ Admits(Impact) bool }

// Impact is where a cast or a ray first meets a shape.
type Impact struct {
	Fraction float32 // of the motion
	Point    vec
	Normal   vec // out of the shape that was hit
	Part     int32
}

// Cast moves m towards target, which is at the origin, for at most limit times its motion.
func Cast(target *geom.Shape, m *Mover, limit float32, accept Accept) (Impact, bool) {
	var c piece
	return c.castEach(target, m, limit, accept, func(limit float32) (Impact, bool) {
		impact, ok, touching := c.advance(m.Shape, m, limit)
		if touching && m.Heart > 0 {
			impact, ok, touching = c.advance(&geom.Shape{Radius: m.Heart}, m, limit)
			ok = ok && (!touching || impact.Normal != vec{})
		}
		return impact, ok
	})
}

// castEach makes c each part along m's path, and returns the first of the impacts that meet finds.
func (c *piece) castEach(target *geom.Shape, m *Mover, limit float32, accept Accept, meet func(limit float32) (Impact, bool)) (first Impact, hit bool) {
	path := bvh.Path{Box: m.Shape.Bounds(&m.Frame).Expand(castGap), Motion: m.Motion, Limit: limit}
	target.Along(&path, func(part int32) {
		if !c.load(target, part, m.Part, accept) || c.shape == nil && !facing(&c.triangle, m, path.Limit) {
			return
		}
		if impact, ok := meet(path.Limit); ok && (!hit || impact.Fraction < first.Fraction) {
			if impact.Normal == (vec{}) {
				impact.Normal = m.Motion.Normalize().Neg()
			}
			if impact.Part = part; m.Gate == nil || m.Gate.Admits(impact) {
				first, hit, path.Limit = impact, true, impact.Fraction
			}
		}
	})
	return first, hit
}

// facing reports whether m starts in front of a triangle, and comes near its plane while over it.
func facing(t *geom.Triangle, m *Mover, limit float32) bool {
	normal := t.Normal()
	height, own := normal.Dot(m.Frame[3].Sub(t.Corners[0])), m.Frame.Unturn(normal)
	if height < 0 {
		return false
	}
	gap := height - math32.Max(m.Shape.Extent(own.Neg()), m.Heart)
	if m.Through && own.Y > 0.5 && gap < -Margin {
		return false
	}
	first := m.Frame[3]
	if gap -= 8 * castGap; gap > 0 {
		closing := -normal.Dot(m.Motion)
		if gap > closing*limit {
			return false
		}
		first = first.AddScaled(m.Motion, gap/closing)
	}
	last, reach := m.Frame[3].AddScaled(m.Motion, limit), math32.Max(m.Shape.Reach+m.Shape.Radius, m.Heart)+Slop
	from := t.Corners[2]
	for _, to := range t.Corners {
		outward := to.Sub(from).Cross(normal)
		out := math32.Min(outward.Dot(first.Sub(to)), outward.Dot(last.Sub(to)))
		if from = to; out > 0 && out*out > reach*reach*outward.LengthSq() {
			return false
		}
	}
	return true
}

// advance is Mirtich's conservative advancement. A shape whose core starts in
// the piece hits at once, with no normal. One that only touches hits if it moves closer.
func (c *piece) advance(shape *geom.Shape, m *Mover, limit float32) (impact Impact, hit, touching bool) {
	frame, least := m.Frame, float32(grazing*m.Motion.Length())
	for round := range 32 {
		near, gap := c.nearest(shape, &frame)
		if round == 0 {
			touching = gap < 4*castGap
		}
		if near.Distance == 0 {
			impact.Point = near.B
			break
		}
		// So close, the normal of two bare cores is mostly rounding.
		if round == 0 || near.Distance > 10*castGap {
			impact.Normal = near.Normal
		}
		impact.Point = near.B.AddScaled(near.Normal, -shape.Radius-gap)
		closing := -m.Motion.Dot(near.Normal)
		if gap < castGap && round > 0 {
			break
		}
		if closing <= least {
			return impact, false, touching
		}
		if gap < castGap {
			break
		}
		if impact.Fraction += (gap - castGap/2) / closing; impact.Fraction > limit {
			return impact, false, touching
		}
		frame[3] = m.Frame[3].AddScaled(m.Motion, impact.Fraction)
	}
	return impact, true, touching
}

// Shrink makes m's shape smaller by about depth on every side, keeping it in store.
func (m *Mover) Shrink(depth float32, store *geom.Shape) {
	*store, m.Frame = shrunk(m.Shape, m.Frame, depth)
	m.Shape = store
}

// shrunk takes depth off every side of a shape, or off the farthest corner of a hull.
func shrunk(shape *geom.Shape, f geom.Frame, depth float32) (geom.Shape, geom.Frame) {
	small := *shape
	switch small.Kind {
	case geom.Sphere, geom.Capsule:
		small.Radius -= depth
	case geom.Hull:
		for i := range 3 {
			f[i] = f[i].Scale(1 - depth/small.Reach)
		}
	default:
		small.Half = small.Half.Sub(math32.Vec3(depth, depth, depth))
	}
	return small, f
}
