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
		back := pose.Relative(origin).Frame()
		box = a.Bounds(&back).Expand(lookout)
	}
	s.parts[1] = b.AppendParts(s.parts[1][:0], &s.walk, box)
	return s.parts[1]
}

// placedPart is a part of the second shape of Touches, and the end of its meetings.
type placedPart struct {
	shape *geom.Shape
	frame geom.Frame
	part  int32
	end   int
}

// meeting is a part of the first shape that may touch a placedPart.
type meeting struct {
	part  int32
	boxes int32 // their number in BoxPairs, or -1
}

// Touches finds the contacts of any shape a, at the origin, with b at pose, and a lower bound
// of their gap. b may not be a mesh, and lies on floors besides those of a. The next call reuses the slice.
func (s *Scratch) Touches(a, b *geom.Shape, pose geom.Pose, floors []Floor, accept Accept) (touches []Touch, gap float32) {
	s.touches, s.placed, s.meetings, gap = s.touches[:0], s.placed[:0], s.meetings[:0], lookout
	s.boxes.Reset()
	for _, j := range s.partsNear(a, b, pose) {
		partB, poseB := b.Part(j, pose)
		frameB := poseB.Frame()
		s.parts[0] = a.AppendParts(s.parts[0][:0], &s.walk, partB.Bounds(&frameB).Expand(lookout))
		switch {
		case len(s.parts[0]) == 0:
		case a.Kind != geom.Mesh:
			s.listMeetings(a, partB, poseB, j, accept)
			s.placed = append(s.placed, placedPart{partB, frameB, j, len(s.meetings)})
		case accept(0, j):
			gap = math32.Min(gap, s.mesh(floors, a.Triangles, s.parts[0], partB, &frameB, j))
		}
	}
	if s.boxes.Len() > 0 {
		s.boxes.Collide()
	}
	start := 0
	for i := range s.placed {
		gap = math32.Min(gap, s.meetParts(floors, a, s.meetings[start:s.placed[i].end], &s.placed[i]))
		start = s.placed[i].end
	}
	return s.touches, gap
}

func (s *Scratch) listMeetings(a, b *geom.Shape, pose geom.Pose, partB int32, accept Accept) {
	for _, i := range s.parts[0] {
		if !accept(i, partB) {
			continue
		}
		m := meeting{i, -1}
		if partA, poseA := a.Own(i); partA.Kind == geom.Box && b.Kind == geom.Box {
			m.boxes = int32(s.boxes.Add(partA, poseA, b, pose))
		}
		s.meetings = append(s.meetings, m)
	}
}

// meetParts adds the touches of some parts of a with b, and returns the least gap.
func (s *Scratch) meetParts(floors []Floor, a *geom.Shape, meetings []meeting, b *placedPart) float32 {
	first, gap := len(s.touches), float32(unseen)
	var p Patch
	for _, m := range meetings {
		if m.boxes >= 0 {
			s.boxes.Contact(&p, int(m.boxes))
		} else {
			partA, poseA := a.Own(m.part)
			frameA := poseA.Frame()
			between := frameA.Relative(&b.frame)
			if s.Unordered(&p, partA, b.shape, &between); p.Count > 0 {
				p.Move(&frameA)
			}
		}
		if gap = math32.Min(gap, p.Gap); p.Count > 0 {
			s.touches = append(s.touches, Touch{p, m.part, b.part})
		}
	}
	if count := len(s.touches) - first; count > 1 || count > 0 && len(floors) > 0 {
		s.touches = s.touches[:first+s.uncoverParts(s.touches[first:], floors, a, b.shape, &b.frame)]
	}
	return gap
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
	c.frame = pose.Frame()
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
