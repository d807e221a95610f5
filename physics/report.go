package physics

import (
	"math/bits"
	"slices"

	"github.com/ingot3d/ingot/math32"
)

// Move is the pose of a body after a step.
type Move struct {
	Body     Body
	User     uint64
	Position math32.Vector3
	Rotation math32.Quaternion
}

// report is what the last step has to tell.
type report struct {
	contacts []Contact
	breaks   []Break
	slept    []int32

	moves    []Move
	movesDue bool
	moving   []uint64 // a bit for each body
}

func (r *report) clear() {
	r.contacts, r.breaks, r.slept, r.moves, r.movesDue = r.contacts[:0], r.breaks[:0], r.slept[:0], r.moves[:0], false
}

func (w *World) publish() {
	w.report.contacts = w.appendOrdered(w.report.contacts)
	w.events, w.report.movesDue = w.events[:0], true
}

// appendOrdered appends the events by their bodies, and those of one pair as they happened.
func (w *World) appendOrdered(contacts []Contact) []Contact {
	queue := w.scratch.queue[:0]
	for i := range w.events {
		queue = append(queue, queued{uint64(w.events[i].A.index())<<32 | uint64(w.events[i].B.index()), int32(i)})
	}
	sortQueue(queue)
	for _, q := range queue {
		contacts = append(contacts, w.events[q.id])
	}
	w.scratch.queue = queue
	return contacts
}

// Moves returns the poses of the bodies that were awake in the last step, ordered
// by body. It costs nothing unless called. The slice is good until the next Step or Restore.
func (w *World) Moves() []Move {
	r := &w.report
	if !r.movesDue {
		return r.moves
	}
	r.movesDue = false
	words := len(w.bodies)/64 + 1
	r.moving = slices.Grow(r.moving[:0], words)[:words]
	for _, list := range [...][]int32{w.awake, r.slept} {
		for _, body := range list {
			r.moving[body/64] |= 1 << (body % 64)
		}
	}
	for word, set := range r.moving {
		for r.moving[word] = 0; set != 0; set &= set - 1 {
			if i := int32(64*word + bits.TrailingZeros64(set)); w.infos[i].alive {
				r.moves = append(r.moves, Move{w.handle(i), w.infos[i].user, w.origin(i), w.bodies[i].Rotation})
			}
		}
	}
	return r.moves
}
