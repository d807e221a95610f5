package input

import (
	"math"
	"unicode"
	"unicode/utf8"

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
	fed       devices        // as of the last event fed in
	origin    math32.Vector2 // of the picture in its window
	hasCursor bool
	padNames  [1 + MaxPads]string
	deadZones DeadZones
	actions   Actions

	pending []fedEvent // not yet in a frame
	hidden  deviceSets // buttons whose press was taken, until their release
	backlog []Event    // in a frame, but not yet in a step

	frame, step State
	ahead       actionStates // scratch for stepLength
}

// Actions returns the actions that the queue's States report.
func (q *Queue) Actions() *Actions { return &q.actions }

// Press puts b down. For a key that is down already, that is a [Repeat]. A
// gamepad's button goes fully down on gamepad 1, and a direction of the wheel or
// the mouse goes one notch or pixel. What is no Button is ignored.
func (q *Queue) Press(b Button) {
	switch {
	case !b.valid():
	case b.Device() == Gamepad:
		q.SetPadButton(1, b, 1)
	case b.relative() && b >= MotionLeft:
		q.MoveBy([...]math32.Vector2{{X: -1}, {X: 1}, {Y: 1}, {Y: -1}}[b-MotionLeft])
	case b.relative():
		q.Scroll([...]math32.Vector2{{X: 1}, {X: -1}, {Y: -1}, {Y: 1}}[b-WheelLeft])
	case q.fed.held[0].has(b):
		q.push(Event{Kind: Repeat, Button: b})
	default:
		q.push(Event{Kind: Press, Button: b})
	}
}

// Release lets b up, on gamepad 1 if it is a gamepad's. It does nothing if b is not down.
func (q *Queue) Release(b Button) {
	switch b.Device() {
	case Gamepad:
		q.depress(1, b, 0)
	case Keyboard, Mouse:
		q.depress(0, b, 0)
	}
}

// ReleaseAll lets every button up and centres every stick, as a window does when
// it loses the focus.
func (q *Queue) ReleaseAll() {
	for pad := range 1 + MaxPads {
		q.releaseDevice(pad)
	}
}

// Type adds a [Text] event for each character, and presses no key. Control
// characters and invalid UTF-8 are left out.
func (q *Queue) Type(text string) {
	for _, r := range text {
		if r != utf8.RuneError && !unicode.IsControl(r) {
			q.push(Event{Kind: Text, Rune: r})
		}
	}
}

// MoveTo moves the cursor to p, in the units of [State.Cursor]. The first call
// only places the cursor, and adds no motion. NaN and infinity are ignored.
func (q *Queue) MoveTo(p math32.Vector2) {
	if !q.hasCursor {
		q.PlaceCursor(p)
	} else if from := q.fed.cursor; finite(p) && p != from {
		q.fed.cursor = p
		q.push(Event{Kind: Move, Delta: p.Sub(from)})
	}
}

// PlaceCursor is MoveTo with no motion, for a cursor that was moved by something
// other than the mouse.
func (q *Queue) PlaceCursor(p math32.Vector2) {
	if finite(p) && (!q.hasCursor || p != q.fed.cursor) {
		q.fed.cursor, q.hasCursor = p, true
		q.push(Event{Kind: Move})
	}
}

// MoveBy adds motion and leaves the cursor where it is, as a mouse does while the
// cursor is captured.
func (q *Queue) MoveBy(d math32.Vector2) {
	if finite(d) && d != (math32.Vector2{}) {
		q.push(Event{Kind: Move, Delta: d})
	}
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
	q.actions.countFrame()
	waiting := len(q.backlog)
	q.admit()
	q.frame.advance(q.backlog[waiting:], &q.actions)
	q.frame.cursor, q.frame.padNames = q.fed.cursor.Sub(q.origin), &q.padNames
	return &q.frame
}

// BeginStep starts a fixed step with the events that frames have seen and no
// step has, and returns its State, which is the same pointer every time.
//
// Each press is [State.Pressed] in exactly one step: a second press of one
// button or one action, and whatever followed it, waits for the next.
func (q *Queue) BeginStep() *State {
	n := q.stepLength()
	q.step.advance(q.backlog[:n], &q.actions)
	q.dropBacklog(n)
	if q.step.padNames = &q.padNames; len(q.backlog) == 0 {
		q.step.cursor = q.frame.cursor
	}
	return &q.step
}

// SkipSteps forgets the events that wait for a fixed step, keeping only what
// is held and where the cursor is. Call it in each frame while steps are
// paused, so that a click on a menu does not fire when they resume.
func (q *Queue) SkipSteps() {
	q.skip(len(q.backlog))
	q.BeginStep()
}

func (q *Queue) push(e Event) {
	e.Cursor = q.fed.cursor
	q.fed.follow(e)
	e.Modifiers = modifiersOf(&q.fed.held[0])
	q.pending = append(q.pending, fedEvent{Event: e})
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

// stepLength counts the events of the backlog before the first that presses a
// button or an action again.
func (q *Queue) stepLength() int {
	if len(q.backlog) < 2 {
		return len(q.backlog)
	}
	var pressed deviceSets
	now := q.step.devices
	q.ahead.begin(&q.actions, &now.held)
	for i, e := range q.backlog {
		if e.Kind != Press && e.Kind != Release {
			continue
		}
		now.follow(e)
		if again := q.ahead.follow(&now.held); again || e.Kind == Press && pressed[e.Pad].has(e.Button) {
			return i
		}
		if e.Kind == Press {
			pressed[e.Pad].add(e.Button)
		}
	}
	return len(q.backlog)
}

func finite(v math32.Vector2) bool {
	return math.Abs(float64(v.X)) <= math.MaxFloat32 && math.Abs(float64(v.Y)) <= math.MaxFloat32
}
