package physics

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// A one-way platform stops what meets a side that faces its way, and was in front of that side when its last move
// began. So each contact is judged alone, and nothing records that a body is on its way through.

const (
	oneWayFacing = 0.5  // the least cosine between a platform's direction and a normal at which it is solid
	maxLip       = 0.03 // how far behind its surface a body may be, and still be caught
	partingSpeed = 0.1  // above which a body that is coming out is not yet caught

	dropLips = 3   // how many lips a dropping body sinks before platforms are solid to it again
	dropTime = 0.5 // seconds after which they are in any case, since something else has held it up
)

// SetOneWay makes a body a one-way platform, which is solid only to what comes at it from a direction, in its own frame.
// All else passes through, with no event. Zero makes it solid from all sides. Queries find it from any side.
func (w *World) SetOneWay(b Body, from math32.Vector3) error {
	if err := cmp.Or(w.checkBody(b), checkOneWay(from)); err != nil {
		return err
	}
	if from != w.gateOf(b.index()).oneWay {
		w.screen().change(b.index(), w.infos[b.index()].hooked, from)
	}
	return nil
}

func checkOneWay(from vec) error { return checkVector("OneWay", from, maxRate) }

// DropThrough has a body or character fall through the one-way platforms that it is on, and reports whether it is on any.
// They are solid to it again once it has sunk 9 cm, so that it lands on the next one down, or else after half a second.
func (w *World) DropThrough(b Body) (bool, error) {
	if err := w.checkBody(b); err != nil {
		return false, err
	}
	s, body := w.screen(), b.index()
	platform, up := s.platformUnder(body)
	if platform == 0 {
		return false, nil
	}
	d := drop{body, w.handle(platform), up, up.Dot(w.bodies[body].Center.Sub(w.bodies[platform].Center)), dropTime}
	if at, found := s.gates.findDrop(body); found {
		s.gates.drops[at] = d
	} else {
		s.gates.drops = slices.Insert(s.gates.drops, at, d)
	}
	w.sleeper().wakeAround(body)
	return true, nil
}

// drop is a body to which no one-way platform is solid.
type drop struct {
	body     int32
	platform Body
	up       vec     // the platform's direction when it began, in the world
	height   float32 // of the body over the platform then
	left     float32 // seconds
}

func (g *gates) findDrop(body int32) (int, bool) {
	return slices.BinarySearchFunc(g.drops, body, func(d drop, body int32) int { return int(d.body - body) })
}

// platformUnder returns the first one-way platform that a body is on. It collides them afresh, since a character that has just landed has no manifold.
func (s *screen) platformUnder(body int32) (platform int32, up vec) {
	w := s.world()
	k := w.searches.borrow()
	defer w.searches.giveBack(k)
	for _, other := range w.finder().gather(k, w.bounds(body).Expand(collide.Margin)) {
		if other == body || s.infos[other].gate == 0 || w.channelsBetween(other, body)&solid == 0 {
			continue
		}
		a, b := other, body
		if s.shapes[b].geom.Kind == geom.Mesh {
			a, b = b, a
		}
		id, _ := w.pairOf(w.handle(a), w.handle(b))
		touches, _ := k.Touches(&s.shapes[a].geom, &s.shapes[b].geom, w.pose(a).Relative(w.pose(b)), nil,
			func(partA, partB int32) bool { return w.partsMeet(solid, a, partA, b, partB) })
		for i := range touches {
			part, normal := touches[i].PartA, s.bodies[a].Rotation.Rotate(touches[i].Normal)
			if other == b {
				part, normal = touches[i].PartB, normal.Neg()
			}
			if from := s.solidFrom(other, part); normal.Dot(from) > oneWayFacing && (s.pairs[id].manifold != 0 || touches[i].Gap > -s.lip(body)) {
				return other, from
			}
		}
	}
	return 0, vec{}
}

func (s *screen) endDrops() {
	kept := s.gates.drops[:0]
	for _, d := range s.gates.drops {
		if d.left <= 0 || !s.world().present(d.platform) {
			continue
		}
		// Contacts are judged by where a body was a step ago, so that is what must be deep enough.
		b, p, lip := &s.bodies[d.body], &s.bodies[d.platform.index()], s.lip(d.body)
		sunk := d.height - d.up.Dot(b.Center.Sub(p.Center))
		if sunk > -lip && sunk+d.up.Dot(b.Shift.Sub(p.Shift)) < dropLips*lip {
			d.left -= s.scratch.dt
			kept = append(kept, d)
		}
	}
	s.gates.drops = kept
}

// solidFrom returns the direction of a one-way part, in the world, and otherwise zero.
func (s *screen) solidFrom(body, part int32) vec {
	if s.infos[body].gate == 0 {
		return vec{}
	}
	from := s.gateOf(body).oneWay
	if shape := s.shapes[body]; shape.oneWay && shape.parts[part].OneWay != (vec{}) {
		from = unit(shape.parts[part].Rotation).Rotate(shape.parts[part].OneWay)
	}
	return s.bodies[body].Rotation.Rotate(from.Normalize())
}

func (s *screen) lip(body int32) float32 {
	return math32.Clamp(s.shapes[body].geom.Thickness/4, collide.Slop, maxLip)
}

// meeting is where two bodies touch, or are about to.
type meeting struct {
	body, part    [2]int32
	normal, point vec // in the world, and from the first to the second

	sunk    float32 // how deep they were in each other before the move that brought them together
	parting bool
	held    bool         // they were in contact already
	poses   [2]geom.Pose // that they had before that move
}

// passes reports whether either part is one-way, and lets the other through.
func (s *screen) passes(k *collide.Scratch, m *meeting) bool {
	return s.letsThrough(k, m, 0) || s.letsThrough(k, m, 1)
}

func (s *screen) letsThrough(k *collide.Scratch, m *meeting, side int) bool {
	from, other, normal := s.solidFrom(m.body[side], m.part[side]), m.body[1-side], m.normal.Scale(float32(1-2*side))
	if from == (vec{}) {
		return false
	}
	if _, dropping := s.gates.findDrop(other); dropping || normal.Dot(from) <= oneWayFacing || m.sunk > s.lip(other) || m.parting && m.sunk > 0 {
		return true
	}
	return !m.held && s.shapes[other].geom.Kind == geom.Compound && s.straddles(k, m, side, normal)
}

// straddles reports whether another part of a compound is still in the platform, so that it would hang by this one.
func (s *screen) straddles(k *collide.Scratch, m *meeting, side int, normal vec) bool {
	platform, body := m.body[side], m.body[1-side]
	shape, lifted := &s.shapes[body].geom, m.poses[1-side]
	lifted.Position = lifted.Position.AddScaled(normal, s.lip(body)/oneWayFacing)
	for part := range shape.PartCount() {
		convex, pose := shape.Part(part, lifted)
		if normal.Dot(pose.Position.Sub(m.point)) > convex.Extent(pose.Rotation.Conjugate().Rotate(normal.Neg())) {
			continue
		}
		if _, _, inside := k.Overlap(&s.shapes[platform].geom, convex, m.poses[side].Relative(pose), func(theirs, _ int32) bool {
			return s.solidFrom(platform, theirs) != vec{} && s.world().partsMeet(solid, platform, theirs, body, part)
		}); inside {
			return true
		}
	}
	return false
}
