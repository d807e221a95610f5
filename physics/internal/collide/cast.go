package collide

import (
	"math"
	"math/bits"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

const (
	castGap = 2e-4 // at which a cast counts as having arrived
	grazing = 1e-4 // the share of its speed at which a cast may close without hitting
	// siftGap is how near a part must come to be looked at closely. GJK still has a good normal there.
	siftGap = 12 * castGap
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
	Sunk  bool // is set when it does
	// Through passes over the triangles that face along the shape's Y, and whose plane already cuts it.
	Through bool
	Gate    Gate // if any
	// Near, if set, shortens the search of a mesh. Only the Fraction of the impact is then the same as without it.
	Near *wide.Vicinity
	// Trail, if set, is working memory that then need not be cleared.
	Trail *geom.Trail
}

// Gate is asked about each impact that would be the first so far. The cast goes on past those that it does not admit.
type Gate interface{ Admits(Impact) bool }

// LookNear gives later searches of a mesh a vicinity, or nil. It changes no result.
func (s *Scratch) LookNear(v *wide.Vicinity) { s.walk.Near = v }

// Impact is where a cast or a ray first meets a shape.
type Impact struct {
	Fraction float32 // of the motion
	Point    vec
	Normal   vec // out of the shape that was hit
	Part     int32
}

// Cast moves m towards target, which is at the origin, for at most limit times its motion.
func Cast(target *geom.Shape, m *Mover, limit float32, accept Accept) (Impact, bool) {
	c := caster{m: m, limit: limit}
	c.cast(target, accept)
	return c.first, c.hit
}

// caster keeps the first impact of a mover on the parts of a shape.
type caster struct {
	piece
	m     *Mover
	limit float32
	first Impact
	hit   bool

	started bool // by [Start], which found rests
	rests   []Rest
}

func (c *caster) cast(target *geom.Shape, accept Accept) {
	m := c.m
	if target.Kind < geom.Compound {
		if c.shape, c.frame = target, geom.Identity(); !c.keepsOff() && !c.passes() && accept(0, m.Part) {
			c.try(0, 0)
		}
		return
	}
	path := bvh.Path{Box: m.Shape.Bounds(&m.Frame).Expand(castGap), Motion: m.Motion, Limit: c.limit}
	switch {
	case target.Kind != geom.Mesh:
		target.Along(&path, func(part int32) {
			if c.load(target, part, m.Part, accept) && !c.keepsOff() && !c.passes() {
				c.try(part, 0)
				path.Limit = c.limit
			}
		})
	case m.Near != nil && c.missesListed(target, &path):
	case m.Trail != nil:
		c.castMesh(m.Trail, target, &path, accept)
	default:
		c.castMesh(&geom.Trail{}, target, &path, accept)
	}
}

// missesListed reports whether the vicinity lists the triangles on a path, and the mover comes near the plane of none.
func (c *caster) missesListed(target *geom.Shape, path *bvh.Path) bool {
	end := path.Motion.Scale(path.Limit)
	swept := path.Box.Union(math32.Box3{Min: path.Box.Min.Add(end), Max: path.Box.Max.Add(end)})
	ids, listed := target.Listed(c.m.Near, &swept)
	for _, id := range ids {
		if target.Triangles.At(&c.triangle, id) && c.facing() {
			return false
		}
	}
	return listed
}

// keepsOff reports whether the mover stays outside one face of a box that is longer than its way, such as a floor or a wall.
func (c *caster) keepsOff() bool {
	m, half := c.m, c.shape.Half
	if c.shape.Kind != geom.Box || !(half.LengthSq() > m.Motion.LengthSq()*c.limit*c.limit) {
		return false
	}
	at := c.frame.Unturn(m.Frame[3].Sub(c.frame[3]))
	beyond := at.Abs().Sub(half)
	axis, side, height := 0, at.X, beyond.X
	if beyond.Y > height {
		axis, side, height = 1, at.Y, beyond.Y
	}
	if beyond.Z > height {
		axis, side, height = 2, at.Z, beyond.Z
	}
	normal := c.frame[axis].Scale(math32.Copysign(1, side))
	gap := height - m.Shape.Extent(m.Frame.Unturn(normal.Neg())) + float32(min(normal.Dot(m.Motion), 0)*c.limit)
	return gap > siftGap+float32(1e-6*at.Length())
}

// passes reports whether the mover goes by to one side of a convex piece.
func (c *caster) passes() bool {
	between, motion := c.m.Frame[3].Sub(c.frame[3]), c.m.Motion
	side := motion.Cross(between).Cross(motion)
	length := side.Length()
	if !(length > tiny*tiny && length < math32.MaxFloat32) {
		return false
	}
	side = side.Scale(1 / length)
	return c.gapAlong(side, c.m.Shape, &c.m.Frame) > siftGap+float32(1e-6*between.Length())
}

// castMesh has a kernel sift the triangles, and tries those that are left in the order in which they may be met.
func (c *caster) castMesh(trail *geom.Trail, target *geom.Shape, path *bvh.Path, accept Accept) {
	trail.Start(target, path, c.m.Near)
	count := trail.Next(c.limit)
	if count == 0 || !accept(0, c.m.Part) {
		return
	}
	shape, frame, block := c.m.Shape, &c.m.Frame, &trail.Block[0]
	scale := frame[0].LengthSq() // a shrunk hull's axes are short
	sweep := wide.Sweep{
		Origin: frame[3], Motion: c.m.Motion, Axes: [3]vec(frame[:3]),
		Middle: shape.Middle.Scale(scale), Half: shape.Half.Scale(scale), Radius: shape.Radius + siftGap,
	}
	for ; count > 0; count = trail.Next(c.limit) {
		if sweep.Limit = c.limit; shape.Kind <= geom.Capsule {
			wide.SiftForCapsule(trail.Block[:], &sweep)
		} else {
			wide.SiftForBox(trail.Block[:], &sweep)
		}
		for met := (1<<count - 1) &^ block.Missed.Set; met != 0; {
			lane := soonest(&block.Enter, met)
			if met &^= 1 << lane; block.Enter[lane] > c.limit {
				break
			}
			if target.Triangles.At(&c.triangle, trail.IDs[lane]) && c.facing() {
				c.try(trail.IDs[lane], block.Enter[lane])
			}
		}
	}
}

// soonest returns which of some lanes has the least time. None is negative.
func soonest(times *wide.Floats, lanes uint32) uint64 {
	best := uint64(math.MaxUint64)
	for ; lanes != 0; lanes &= lanes - 1 {
		lane := uint64(bits.TrailingZeros32(lanes)) % wide.Width
		best = min(best, uint64(math.Float32bits(times[lane]))<<33|lane)
	}
	return best % wide.Width
}

// facing reports whether the mover starts in front of the triangle, and comes near its plane.
func (c *caster) facing() bool {
	m, normal := c.m, c.triangle.Normal()
	height, own := normal.Dot(m.Frame[3].Sub(c.triangle.Corners[0])), m.Frame.Unturn(normal)
	if height < 0 {
		return false
	}
	gap := height - math32.Max(m.Shape.Extent(own.Neg()), m.Heart)
	if m.Through && own.Y > 0.5 && gap < -Margin {
		return false
	}
	gap -= 8 * castGap
	return gap <= 0 || gap <= -normal.Dot(m.Motion)*c.limit
}

// try keeps the impact on the piece if it is the first. The mover is known to be clear of it until some share of its motion.
func (c *caster) try(part int32, clearUntil float32) {
	var impact Impact
	var hit, touching bool
	if c.started {
		impact, hit = c.meetFromRests(clearUntil)
	} else if impact, hit, touching = c.advance(c.m.Shape, clearUntil); touching && c.m.Heart > 0 {
		impact, hit, touching = c.advance(&geom.Shape{Radius: c.m.Heart}, 0)
		hit, c.m.Sunk = hit && (!touching || impact.Normal != vec{}), true
	}
	if hit && (!c.hit || impact.Fraction < c.first.Fraction) {
		if impact.Normal == (vec{}) {
			impact.Normal = c.m.Motion.Normalize().Neg()
		}
		if impact.Part = part; c.m.Gate == nil || c.m.Gate.Admits(impact) {
			c.first, c.hit, c.limit = impact, true, impact.Fraction
		}
	}
}

// advance is Mirtich's conservative advancement, from some share of the motion on. A shape whose core
// starts in the piece hits at once, with no normal. One that only touches hits if it moves closer.
func (c *caster) advance(shape *geom.Shape, from float32) (impact Impact, hit, touching bool) {
	m := c.m
	frame, least := m.Frame, float32(grazing*m.Motion.Length())
	impact.Fraction = from
	var memory simplex
	for round := range 32 {
		frame[3] = m.Frame[3].AddScaled(m.Motion, impact.Fraction)
		near, gap := c.nearestAgain(shape, &frame, &memory)
		if round == 0 {
			touching = from == 0 && gap < 4*castGap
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
		step := (gap - castGap/2) / closing
		if impact.Fraction += step; impact.Fraction > c.limit {
			return impact, false, touching
		}
		memory.carry(m.Frame[3].AddScaled(m.Motion, impact.Fraction).Sub(frame[3]))
	}
	return impact, true, touching
}

// Shrink makes m's shape smaller by about depth on every side, keeping it in store.
func (m *Mover) Shrink(depth float32, store *geom.Shape) {
	*store = *m.Shape
	shrink(store, &m.Frame, depth)
	m.Shape = store
}

// shrink takes depth off every side of a shape, or off the farthest corner of a hull.
func shrink(shape *geom.Shape, f *geom.Frame, depth float32) {
	switch shape.Kind {
	case geom.Sphere, geom.Capsule:
		shape.Radius -= depth
	case geom.Hull:
		for i := range 3 {
			f[i] = f[i].Scale(1 - depth/shape.Reach)
		}
	default:
		shape.Half = shape.Half.Sub(math32.Vec3(depth, depth, depth))
	}
}
