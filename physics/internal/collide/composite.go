package collide

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// lookout is how far from a part the other shape's parts are examined.
const lookout = 2 * Margin

// Touch is the contact of two parts.
type Touch struct {
	Patch
	PartA, PartB int32
}

// Accept says whether two parts may meet. Every triangle of a mesh counts as part 0.
type Accept func(partA, partB int32) bool

var origin = geom.Pose{Rotation: math32.Quaternion{W: 1}}

// partsNear lists the parts of b, at pose, that may come near a.
func (s *Scratch) partsNear(a, b *geom.Shape, pose geom.Pose) []int32 {
	var box math32.Box3
	if b.Kind == geom.Compound {
		var back geom.Frame
		inverse := pose.Relative(origin)
		back.Set(inverse.Position, inverse.Rotation)
		box = a.Bounds(&back).Expand(lookout)
	}
	s.parts[1] = b.AppendParts(s.parts[1][:0], &s.walk, box)
	return s.parts[1]
}

// Touches finds the contacts of any shape a, at the origin, with b at pose, and a lower bound
// of their gap. b may not be a mesh, and lies on floors besides those of a. The next call reuses the slice.
func (s *Scratch) Touches(a, b *geom.Shape, pose geom.Pose, floors []Floor, accept Accept) (touches []Touch, gap float32) {
	if a.Kind == geom.Mesh {
		return s.meshTouches(floors, a, b, pose, accept)
	}
	s.meetings.Reset()
	listed := s.List(&s.meetings, a, b, pose, accept)
	s.meetings.Collide()
	return s.Meet(&s.meetings, listed, a, floors)
}

func (s *Scratch) meshTouches(floors []Floor, a, b *geom.Shape, pose geom.Pose, accept Accept) ([]Touch, float32) {
	gap := float32(lookout)
	s.touches = s.touches[:0]
	for _, j := range s.partsNear(a, b, pose) {
		part, at := b.Part(j, pose)
		frame := (*geom.Frame)(&s.probe.Frame)
		frame.Set(at.Position, at.Rotation)
		s.parts[0] = a.AppendParts(s.parts[0][:0], &s.walk, part.Bounds(frame).Expand(lookout))
		if len(s.parts[0]) > 0 && accept(0, j) {
			gap = math32.Min(gap, s.mesh(floors, a.Triangles, s.parts[0], part, j))
		}
	}
	return s.touches, gap
}

// piece is one part of a shape, as a set for GJK.
type piece struct {
	shape    *geom.Shape // nil for a triangle
	frame    geom.Frame
	triangle geom.Triangle
}

// load makes c a part of shape, and reports whether that exists and is accepted.
func (c *piece) load(shape *geom.Shape, part, other int32, accept Accept) bool {
	if shape.Kind == geom.Mesh {
		c.shape = nil
		return shape.Triangles.At(&c.triangle, part) && accept(0, other)
	}
	c.place(shape, part)
	return accept(part, other)
}

// place makes c a part of a shape that is not a mesh.
func (c *piece) place(shape *geom.Shape, part int32) {
	var pose geom.Pose
	c.shape, pose = shape.Own(part)
	c.frame.Set(pose.Position, pose.Rotation)
}

// nearest returns where c and the core of b in f come closest, and the gap between their surfaces.
func (c *piece) nearest(b *geom.Shape, f *geom.Frame) (Nearest, float32) {
	core := Core{Shape: b, Frame: f}
	if c.shape == nil {
		near := nearest(&Core{Points: c.triangle.Corners[:]}, &core, f[3].Sub(c.triangle.Corners[0]))
		return near, near.Distance - b.Radius
	}
	near := nearest(&Core{Shape: c.shape, Frame: &c.frame}, &core, f[3].Sub(c.frame[3]))
	return near, near.Distance - (c.shape.Radius + b.Radius)
}

// support returns the point of c that is farthest along a unit direction.
func (c *piece) support(d vec) vec {
	if c.shape == nil {
		return (&Core{Points: c.triangle.Corners[:]}).support(d)
	}
	return (&Core{Shape: c.shape, Frame: &c.frame}).support(d).AddScaled(d, c.shape.Radius)
}

// lowest is the least height along a unit axis of a convex shape in f.
func lowest(axis vec, s *geom.Shape, f *geom.Frame) float32 {
	return axis.Dot((&Core{Shape: s, Frame: f}).support(axis.Neg())) - s.Radius
}

// gapAlong is how far a unit axis separates c from b in f.
func (c *piece) gapAlong(axis vec, b *geom.Shape, f *geom.Frame) float32 {
	return lowest(axis, b, f) - axis.Dot(c.support(axis))
}

// Overlap returns the first parts of a, at the origin, and b, at pose, that
// overlap. b may not be a mesh.
func (s *Scratch) Overlap(a, b *geom.Shape, pose geom.Pose, accept Accept) (partA, partB int32, ok bool) {
	var c piece
	for _, j := range s.partsNear(a, b, pose) {
		shape, at := b.Part(j, pose)
		frame := at.Frame()
		s.parts[0] = a.AppendParts(s.parts[0][:0], &s.walk, shape.Bounds(&frame))
		for _, i := range s.parts[0] {
			if c.load(a, i, j, accept) {
				if _, gap := c.nearest(shape, &frame); gap <= 0 {
					return i, j, true
				}
			}
		}
	}
	return 0, 0, false
}
