package engine

import (
	"cmp"
	"math"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/internal/suit"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/render"
)

// menus is the engine's UI, which is nothing until it is asked for.
type menus struct {
	root    *ui.Root
	noInput *input.Queue // always empty
	working bool         // the root may be calling the game

	reloaded uint64          // the library's count, when the root last asked about its images
	standIn  *asset.Image    // nil until it is needed
	warned   map[string]bool // of images that it stands in for, by name
}

// UI returns the screens that are drawn over everything else, and that take their
// input before the game does. They outlive scenes, and work while one is paused.
// Their callbacks run at the start of a frame, and may do all that a script may.
//
// While editing or simulating they are neither shown nor worked.
func (e *Engine) UI() *ui.Root {
	if m := &e.menus; m.root == nil {
		w := e.Window()
		m.root = ui.New(ui.Options{Clipboard: w.Clipboard, SetClipboard: w.SetClipboard, ButtonLabel: w.ButtonLabel, Image: e.menuImage})
		m.noInput = new(input.Queue)
		m.root.Update(m.noInput, e.uiTick(0))
		m.root.Layer().SetOptions(render.LayerOptions{Order: math.MaxInt, Screen: true})
		if e.session != nil {
			e.session.restoreUI = m.root.Checkpoint()
		}
	}
	return e.menus.root
}

// menuImage has menus follow the textures whose images they were given.
func (e *Engine) menuImage(image *asset.Image) *asset.Image {
	if image = e.assets.CurrentImage(image); suit.Sprites(image) {
		return image
	}
	m := &e.menus
	if m.standIn == nil {
		m.standIn, m.warned = e.assets.Host().StandInImage(), map[string]bool{}
	}
	if !m.warned[image.Name] {
		m.warned[image.Name] = true
		e.options.logger().Warn("a menu's Image cannot be drawn: " + cmp.Or(image.Name, "it") + " " + suit.ImageAdvice)
	}
	return m.standIn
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
	if m := &e.menus; e.showsUI() {
		if m.reloaded != e.assets.Reloaded() {
			m.reloaded = e.assets.Reloaded()
			m.root.Refresh()
		}
		if l := m.root.Layer(); l.Len() > 0 {
			return l
		}
	}
	return nil
}
