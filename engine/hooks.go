package engine

import (
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/internal/backstage"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// Hooks let a program that hosts a game, such as a tool or a debug console, stand
// between it and the window. Any may be nil. Stop leaves them as they are.
type Hooks struct {
	// Close is called when the user asks to close the window, and refuses by returning false.
	Close func() bool
	// Input is called when the window has been polled, before the UI or the game sees
	// anything. It takes what it wants with [input.Queue.Offer], where the cursor is in
	// pixels of the window, whatever the viewport. The frame has not begun, so it may
	// do all that is done between frames, such as Play, Stop and SetScene.
	Input func(*input.Queue)

	// Camera and Camera2D are given the scene's cameras, and return those that frames
	// are drawn through, and that Pick, PickSprite and CursorWorld use.
	Camera   func(render.Camera) render.Camera
	Camera2D func(render.Camera2D) render.Camera2D
	// Draw may amend each frame or screenshot just before it is rendered. It may append
	// to Lines and Layers, and must not keep the frame or change the scene.
	Draw func(*render.Frame)
}

// SetHooks replaces all of the hooks.
func (h *Host) SetHooks(hooks Hooks) { h.engine.display.hooks = hooks }

// askHost runs the hooks that come before a frame.
func (e *Engine) askHost(closing bool) {
	d := &e.display
	e.asking = true
	defer func() {
		corner := d.shown().Min
		backstage.SetOrigin(&e.input, math32.Vec2(float32(corner.X), float32(corner.Y)))
		e.asking = false
	}()
	if closing && (d.hooks.Close == nil || d.hooks.Close()) {
		e.Quit()
	}
	if d.hooks.Input != nil && !e.closed {
		backstage.SetOrigin(&e.input, math32.Vector2{})
		d.hooks.Input(&e.input)
	}
}

func (d *display) camera(c render.Camera) render.Camera {
	if d.hooks.Camera != nil {
		return d.hooks.Camera(c)
	}
	return c
}

// amend gives the hook lines of its own, and keeps the room that it needed for the next frame.
func (d *display) amend(f *render.Frame) {
	if d.hooks.Draw == nil {
		return
	}
	d.lines = append(d.lines[:0], f.Lines...)
	f.Lines = d.lines
	d.hooks.Draw(f)
	if len(f.Lines) > cap(d.lines) {
		d.lines = make(render.Lines, 0, 2*len(f.Lines))
	}
	if len(f.Layers) > cap(d.drawn) {
		d.drawn = make([]*render.Layer, 0, 2*len(f.Layers))
	}
}
