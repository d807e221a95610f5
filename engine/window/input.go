//go:build cgo

package window

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
)

// watchInput feeds the queue. GLFW releases every held button when the window
// loses focus, so none sticks.
func (w *window) watchInput() {
	w.handle.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		if key != glfw.KeyUnknown {
			w.feed(keys[key], action)
		}
	})
	w.handle.SetMouseButtonCallback(func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		w.feed(mouseButtons[button], action)
	})
	w.handle.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.moveCursor(x, y) })
	w.handle.SetScrollCallback(func(_ *glfw.Window, x, y float64) {
		w.queue.Scroll(math32.Vec2(float32(x), float32(y)))
	})
}

func (w *window) feed(b input.Button, action glfw.Action) {
	if action == glfw.Release {
		w.queue.Release(b)
	} else {
		w.queue.Press(b)
	}
}

func (w *window) moveCursor(x, y float64) {
	if w.points.width > 0 && w.points.height > 0 {
		x *= float64(w.pixels.width) / float64(w.points.width)
		y *= float64(w.pixels.height) / float64(w.points.height)
	}
	w.queue.MoveTo(math32.Vec2(float32(x), float32(y)))
}
