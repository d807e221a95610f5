package engine

import (
	"math"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/render"
)

// menus is the engine's UI, which is nothing until it is asked for.
type menus struct {
	root    *ui.Root
	noInput *input.Queue // always empty
	working bool         // the root may be calling the game
}

// UI returns the screens that are drawn over everything else, and that take their
// input before the game does. They outlive scenes, and work while one is paused.
// Their callbacks run at the start of a frame, and may do all that a script may.
//
// While editing or simulating they are neither shown nor worked.
func (e *Engine) UI() *ui.Root {
	if m := &e.menus; m.root == nil {
		w := e.Window()
		m.root = ui.New(ui.Options{Clipboard: w.Clipboard, SetClipboard: w.SetClipboard, ButtonLabel: w.ButtonLabel})
		m.noInput = new(input.Queue)
		m.root.Update(m.noInput, e.uiTick(0))
		m.root.Layer().SetOptions(render.LayerOptions{Order: math.MaxInt, Screen: true})
		if e.session != nil {
			e.session.restoreUI = m.root.Checkpoint()
		}
	}
	return e.menus.root
}

func (e *Engine) uiTick(seconds float64) ui.Tick {
	w := e.Window()
	return ui.Tick{
		Width: e.display.width, Height: e.display.height, Scale: w.Scale(),
		Elapsed: float32(seconds), NoCursor: w.CursorMode() == input.CursorCaptured,
	}
}

// updateUI gives the UI its input if the game runs, and otherwise only the picture's size.
func (e *Engine) updateUI(running bool, seconds float64) {
	switch m := &e.menus; {
	case m.root == nil:
	case running:
		m.working = true
		defer func() { m.working = false }()
		m.root.Update(&e.input, e.uiTick(seconds))
	case e.showsUI():
		m.root.Update(m.noInput, e.uiTick(0))
	}
}

func (e *Engine) showsUI() bool { return e.menus.root != nil && e.Host().State().mode() == plugin.Play }

// uiLayer returns nil if there is nothing to draw.
func (e *Engine) uiLayer() *render.Layer {
	if e.showsUI() {
		if l := e.menus.root.Layer(); l.Len() > 0 {
			return l
		}
	}
	return nil
}
