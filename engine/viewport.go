package engine

import (
	"cmp"
	"image"
)

// SetViewport confines the scene, the layers and the UI to a rectangle of the window, in
// pixels, which the game then takes for the window: Size is the rectangle's, and the cursor
// and picking count from its corner. What is fed to [Engine.Input] stays in pixels of the
// window. The zero rectangle means all of it, and an empty one draws nothing.
func (h *Host) SetViewport(r image.Rectangle) {
	e := h.engine
	e.display.viewport = r
	e.display.fit()
}

// Viewport returns the part of the window that the picture fills.
func (h *Host) Viewport() image.Rectangle { return h.engine.display.shown() }

// WindowSize is [Engine.Size] for the whole window, whatever the viewport.
func (h *Host) WindowSize() (width, height int) {
	return h.engine.display.whole.X, h.engine.display.whole.Y
}

func (d *display) shown() image.Rectangle {
	whole := image.Rectangle{Max: d.whole}
	return cmp.Or(d.viewport, whole).Intersect(whole)
}

func (d *display) fit() {
	size := d.shown().Size()
	d.width, d.height = max(size.X, 1), max(size.Y, 1)
}
