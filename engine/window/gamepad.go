//go:build cgo

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

// padReading is a gamepad in GLFW's standard mapping.
type padReading struct {
	present bool
	buttons [glfw.ButtonLast + 1]bool
	axes    [glfw.AxisLast + 1]float32 // -1 to 1, with Y down, and triggers at rest at -1
}

var padButtons = [glfw.ButtonLast + 1]input.Button{
	glfw.ButtonA: input.PadSouth, glfw.ButtonB: input.PadEast, glfw.ButtonX: input.PadWest, glfw.ButtonY: input.PadNorth,
	glfw.ButtonLeftBumper: input.PadLeftShoulder, glfw.ButtonRightBumper: input.PadRightShoulder,
	glfw.ButtonBack: input.PadBack, glfw.ButtonStart: input.PadStart, glfw.ButtonGuide: input.PadGuide,
	glfw.ButtonLeftThumb: input.PadLeftStick, glfw.ButtonRightThumb: input.PadRightStick,
	glfw.ButtonDpadUp: input.PadUp, glfw.ButtonDpadRight: input.PadRight,
	glfw.ButtonDpadDown: input.PadDown, glfw.ButtonDpadLeft: input.PadLeft,
}

// gamepads turns readings, of which GLFW gives no events, into changes.
type gamepads [input.MaxPads]struct {
	present bool
	// A trigger that the pad lacks, or has not yet reported, reads 0, which is half way.
	reported [2]bool
}

// feed leaves alone the gamepads that it never connected, which a program may be feeding.
func (g *gamepads) feed(q *input.Queue, readings *[input.MaxPads]padReading, focused bool, name func(index int) string) {
	for i := range readings {
		r, pad, number := &readings[i], &g[i], i+1
		if r.present && !pad.present {
			q.Connect(number, name(i))
		} else if pad.present && !r.present {
			q.Disconnect(number)
			clear(pad.reported[:])
		}
		if pad.present = r.present; !r.present || !focused {
			continue
		}
		for n, b := range padButtons {
			if r.buttons[n] {
				q.SetPadButton(number, b, 1)
			} else {
				q.SetPadButton(number, b, 0)
			}
		}
		q.SetStick(number, input.PadLeftStick, math32.Vec2(r.axes[glfw.AxisLeftX], -r.axes[glfw.AxisLeftY]))
		q.SetStick(number, input.PadRightStick, math32.Vec2(r.axes[glfw.AxisRightX], -r.axes[glfw.AxisRightY]))
		for n, value := range r.axes[glfw.AxisLeftTrigger:] {
			if pad.reported[n] = pad.reported[n] || value != 0; pad.reported[n] {
				q.SetPadButton(number, input.PadLeftTrigger+input.Button(n), (value+1)/2)
			}
		}
	}
}
