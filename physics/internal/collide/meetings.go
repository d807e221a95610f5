package collide

import (
	"math/bits"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Meetings lists the parts that may touch, in some pairs of shapes that are not meshes.
// The more pairs it gathers, the better their boxes fill the lanes.
type Meetings struct {
	boxes    BoxPairs
	placed   []placedPart
	meetings []meeting
}

// Listed is the share of one pair of shapes in some Meetings.
type Listed struct {
	first, end int
	gap        float32 // of the parts that are not listed, at least
}

// Empty reports whether no parts may touch.
func (l Listed) Empty() bool { return l.first == l.end }

// placedPart is a part of the second shape of a pair, and the range of its meetings.
type placedPart struct {
	shape      *geom.Shape
	frame      geom.Frame
	part       int32
	first, end int
}

// meeting is a part of the first shape that may touch a placedPart.
type meeting struct {
	part  int32
	boxes int32 // their number in BoxPairs, or -1
}

// Reset forgets the pairs.
func (q *Meetings) Reset() {
	q.placed, q.meetings = q.placed[:0], q.meetings[:0]
	q.boxes.Reset()
}

// Len is the number of pairs of parts.
func (q *Meetings) Len() int { return len(q.meetings) }

// Collide readies the pairs for [Scratch.Meet].
func (q *Meetings) Collide() {
	if q.boxes.Len() > 0 {
		q.boxes.Collide()
	}
}

// List adds to q the parts of a, at the origin, and b, at pose, that may touch.
func (s *Scratch) List(q *Meetings, a, b *geom.Shape, pose geom.Pose, accept Accept) Listed {
	first := len(q.placed)
	if a.Few != nil && (b.Few != nil || b.Kind != geom.Compound) {
		gap := s.listFew(q, a, b, pose, accept)
		return Listed{first, len(q.placed), gap}
	}
	var frame geom.Frame
	for _, j := range s.partsNear(a, b, pose) {
		part, at := b.Part(j, pose)
		frame.Set(at.Position, at.Rotation)
		if s.parts[0] = a.AppendParts(s.parts[0][:0], &s.walk, part.Bounds(&frame).Expand(lookout)); len(s.parts[0]) > 0 {
			q.add(a, s.parts[0], part, at, j, accept)
		}
	}
	return Listed{first, len(q.placed), lookout}
}

// listFew tries all the boxes of a small compound at once, against those of another or of
// a convex shape. It returns a lower bound of the gap of those that it does not list.
func (s *Scratch) listFew(q *Meetings, a, b *geom.Shape, pose geom.Pose, accept Accept) float32 {
	block, between, ids := &s.partBlock[0], &s.partFrame, &wide.Ints{}
	if block.A = a.Few.Boxes; b.Few != nil {
		block.B, block.Used, ids = b.Few.Boxes, b.Few.Used, &b.Few.IDs
	} else {
		block.B.Middle.Put(0, b.Middle)
		block.B.Half.Put(0, b.Half)
		block.Used = wide.Floats{1}
	}
	(*geom.Frame)(&between.Frame).Set(pose.Position, pose.Rotation)
	between.Margin = lookout + b.Radius
	wide.PlaceParts(s.partBlock[:], between)
	wide.SiftParts(s.partBlock[:], block)
	if beyond := slices.Min(block.Gap[:len(a.Parts)]); beyond >= 0 {
		return lookout + beyond
	}
	for i, j := range ids[:b.PartCount()] {
		near := block.Near[i].Set & (1<<len(a.Parts) - 1)
		if near == 0 {
			continue
		}
		for s.parts[0] = s.parts[0][:0]; near != 0; near &= near - 1 {
			s.parts[0] = append(s.parts[0], a.Few.IDs[bits.TrailingZeros32(near)%wide.Width])
		}
		part, at := b.Part(j, pose)
		q.add(a, s.parts[0], part, at, j, accept)
	}
	return lookout
}

// add places a part of the second shape, which may touch some parts of a.
func (q *Meetings) add(a *geom.Shape, parts []int32, b *geom.Shape, pose geom.Pose, partB int32, accept Accept) {
	first := len(q.meetings)
	for _, i := range parts {
		if !accept(i, partB) {
			continue
		}
		m := meeting{i, -1}
		if partA, poseA := a.Own(i); partA.Kind == geom.Box && b.Kind == geom.Box {
			m.boxes = int32(q.boxes.Add(partA, poseA, b, pose))
		}
		q.meetings = append(q.meetings, m)
	}
	if len(q.meetings) > first {
		placed := push(&q.placed)
		placed.shape, placed.part, placed.first, placed.end = b, partB, first, len(q.meetings)
		placed.frame.Set(pose.Position, pose.Rotation)
	}
}

// Meet is [Scratch.Touches] for a pair that has been listed, and whose first shape is a.
func (s *Scratch) Meet(q *Meetings, pair Listed, a *geom.Shape, floors []Floor) (touches []Touch, gap float32) {
	s.touches, gap = s.touches[:0], pair.gap
	for i := pair.first; i < pair.end; i++ {
		b := &q.placed[i]
		gap = math32.Min(gap, s.meetParts(&q.boxes, floors, a, q.meetings[b.first:b.end], b))
	}
	return s.touches, gap
}

// meetParts adds the touches of some parts of a with b, and returns the least gap.
func (s *Scratch) meetParts(boxes *BoxPairs, floors []Floor, a *geom.Shape, meetings []meeting, b *placedPart) float32 {
	first, gap := len(s.touches), float32(unseen)
	for _, m := range meetings {
		touch := push(&s.touches)
		touch.PartA, touch.PartB = m.part, b.part
		p := &touch.Patch
		if m.boxes >= 0 {
			boxes.Contact(p, int(m.boxes))
		} else {
			partA, poseA := a.Own(m.part)
			frameA := poseA.Frame()
			between := frameA.Relative(&b.frame)
			*p = Patch{}
			if s.Unordered(p, partA, b.shape, &between); p.Count > 0 {
				p.Move(&frameA)
			}
		}
		if gap = math32.Min(gap, p.Gap); p.Count == 0 {
			s.touches = s.touches[:len(s.touches)-1]
		}
	}
	if count := len(s.touches) - first; count > 1 || count > 0 && len(floors) > 0 {
		s.touches = s.touches[:first+s.uncoverParts(s.touches[first:], floors, a, b.shape, &b.frame)]
	}
	return gap
}

// push lengthens a list by an element that is left as it was. To fill that in
// place is quicker than to copy a value whose fields have only just been written.
func push[T any](list *[]T) *T {
	*list = slices.Grow(*list, 1)[:len(*list)+1]
	return &(*list)[len(*list)-1]
}
