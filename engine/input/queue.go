package input

import (
	"math"

	"github.com/ingot3d/ingot/math32"
)

// maxBacklog bounds the events of earlier frames that wait for a fixed step,
// so that a program which never steps does not grow. It is two seconds of a
// mouse that reports at 8 kHz.
const maxBacklog = 1 << 14

// Queue collects input and deals it out to frames and fixed steps. A window
// and a test feed it through the same methods, so a game cannot tell them
// apart. The zero Queue is ready to use, and must not be copied after that.
type Queue struct {
	held      buttonSet
	cursor    math32.Vector2
	hasCursor bool

	pending []Event // not yet in a frame
	backlog []Event // in a frame, but not yet in a step

	frame, step State
}

// Press puts b down. If it is down already, that is a [Repeat].
// A Button that this package does not name is ignored.
func (q *Queue) Press(b Button) {
	if !b.valid() {
		return
	}
	kind := Press
	if q.held.has(b) {
		kind = Repeat
	}
	q.held.add(b)
	q.push(Event{Kind: kind, Button: b})
}

// Release lets b up. It does nothing if b is not down.
func (q *Queue) Release(b Button) {
	if q.held.has(b) {
		q.held.remove(b)
		q.push(Event{Kind: Release, Button: b})
	}
}

// MoveTo moves the cursor to p, in the units of [State.Cursor]. The first call
// only places the cursor, and adds no motion. NaN and infinity are ignored.
func (q *Queue) MoveTo(p math32.Vector2) {
	if !finite(p) || q.hasCursor && p == q.cursor {
		return
	}
	var delta math32.Vector2
	if q.hasCursor {
		delta = p.Sub(q.cursor)
	}
	q.cursor, q.hasCursor = p, true
	q.push(Event{Kind: Move, Delta: delta})
}

// Scroll turns the wheel by d, in the units of [State.Wheel]. NaN and infinity
// are ignored.
func (q *Queue) Scroll(d math32.Vector2) {
	if finite(d) && d != (math32.Vector2{}) {
		q.push(Event{Kind: Scroll, Delta: d})
	}
}

// BeginFrame starts a frame with all that was fed in since the last one, and
// returns its State, which is the same pointer every time.
func (q *Queue) BeginFrame() *State {
	if len(q.backlog) > maxBacklog {
		q.skip(len(q.backlog) - maxBacklog/2)
	}
	q.frame.advance(q.pending)
	q.backlog = append(q.backlog, q.pending...)
	q.pending = q.pending[:0]
	return &q.frame
}

// BeginStep starts a fixed step with the events that frames have seen and no
// step has, and returns its State, which is the same pointer every time.
//
// Each press is [State.Pressed] in exactly one step: a second press of one
// button, and whatever followed it, waits for the next.
func (q *Queue) BeginStep() *State {
	n := untilSecondPress(q.backlog)
	q.step.advance(q.backlog[:n])
	q.dropBacklog(n)
	return &q.step
}

// SkipSteps forgets the events that wait for a fixed step, keeping only what
// is held and where the cursor is. Call it in each frame while steps are
// paused, so that a click on a menu does not fire when they resume.
func (q *Queue) SkipSteps() {
	q.skip(len(q.backlog))
	q.step.advance(nil)
}

func (q *Queue) push(e Event) {
	e.Cursor = q.cursor
	q.pending = append(q.pending, e)
}

func (q *Queue) skip(n int) {
	for _, e := range q.backlog[:n] {
		q.step.follow(e)
	}
	q.dropBacklog(n)
}

func (q *Queue) dropBacklog(n int) {
	q.backlog = q.backlog[:copy(q.backlog, q.backlog[n:])]
}

// untilSecondPress counts the events before the first that presses a button again.
func untilSecondPress(events []Event) int {
	var pressed buttonSet
	for i, e := range events {
		if e.Kind != Press {
			continue
		}
		if pressed.has(e.Button) {
			return i
		}
		pressed.add(e.Button)
	}
	return len(events)
}

func finite(v math32.Vector2) bool {
	return math.Abs(float64(v.X)) <= math.MaxFloat32 && math.Abs(float64(v.Y)) <= math.MaxFloat32
}
