package ui

import (
	"cmp"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

// Metrics is a theme with its defaults filled in, at a scale. It is read-only: the root
// makes another when either changes, and then lays every widget out again.
type Metrics struct {
	Theme
	Scale   float32                         // pixels to a unit
	current func(*asset.Image) *asset.Image // may be nil
}

// Image returns what is shown for one that a widget has: see [Options.Image].
func (m *Metrics) Image(given *asset.Image) *asset.Image {
	if given == nil || m.current == nil {
		return given
	}
	return m.current(given)
}

// grid is the pixels that every length is a multiple of.
func (m *Metrics) grid() float32 {
	if m.PixelArt {
		return m.Scale
	}
	return 1
}

func (m *Metrics) floor(pixels float32) float32 { return math32.Floor(pixels/m.grid()) * m.grid() }

// Pixels returns a length in whole pixels, which for pixel art are whole units too.
func (m *Metrics) Pixels(units float32) float32 {
	return math32.Round(length(units)*m.Scale/m.grid()) * m.grid()
}

// Stroke is Pixels for a line, which must not vanish.
func (m *Metrics) Stroke(units float32) float32 { return max(m.Pixels(units), m.grid()) }

// Insets is Pixels for each side.
func (m *Metrics) Insets(i render.Insets) render.Insets {
	return render.Insets{Left: m.Pixels(i.Left), Top: m.Pixels(i.Top), Right: m.Pixels(i.Right), Bottom: m.Pixels(i.Bottom)}
}

// Gutter returns the pixels between a control's edge and its contents.
func (m *Metrics) Gutter() float32 { return m.Pixels(0.7 * m.TextSize) }

// TextStyle returns the font and the size in pixels of a widget's text.
// The size in units is used unless the style has its own.
func (m *Metrics) TextStyle(s Style, size float32) text.Style {
	return text.Style{Font: cmp.Or(s.Font, m.Font), Size: cmp.Or(length(s.TextSize), size) * m.Scale}
}

// Span is the pixels that a widget would like, and the least that it can do with.
type Span struct{ Natural, Least float32 }

// Exactly returns a span that cannot shrink.
func Exactly(pixels float32) Span { return Span{pixels, pixels} }

// Plus returns the span of two things one after the other.
func (s Span) Plus(o Span) Span { return Span{s.Natural + o.Natural, s.Least + o.Least} }

// AtLeast returns the span of two things that share their room.
func (s Span) AtLeast(o Span) Span { return Span{max(s.Natural, o.Natural), max(s.Least, o.Least)} }

// In returns the length that it takes in a room, which it overflows if it must.
func (s Span) In(room float32) float32 { return max(min(s.Natural, room), s.Least) }
