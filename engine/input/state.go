package input

import "github.com/ingot3d/ingot/math32"

// State is the input of one frame or one fixed step. It changes only when its
// [Queue] begins the next, so every reader in between sees the same.
// The zero State has nothing held and no events.
type State struct {
	held, pressed, released buttonSet
	cursor, motion, wheel   math32.Vector2
	events                  []Event
}

// Held reports whether b is down, or was pressed in this frame or step: a tap
// shorter than a frame is held for one.
func (s *State) Held(b Button) bool { return s.held.has(b) || s.pressed.has(b) }

// Pressed reports whether b went down in this frame or step. A key's repeats
// do not count.
func (s *State) Pressed(b Button) bool { return s.pressed.has(b) }

// Released reports whether b came up in this frame or step.
func (s *State) Released(b Button) bool { return s.released.has(b) }

// Axis returns -1 while negative is held, 1 while positive is held, and 0 for
// both or neither.
func (s *State) Axis(negative, positive Button) float32 {
	var v float32
	if s.Held(negative) {
		v--
	}
	if s.Held(positive) {
		v++
	}
	return v
}

// Cursor returns the cursor's position in pixels of the drawn image, from its
// top left corner, at any display scale. During a drag it may lie outside.
func (s *State) Cursor() math32.Vector2 { return s.cursor }

// Motion returns how far the cursor moved in this frame or step, in pixels.
func (s *State) Motion() math32.Vector2 { return s.motion }

// Wheel returns how far the wheel turned in this frame or step, in notches,
// of which a touchpad gives fractions. Y is positive for scrolling up and X
// for scrolling left.
func (s *State) Wheel() math32.Vector2 { return s.wheel }

// Events returns the events of this frame or step, oldest first. The slice is
// reused by the next.
func (s *State) Events() []Event { return s.events }

// advance replaces the events with the given ones and applies them.
func (s *State) advance(events []Event) {
	s.pressed, s.released = buttonSet{}, buttonSet{}
	s.motion, s.wheel = math32.Vector2{}, math32.Vector2{}
	s.events = append(s.events[:0], events...)
	for _, e := range events {
		s.follow(e)
		switch e.Kind {
		case Press:
			s.pressed.add(e.Button)
		case Release:
			s.released.add(e.Button)
		case Move:
			s.motion = s.motion.Add(e.Delta)
		case Scroll:
			s.wheel = s.wheel.Add(e.Delta)
		}
	}
}

// follow applies the lasting effect of e without reporting that it happened.
func (s *State) follow(e Event) {
	s.cursor = e.Cursor
	switch e.Kind {
	case Press:
		s.held.add(e.Button)
	case Release:
		s.held.remove(e.Button)
	}
}

type buttonSet [(buttonCount + 63) / 64]uint64

func (s *buttonSet) has(b Button) bool { return b < buttonCount && s[b/64]&(1<<(b%64)) != 0 }
func (s *buttonSet) add(b Button)      { s[b/64] |= 1 << (b % 64) }
func (s *buttonSet) remove(b Button)   { s[b/64] &^= 1 << (b % 64) }
