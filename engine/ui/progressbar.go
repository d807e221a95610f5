package ui

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/text"
)

// ProgressBar shows a share of something, such as health or loading. Clicks pass through it.
type ProgressBar struct {
	Node
	caption caption
	value   float32
	filled  Skin
}

// ProgressBarOptions describes a progress bar.
type ProgressBarOptions struct {
	Label  string  // drawn on the bar
	Value  float32 // 0 to 1
	Filled Skin    // zero is the theme's
}

// NewProgressBar returns a progress bar.
func NewProgressBar(o ProgressBarOptions) *ProgressBar {
	b := &ProgressBar{caption: caption{content: o.Label}, filled: o.Filled}
	b.SetValue(o.Value)
	return b
}

// Value returns the share that is filled.
func (b *ProgressBar) Value() float32 { return b.value }

// SetValue fills a share of the bar, kept within 0 to 1. NaN is 0.
func (b *ProgressBar) SetValue(share float32) {
	if share = min(length(share), 1); share != b.value {
		b.value = share
		b.Repaint()
	}
}

// SetLabel changes the text on the bar.
func (b *ProgressBar) SetLabel(text string) { b.caption.set(&b.Node, text) }

// Texts implements [Widget].
func (b *ProgressBar) Texts() [3]string { return [3]string{b.caption.content} }

// Widths implements [Widget].
func (b *ProgressBar) Widths(m *Metrics) Span {
	style := m.TextStyle(b.Style(), m.TextSize)
	style.Align = cmp.Or(b.Style().TextAlign, text.AlignCenter)
	return b.caption.widths(style).AtLeast(Span{m.Pixels(m.ControlWidth), m.Pixels(m.ControlWidth / 3)})
}

// Heights implements [Widget].
func (b *ProgressBar) Heights(m *Metrics, width float32) Span {
	if b.caption.content == "" {
		return Exactly(m.Stroke(0.6 * m.TextSize))
	}
	return Exactly(math32.Ceil(b.caption.wrapped(width).Size().Y) + m.Pixels(detail(m, 6)))
}

// Paint implements [Widget].
func (b *ProgressBar) Paint(p *Painter, box math32.Box2) {
	drawPart(p, box, cmp.Or(b.Style().Background, p.Rail), p.Track)
	// The whole fill is cut short, so that its corners and slices keep their shape however little shows.
	clip, filled := p.Clip, box
	filled.Max.X = box.Min.X + p.Pixels(b.value*box.Size().X/p.Scale)
	p.Clip = clip.Intersect(filled)
	drawPart(p, box, cmp.Or(b.filled, p.Filled), p.Accent)
	p.Clip = clip
	b.caption.paint(p, &b.Node, box)
}
