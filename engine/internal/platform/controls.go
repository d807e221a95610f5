package platform

import "github.com/ingot3d/ingot/engine/input"

// Settings are what a game can change of its window while it runs.
type Settings struct {
	Title      string
	Fullscreen bool
	Exclusive  bool
	Monitor    int
	VSync      bool
	Cursor     input.CursorMode

	RenderScale, LODError float32
}

// The range of Settings.RenderScale.
const (
	MinRenderScale = 0.1
	MaxRenderScale = 2
)

// Desk is a window with its settings, or headless, a stand-in for one.
type Desk struct {
	Window Window // nil if headless
	Settings

	Scale     float32 // if headless
	Clipboard string  // if headless
}

// Apply makes s the settings. The renderer reads VSync, RenderScale and LODError for each frame.
func (d *Desk) Apply(s Settings) {
	if w := d.Window; w != nil {
		if s.Title != d.Title {
			w.SetTitle(s.Title)
		}
		_ = w.SetMode(ModeOf(s.Fullscreen, s.Exclusive), s.Monitor) // fails only for what Options.Check refuses
		w.SetCursor(s.Cursor)
	}
	d.Settings = s
}

// Controls is the underlying type of script.Window. Its field is unexported, so
// that only code which can import this package gets at the Desk.
type Controls struct{ desk Desk }

// Desk returns the contents, for reading and writing.
func (c *Controls) Desk() *Desk { return &c.desk }
