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
	awake    int      // how many bodies the step left awake; those woken since come after
	moving   []uint64 // a bit for each body whose Move is still to be made; empty until needed
	kept     []Move   // of the bodies that have changed since
}

func (r *report) clear() {
	r.contacts, r.breaks, r.slept, r.moves, r.movesDue = r.contacts[:0], r.breaks[:0], r.slept[:0], r.moves[:0], false
	r.moving, r.kept = r.moving[:0], r.kept[:0]
}

// reporter gathers what a step tells the caller.
type reporter struct{ *World }

func (w *World) reporter() reporter { return reporter{w} }

func (re reporter) publish() {
	re.report.contacts = re.appendOrdered(re.report.contacts)
	re.events, re.report.movesDue, re.report.awake = re.events[:0], true, len(re.awake)
}

// appendOrdered appends the events by their bodies, and those of one pair as they happened.
func (re reporter) appendOrdered(contacts []Contact) []Contact {
	queue := re.scratch.queue[:0]
	for i := range re.events {
		queue = append(queue, queued{uint64(re.events[i].A.index())<<32 | uint64(re.events[i].B.index()), int32(i)})
	}
	sortQueue(queue)
	for _, q := range queue {
		contacts = append(contacts, re.events[q.id])
	}
	re.scratch.queue = queue
	return contacts
}

// Moves returns the bodies that were awake in the last step, ordered by body, as
// that step left them: it makes no difference what has been moved, added or removed
// since. The list is only made if asked for. The slice is good until the next Step or Restore.
func (w *World) Moves() []Move {
	r := &w.report
	if !r.movesDue {
		return r.moves
	}
	w.reporter().markMoving()
	r.movesDue = false
	slices.SortFunc(r.kept, func(a, b Move) int { return int(a.Body.index() - b.Body.index()) })
	kept := r.kept
	for word, set := range r.moving {
		for ; set != 0; set &= set - 1 {
			i := int32(64*word + bits.TrailingZeros64(set))
			for len(kept) > 0 && kept[0].Body.index() < i {
				r.moves, kept = append(r.moves, kept[0]), kept[1:]
			}
			r.moves = append(r.moves, w.reporter().moveOf(i))
		}
	}
	r.moves = append(r.moves, kept...)
	return r.moves
}

func (re reporter) moveOf(i int32) Move {
	return Move{re.handle(i), re.infos[i].user, re.origin(i), re.bodies[i].Rotation}
}

func (re reporter) markMoving() {
	r := &re.report
	if len(r.moving) > 0 {
		return
	}
	words := len(re.bodies)/64 + 1
	r.moving = slices.Grow(r.moving, words)[:words]
	clear(r.moving)
	for _, list := range [...][]int32{re.awake[:r.awake], r.slept} {
		for _, body := range list {
			r.moving[body/64] |= 1 << (body % 64)
		}
	}
}

// keepMove must come before anything that changes a body's Move or takes it out of the awake ones.
func (re reporter) keepMove(i int32) {
	r := &re.report
	if !r.movesDue || re.infos[i].motion == Static {
		return
	}
	re.markMoving()
	if word, bit := int(i/64), uint64(1)<<(i%64); word < len(r.moving) && r.moving[word]&bit != 0 {
		r.moving[word] &^= bit
		r.kept = append(r.kept, re.moveOf(i))
	}
}
