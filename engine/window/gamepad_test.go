//go:build cgo

package window

import (
	"testing"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

// bench stands in for GLFW's readings, which need real gamepads.
type bench struct {
	queue     input.Queue
	pads      gamepads
	readings  [input.MaxPads]padReading
	unfocused bool
}

func (b *bench) frame() *input.State {
	b.pads.feed(&b.queue, &b.readings, !b.unfocused, func(int) string { return "Brand" })
	return b.queue.BeginFrame()
}

func TestReadingsBecomeTheStandardGamepad(t *testing.T) {
	var b bench
	r := &b.readings[15]
	r.present = true
	assert.Equal(t, []input.Event{{Kind: input.Connect, Pad: 16}}, b.frame().Events(), "triggers that read 0 have not reported")

	r.buttons[glfw.ButtonCross] = true
	r.axes = [...]float32{glfw.AxisLeftY: -1, glfw.AxisRightX: -1, glfw.AxisLeftTrigger: -1, glfw.AxisRightTrigger: 1}
	pad := b.frame().Pad(16)
	assert.Equal(t, "Brand", pad.Name())
	assert.True(t, pad.Pressed(input.PadSouth))
	assert.Equal(t, math32.Vec2(0, 1), pad.Stick(input.PadLeftStick), "GLFW's Y is down")
	assert.Equal(t, math32.Vec2(-1, 0), pad.Stick(input.PadRightStick))
	assert.Equal(t, []float32{0, 1}, []float32{pad.Value(input.PadLeftTrigger), pad.Value(input.PadRightTrigger)})
	assert.Empty(t, b.frame().Events(), "nothing changed")
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 10 {
			b.frame()
		}
	}))

	r.axes[glfw.AxisLeftTrigger] = 0
	assert.InDelta(t, 0.45/0.95, b.frame().Value(input.PadLeftTrigger), 1e-6)

	r.present = false
	pad = b.frame().Pad(16)
	assert.True(t, pad.Released(input.PadSouth))
	assert.False(t, pad.Connected())
}

func TestAWindowWithoutFocusOnlyPlugsGamepadsIn(t *testing.T) {
	b := bench{unfocused: true}
	b.readings[0].present, b.readings[0].buttons[glfw.ButtonStart] = true, true
	b.queue.SetPadButton(2, input.PadSouth, 1)
	s := b.frame()
	assert.True(t, s.Pad(1).Connected())
	assert.False(t, s.Held(input.PadStart))
	assert.True(t, s.Pad(2).Connected(), "one that the program feeds is left alone")
}
