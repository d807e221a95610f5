package physics

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
)

// A sweep takes a body as it is turned at the end of the step. That misses the tips of a long
// one that spins fast, so it is also followed through its turn, and turned back to where it first sank in.

// slender is how many times its thickness a body must reach for its tips to get past anything.
const slender = 3

// swings reports whether a body's turn may have taken it further than a contact would catch.
func (s *state) swings(body int32) bool {
	b, thickness := &s.bodies[body], s.shapes[body].geom.Thickness
	return b.Turn > thickness+2*collide.Margin && b.Reach > slender*thickness && s.infos[body].firstJoint == 0
}

// swing shortens a sweep whose body turns into something static.
func (s *sweep) swing(w *World, k *worker) {
	b, shape := &w.bodies[s.body], &w.shapes[s.body].geom
	turn := w.solver.Env.States[b.Read].Turn
	axis, end := math32.Vec3(turn.X, turn.Y, turn.Z), w.pose(s.body)
	end.Position = end.Position.Sub(b.Shift).Add(s.shift)
	whole := collide.Swing{Shape: shape, End: end, Shift: s.shift, Axis: axis.Normalize(), Angle: 2 * math32.Atan2(axis.Length(), turn.W), Sink: maxSink}
	if whole.Arc() <= shape.Thickness+2*collide.Margin {
		return
	}
	first, ball := float32(1), math32.Box3{Min: end.Position, Max: end.Position}.Expand(b.Reach+b.Radius)
	k.near = w.trees[staticTree].Append(k.near[:0], &k.walk, stretched(ball, s.shift.Neg()))
	k.LookNear(w.scratch.near.of(s.body))
	for _, other := range k.near {
		if w.channelsBetween(s.body, other)&solid == 0 || w.screen().gated(s.body, other) || w.screen().hooked(s.body, other) {
			continue
		}
		local, target := whole, w.pose(other)
		back := target.Rotation.Conjugate()
		local.End, local.Shift, local.Axis = target.Relative(end), back.Rotate(s.shift), back.Rotate(whole.Axis)
		first = math32.Min(first, k.Swing(&w.shapes[other].geom, &local, func(theirs, ours int32) bool {
			return w.partsMeet(solid, other, theirs, s.body, ours)
		}))
	}
	if first < 1 {
		s.shift, s.share, s.rotation = s.shift.Scale(first), s.share*first, whole.At(first).Rotation
	}
}
