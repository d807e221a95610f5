package input

import (
	"iter"

	"github.com/ingot3d/ingot/math32"
)

// MaxPads is the highest number of a gamepad. They are numbered from 1, and each
// keeps its number until it is unplugged.
const MaxPads = 16

// Pad is one gamepad's part of a [State], whose methods say what these do.
// One that is not connected has nothing held.
type Pad struct {
	state  *State // nil if the number is out of range
	number int
}

// Pad returns the gamepad of that number.
func (s *State) Pad(number int) Pad {
	if !validPad(number) {
		return Pad{}
	}
	return Pad{s.own(), number}
}

// Pads yields the connected gamepads with their numbers, in order.
func (s *State) Pads() iter.Seq2[int, Pad] {
	return func(yield func(int, Pad) bool) {
		for number, connected := range s.connected {
			if connected && !yield(number, Pad{s, number}) {
				return
			}
		}
	}
}

// Connected reports whether the gamepad is plugged in.
func (p Pad) Connected() bool { return p.state != nil && p.state.connected[p.number] }

// Name returns what the gamepad calls itself, or "" if it is not connected.
func (p Pad) Name() string {
	if !p.Connected() {
		return ""
	}
	return p.state.padNames[p.number]
}

// Held is [State.Held] for this gamepad.
func (p Pad) Held(b Button) bool { return p.has(b) && p.state.heldOn(p.number, b) }

// Pressed is [State.Pressed] for this gamepad.
func (p Pad) Pressed(b Button) bool { return p.has(b) && p.state.pressed.has(p.number, b) }

// Released is [State.Released] for this gamepad.
func (p Pad) Released(b Button) bool { return p.has(b) && p.state.released.has(p.number, b) }

// Value is [State.Value] for this gamepad.
func (p Pad) Value(b Button) float32 {
	if !p.has(b) {
		return 0
	}
	return p.state.valueOn(p.number, b)
}

// Stick returns where PadLeftStick or PadRightStick points, with Y up and a length of 0 to 1.
func (p Pad) Stick(stick Button) math32.Vector2 {
	left, ok := directionsOf(stick)
	if !ok {
		return math32.Vector2{}
	}
	return limit(math32.Vec2(p.Value(left+1)-p.Value(left), p.Value(left+3)-p.Value(left+2)))
}

func (p Pad) has(b Button) bool { return p.state != nil && b.Device() == Gamepad }

func validPad(number int) bool { return number >= 1 && number <= MaxPads }

// directionsOf returns the first of a stick's four: left, right, down and up.
func directionsOf(stick Button) (Button, bool) {
	if stick == PadLeftStick {
		return PadLeftStickLeft, true
	}
	return PadRightStickLeft, stick == PadRightStick
}

// limit shortens v to a length of 1 if it is longer.
func limit(v math32.Vector2) math32.Vector2 {
	if length := v.Length(); length > 1 {
		return math32.Vec2(v.X/length, v.Y/length)
	}
	return v
}
