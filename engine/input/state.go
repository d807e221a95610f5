package input

import "github.com/ingot3d/ingot/math32"

// State is the input of one frame or one fixed step. It changes only when its
// [Queue] begins the next, so every reader in between sees the same. It answers
// for all gamepads together; [State.Pad] gives one alone.
// The zero State has nothing held and no events.
type State struct {
	devices
	pressed, released deviceSets
	motion, wheel     math32.Vector2
	events            []Event
	text              []rune
	padNames          *[1 + MaxPads]string
	actions           actionStates
	raw               func() // see NewRemote
}

// Held reports whether b is down, or was pressed in this frame or step: a tap
// shorter than a frame is held for one.
func (s *State) Held(b Button) bool { return s.own().heldOn(anyPad, b) }

// Pressed reports whether b went down in this frame or step. A key's repeats
// do not count.
func (s *State) Pressed(b Button) bool { return s.own().pressed.has(anyPad, b) }

// Released reports whether b came up in this frame or step.
func (s *State) Released(b Button) bool { return s.own().released.has(anyPad, b) }

// Value returns how far b is down: 0 or 1 for a plain button, 0 to 1 for a trigger
// or a stick's direction, and notches or pixels for the wheel's or the mouse's.
func (s *State) Value(b Button) float32 { return s.own().valueOn(anyPad, b) }

// Axis returns the Value of positive less that of negative: for keys, -1, 1, or
// 0 for both or neither.
func (s *State) Axis(negative, positive Button) float32 { return s.Value(positive) - s.Value(negative) }

// Cursor returns the cursor's position in pixels of the drawn image, from its
// top left corner, at any display scale. During a drag it may lie outside, and
// while it is captured it stands still.
func (s *State) Cursor() math32.Vector2 { return s.own().cursor }

// Motion returns how far the mouse moved in this frame or step: in pixels, or
// while the cursor is captured, in the mouse's own counts. Y is positive downwards.
func (s *State) Motion() math32.Vector2 { return s.own().motion }

// Wheel returns how far the wheel turned in this frame or step, in notches,
// of which a touchpad gives fractions. Y is positive for scrolling up and X
// for scrolling left.
func (s *State) Wheel() math32.Vector2 { return s.own().wheel }

// Text returns the characters typed in this frame or step. The slice is reused
// by the next. An editor of text needs their order among keys, which is in Events.
func (s *State) Text() []rune { return s.text }

// Events returns the events of this frame or step, oldest first. The slice is
// reused by the next.
func (s *State) Events() []Event { return s.events }

func (s *State) heldOn(pad int, b Button) bool { return s.held.has(pad, b) || s.pressed.has(pad, b) }

func (s *State) valueOn(pad int, b Button) float32 {
	var v float32
	switch {
	case b.relative():
		return travel(b, s.wheel, s.motion)
	case b.analog():
		for i, end := span(pad, b); i < end; i++ {
			v = max(v, *s.tiltOf(i, b))
		}
		if v == 0 && s.heldOn(pad, b) {
			v = 1 // a tap within the frame
		}
	case s.heldOn(pad, b):
		v = 1
	}
	return v
}

// travel returns how far the wheel or the mouse went in the direction that b is.
func travel(b Button, wheel, motion math32.Vector2) float32 {
	ways := [...]float32{wheel.X, -wheel.X, -wheel.Y, wheel.Y, -motion.X, motion.X, motion.Y, -motion.Y}
	return max(0, ways[b-WheelLeft])
}

// advance replaces the events with the given ones and applies them.
func (s *State) advance(events []Event, actions *Actions) {
	s.pressed, s.released = deviceSets{}, deviceSets{}
	s.motion, s.wheel = math32.Vector2{}, math32.Vector2{}
	s.events, s.text = append(s.events[:0], events...), s.text[:0]
	s.actions.begin(actions, &s.held)
	for _, e := range events {
		s.follow(e)
		switch e.Kind {
		case Press:
			s.pressed[e.Pad].add(e.Button)
			s.actions.follow(&s.held)
		case Release:
			s.released[e.Pad].add(e.Button)
			s.actions.follow(&s.held)
		case Move:
			s.motion = s.motion.Add(e.Delta)
		case Scroll:
			s.wheel = s.wheel.Add(e.Delta)
		case Text:
			s.text = append(s.text, e.Rune)
		}
	}
	for b := WheelLeft; b <= MotionUp; b++ {
		if travel(b, s.wheel, s.motion) > 0 {
			s.pressed[0].add(b)
			s.released[0].add(b)
		}
	}
	s.actions.finish(s)
}
