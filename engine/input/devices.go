package input

import "github.com/ingot3d/ingot/math32"

// devices is the lasting effect of a run of events. Index 0 is the keyboard and
// the mouse, and the rest are gamepads.
type devices struct {
	held      deviceSets
	tilt      [1 + MaxPads][analogCount]float32
	connected [1 + MaxPads]bool
	cursor    math32.Vector2
}

func (d *devices) follow(e Event) {
	d.cursor = e.Cursor
	switch e.Kind {
	case Press:
		d.held[e.Pad].add(e.Button)
	case Release:
		d.held[e.Pad].remove(e.Button)
	case Tilt:
		*d.tiltOf(e.Pad, e.Button) = e.Value
	case Connect, Disconnect:
		d.connected[e.Pad] = e.Kind == Connect
	}
}

func (d *devices) tiltOf(pad int, b Button) *float32 { return &d.tilt[pad][b-PadLeftTrigger] }

// anyPad stands for every gamepad where a number is asked for.
const anyPad = 0

// span returns the indices of the devices that can have b, for one pad or anyPad.
func span(pad int, b Button) (first, end int) {
	switch {
	case b.Device() != Gamepad:
		return 0, 1
	case pad == anyPad:
		return 1, 1 + MaxPads
	}
	return pad, pad + 1
}

type deviceSets [1 + MaxPads]buttonSet

func (s *deviceSets) has(pad int, b Button) bool {
	for i, end := span(pad, b); i < end; i++ {
		if s[i].has(b) {
			return true
		}
	}
	return false
}

type buttonSet [(buttonCount + 63) / 64]uint64

func (s *buttonSet) has(b Button) bool { return b < buttonCount && s[b/64]&(1<<(b%64)) != 0 }
func (s *buttonSet) add(b Button)      { s[b/64] |= 1 << (b % 64) }
func (s *buttonSet) remove(b Button)   { s[b/64] &^= 1 << (b % 64) }
