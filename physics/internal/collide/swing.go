package collide

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// maxPoses is the most at which a swing is looked at.
const maxPoses = 48

// Swing is a shape that turns steadily as it moves. It is not a mesh.
type Swing struct {
	Shape *geom.Shape
	End   geom.Pose
	Shift vec
	Axis  vec // unit
	Angle float32
	Sink  float32 // the most that it may sink into something and not have met it
}

// At returns the pose after some share of the swing.
func (s *Swing) At(share float32) geom.Pose {
	return geom.Pose{
		Position: s.End.Position.AddScaled(s.Shift, share-1),
		Rotation: math32.QuatAxisAngle(s.Axis, (share-1)*s.Angle).Mul(s.End.Rotation).Normalize(),
	}
}

// Arc bounds how far the turn moves the surface. A capsule or cylinder that spins about its own axis stays where it is.
func (s *Swing) Arc() float32 {
	arc := float32(s.Angle * s.Shape.Reach)
	if s.Shape.Kind == geom.Capsule || s.Shape.Kind == geom.Cylinder {
		return float32(arc * s.End.Rotation.Rotate(vec{Y: 1}).Cross(s.Axis).Length())
	}
	return arc
}

// Swing returns the share of a swing at which it has just sunk into a part of target that it was not in at
// the start, or 1. It looks at poses so close together that nothing fits between one and the next.
func (s *Scratch) Swing(target *geom.Shape, swing *Swing, accept Accept) (first float32) {
	first = 1
	way := swing.Shift.Length() + swing.Arc()
	for part := range swing.Shape.PartCount() {
		convex, start := swing.Shape.Part(part, swing.At(0))
		depth := math32.Min(convex.Thickness/4, swing.Sink)
		s.parts[1] = s.parts[1][:0]
		sinks := func(share float32) bool {
			_, pose := swing.Shape.Part(part, swing.At(share))
			small, frame := *convex, pose.Frame()
			shrink(&small, &frame, depth)
			return s.noteSunk(target, &small, &frame, start.Position, part, share == 0, accept)
		}
		sinks(0)
		stride := math32.Max(1.4*convex.Thickness/way, 1.0/maxPoses)
		for low := float32(0); low < first; low += stride {
			high := math32.Min(low+stride, first)
			if !sinks(high) {
				continue
			}
			for range 6 {
				if middle := float32((low + high) / 2); sinks(middle) {
					high = middle
				} else {
					low = middle
				}
			}
			first = high
			break
		}
	}
	return first
}

// noteSunk reports whether a convex shape overlaps a part of target that is not in s.parts[1], or at the
// start lists those that it overlaps there. A triangle counts only if the shape came from in front of it.
func (s *Scratch) noteSunk(target, shape *geom.Shape, f *geom.Frame, from vec, own int32, start bool, accept Accept) bool {
	var c piece
	s.parts[0] = target.AppendParts(s.parts[0][:0], &s.walk, shape.Bounds(f))
	for _, part := range s.parts[0] {
		if slices.Contains(s.parts[1], part) || !c.load(target, part, own, accept) {
			continue
		}
		if c.shape == nil {
			normal := c.triangle.Normal()
			if level := normal.Dot(c.triangle.Corners[0]); normal.Dot(from) < level || lowest(normal, shape, f) > level {
				continue
			}
		}
		if _, gap := c.nearestAgain(shape, f, &simplex{}); gap > 0 {
			continue
		}
		if !start {
			return true
		}
		s.parts[1] = append(s.parts[1], part)
	}
	return false
}
