package script

import (
	"cmp"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/internal/platform"
	"github.com/ingot3d/ingot/math32"
)

// Window is the game's window, as far as it can change while the game runs. The
// engine makes it, and it may be kept. Headless it is a stand-in that remembers
// what it is told. Stop undoes what was set during Play, but for the clipboard.
type Window platform.Controls

func (w *Window) desk() *platform.Desk { return (*platform.Controls)(w).Desk() }

// Headless reports whether this is the stand-in, as in a test, a server or a run with -headless.
func (w *Window) Headless() bool { return w.desk().Window == nil }

// Title returns the text of the title bar.
func (w *Window) Title() string { return w.desk().Title }

// SetTitle changes the text of the title bar.
func (w *Window) SetTitle(title string) {
	s := w.desk().Settings
	s.Title = title
	w.desk().Apply(s)
}

// Fullscreen reports whether the window was last told to fill its monitor.
func (w *Window) Fullscreen() bool { return w.desk().Fullscreen }

// SetFullscreen fills the monitor, or goes back to the earlier size and place.
// The picture's size follows in a few frames.
func (w *Window) SetFullscreen(on bool) {
	s := w.desk().Settings
	s.Fullscreen = on
	w.desk().Apply(s)
}

// Exclusive reports what SetExclusive or the engine's options last set, fullscreen or not.
func (w *Window) Exclusive() bool { return w.desk().Exclusive }

// SetExclusive says whether being fullscreen switches the monitor to the resolution
// nearest the size in the engine's options. Otherwise it keeps the desktop's.
func (w *Window) SetExclusive(on bool) {
	s := w.desk().Settings
	s.Exclusive = on
	w.desk().Apply(s)
}

// Monitors returns the names of those that are connected, the primary first. Headless there is one.
func (w *Window) Monitors() []string {
	if d := w.desk(); d.Window != nil {
		return d.Window.Monitors()
	}
	return []string{"Headless"}
}

// Monitor returns the index that SetMonitor or the engine's options last set.
// A saved one may be past the end of [Window.Monitors].
func (w *Window) Monitor() int { return w.desk().Monitor }

// SetMonitor moves the window to one of [Window.Monitors]. The primary stands in
// for one that is not connected, and a negative index counts as 0.
func (w *Window) SetMonitor(index int) {
	s := w.desk().Settings
	s.Monitor = max(index, 0)
	w.desk().Apply(s)
}

// VSync reports whether frames wait for the display.
func (w *Window) VSync() bool { return w.desk().VSync }

// SetVSync says whether frames wait for the display. Some systems make them wait regardless.
func (w *Window) SetVSync(on bool) { w.desk().VSync = on }

// RenderScale returns what SetRenderScale or the engine's options last set.
func (w *Window) RenderScale() float32 { return w.desk().RenderScale }

// SetRenderScale draws the picture's 3D at that share of its width and height, which is kept within 0.1 to 2.
// Sprites, text and menus stay sharp, and sizes and picking stay in pixels of the picture. 0, or no finite number, means 1.
func (w *Window) SetRenderScale(scale float32) {
	w.desk().RenderScale = math32.Clamp(orOne(scale), platform.MinRenderScale, platform.MaxRenderScale)
}

// LODError returns what SetLODError or the engine's options last set.
func (w *Window) LODError() float32 { return w.desk().LODError }

// SetLODError says by how many pixels a mesh's level of detail may stray from the finest.
// More is faster, and below 0 keeps the finest. 0, or no finite number, means 1.
func (w *Window) SetLODError(pixels float32) { w.desk().LODError = orOne(pixels) }

func orOne(x float32) float32 {
	if x == 0 || !math32.IsFinite(x) {
		return 1
	}
	return x
}

// CursorMode returns the mode that SetCursorMode last set.
func (w *Window) CursorMode() input.CursorMode { return w.desk().Cursor }

// SetCursorMode hides, captures or frees the cursor, from the next frame. Neither
// change makes any motion, and a freed cursor is where it was when captured.
func (w *Window) SetCursorMode(mode input.CursorMode) {
	if mode > input.CursorCaptured {
		panic("script: SetCursorMode needs CursorNormal, CursorHidden or CursorCaptured")
	}
	s := w.desk().Settings
	s.Cursor = mode
	w.desk().Apply(s)
}

// Scale returns the display's scale, such as 1 or 2: how many pixels to draw for
// each one of a layout. It changes when the window moves to another monitor.
func (w *Window) Scale() float32 {
	if d := w.desk(); d.Window != nil {
		return d.Window.Scale()
	}
	return w.desk().Scale
}

// Focused reports whether the window has the keyboard. Without it, nothing is
// held and gamepads are at rest. Headless it is always true.
func (w *Window) Focused() bool { return w.desk().Window == nil || w.desk().Window.Focused() }

// Clipboard returns the text on the system's clipboard, or "" if there is none.
func (w *Window) Clipboard() string {
	if d := w.desk(); d.Window != nil {
		return d.Window.Clipboard()
	}
	return w.desk().Clipboard
}

// SetClipboard puts text on the system's clipboard.
func (w *Window) SetClipboard(text string) {
	if d := w.desk(); d.Window != nil {
		d.Window.SetClipboard(text)
	} else {
		d.Clipboard = text
	}
}

// ButtonLabel is [input.Button.Label], with what a key types in the user's own
// layout: on a French keyboard, KeyW is "Z".
func (w *Window) ButtonLabel(b input.Button) string {
	if d := w.desk(); d.Window != nil {
		return cmp.Or(d.Window.KeyLabel(b), b.Label())
	}
	return b.Label()
}
