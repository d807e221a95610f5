package ui

import (
	"cmp"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

// metrics is a resolved theme at a scale. It never changes, so a widget knows
// that its measurements hold by the pointer.
type metrics struct {
	Theme
	scale   float32
	current func(*asset.Image) *asset.Image // may be nil
}

// image returns what is shown for one that a widget has.
func (m *metrics) image(given *asset.Image) *asset.Image {
	if given == nil || m.current == nil {
		return given
	}
	return m.current(given)
}

// px returns a length in whole pixels.
func (m *metrics) px(units float32) float32 { return math32.Round(length(units) * m.scale) }

// stroke is px for a line, which must not vanish.
func (m *metrics) stroke(units float32) float32 { return max(m.px(units), 1) }

func (m *metrics) insets(i render.Insets) render.Insets {
	return render.Insets{Left: m.px(i.Left), Top: m.px(i.Top), Right: m.px(i.Right), Bottom: m.px(i.Bottom)}
}

// gutter is the room between a control's edge and its contents.
func (m *metrics) gutter() float32 { return m.px(0.7 * m.TextSize) }

func (m *metrics) textStyle(s *Style, size float32) text.Style {
	return text.Style{Font: cmp.Or(s.Font, m.Font), Size: cmp.Or(length(s.TextSize), size) * m.scale}
}

// controlHeight returns the height of a control that shows l.
func (m *metrics) controlHeight(l *text.Layout) span {
	return exactly(max(m.px(m.ControlHeight), math32.Ceil(l.Size().Y)+m.px(8)))
}

// length makes a number from a user safe to lay out with.
func length(units float32) float32 {
	if units > 0 {
		return min(units, 1e6)
	}
	return 0
}

// span is the length that a widget would like, and the least that it can do with.
type span struct{ natural, least float32 }

func exactly(length float32) span      { return span{length, length} }
func (s span) plus(o span) span        { return span{s.natural + o.natural, s.least + o.least} }
func (s span) atLeast(o span) span     { return span{max(s.natural, o.natural), max(s.least, o.least)} }
func (s span) in(room float32) float32 { return max(min(s.natural, room), s.least) }

func shrunk(b math32.Box2, by render.Insets) math32.Box2 {
	b.Min = b.Min.Add(math32.Vec2(by.Left, by.Top))
	b.Max = b.Max.Sub(math32.Vec2(by.Right, by.Bottom)).Max(b.Min)
	return b
}

func moved(b math32.Box2, by math32.Vector2) math32.Box2 {
	return math32.Box2{Min: b.Min.Add(by), Max: b.Max.Add(by)}
}

// band returns the strip of a height across the middle of b, on whole pixels.
func band(b math32.Box2, height float32) math32.Box2 {
	return math32.Rect(b.Min.X, b.Min.Y+math32.Floor((b.Size().Y-height)/2), b.Size().X, height)
}

// holds is Contains without the far edges, so that a pixel is in one of two neighbours.
func holds(b math32.Box2, p math32.Vector2) bool {
	return p.X >= b.Min.X && p.X < b.Max.X && p.Y >= b.Min.Y && p.Y < b.Max.Y
}
