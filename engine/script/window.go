package script

import (
	"cmp"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/internal/platform"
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
func (w *Window) Fullscreen() bool { return w.desk().Mode != platform.Windowed }

// SetFullscreen fills the monitor, in the mode that last did or else borderless,
// or goes back to the earlier size and place. The picture's size follows in a few frames.
func (w *Window) SetFullscreen(on bool) {
	s := w.desk().Settings
	if s.Mode = platform.Windowed; on {
		s.Mode = cmp.Or(w.desk().Fullscreen, platform.Borderless)
	}
	w.desk().Apply(s)
}

// VSync reports whether frames wait for the display.
func (w *Window) VSync() bool { return w.desk().VSync }

// SetVSync says whether frames wait for the display. Some systems make them wait regardless.
func (w *Window) SetVSync(on bool) { w.desk().VSync = on }

// Cursor returns the mode that SetCursor last set.
func (w *Window) Cursor() input.CursorMode { return w.desk().Cursor }

// SetCursor hides, captures or frees the cursor, from the next frame. Neither
// change makes any motion, and a freed cursor is where it was when captured.
func (w *Window) SetCursor(mode input.CursorMode) {
	if mode > input.CursorCaptured {
		panic("script: SetCursor needs CursorNormal, CursorHidden or CursorCaptured")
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
