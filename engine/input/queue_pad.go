package input

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// A trigger or direction comes up earlier in its travel than it goes down, so that
// one held near the threshold does not chatter.
const (
	pressAt   = 0.5
	releaseAt = 0.35
)

// DeadZones are the shares of full travel that count as rest, from 0 to 0.9.
// What is left is stretched to run from 0 to 1.
type DeadZones struct {
	Stick   opt.Value[float32] // a radius, so that direction is kept; unset is 0.2
	Trigger opt.Value[float32] // unset is 0.05
}

// SetDeadZones changes the dead zones of every gamepad, for what is fed in from now on.
func (q *Queue) SetDeadZones(z DeadZones) { q.deadZones = z }

// Connect plugs in a gamepad, unless it is in already. Feeding a gamepad that is
// not connected connects it too. A number out of range is ignored, here and below.
func (q *Queue) Connect(pad int, name string) {
	if validPad(pad) && !q.fed.connected[pad] {
		q.padNames[pad] = name
		q.push(Event{Kind: Connect, Pad: pad})
	}
}

// Disconnect releases all that a gamepad holds, and unplugs it.
func (q *Queue) Disconnect(pad int) {
	if validPad(pad) && q.fed.connected[pad] {
		q.releaseDevice(pad)
		q.push(Event{Kind: Disconnect, Pad: pad})
	}
}

// SetPadButton says how far a gamepad's button, trigger or direction is down, from 0 to 1,
// before any dead zone. Only a change makes an event.
func (q *Queue) SetPadButton(pad int, b Button, value float32) {
	if !validPad(pad) || b.Device() != Gamepad || !finite(math32.Vec2(value, 0)) {
		return
	}
	q.Connect(pad, "Gamepad")
	switch {
	case b == PadLeftTrigger || b == PadRightTrigger:
		value = pastDeadZone(value, q.deadZones.Trigger.Or(0.05))
	case b.analog():
		value = pastDeadZone(value, q.stickZone())
	}
	q.depress(pad, b, value)
}

// SetStick says where PadLeftStick or PadRightStick points, with Y up and each
// coordinate from -1 to 1, before the dead zone.
func (q *Queue) SetStick(pad int, stick Button, v math32.Vector2) {
	left, ok := directionsOf(stick)
	if !ok || !validPad(pad) || !finite(v) {
		return
	}
	q.Connect(pad, "Gamepad")
	v = math32.Vec2(min(max(v.X, -1), 1), min(max(v.Y, -1), 1))
	if length := v.Length(); length > 0 {
		past := pastDeadZone(length, q.stickZone())
		v = math32.Vec2(v.X/length*past, v.Y/length*past)
	}
	ways := [...]float32{-v.X, v.X, -v.Y, v.Y}
	for _, rising := range [...]bool{false, true} { // so that opposites are never down together
		for i, value := range ways {
			if (value > 0) == rising {
				q.depress(pad, left+Button(i), max(value, 0))
			}
		}
	}
}

func (q *Queue) stickZone() float32 { return q.deadZones.Stick.Or(0.2) }

func pastDeadZone(value, zone float32) float32 {
	if !(zone > 0) {
		zone = 0
	}
	zone = min(zone, 0.9)
	return min(max(value-zone, 0)/(1-zone), 1)
}

// depress puts a Tilt between its button's Press and Release, so that taking
// the press hides it.
func (q *Queue) depress(pad int, b Button, value float32) {
	held := q.fed.held[pad].has(b)
	if !held && value >= pressAt {
		q.push(Event{Kind: Press, Pad: pad, Button: b})
	}
	if b.analog() && *q.fed.tiltOf(pad, b) != value {
		q.push(Event{Kind: Tilt, Pad: pad, Button: b, Value: value})
	}
	if held && value < releaseAt {
		q.push(Event{Kind: Release, Pad: pad, Button: b})
	}
}

func (q *Queue) releaseDevice(pad int) {
	for b := Button(1); b < buttonCount; b++ {
		q.depress(pad, b, 0)
	}
}
