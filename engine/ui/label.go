package ui

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/text"
)

// Label is text, which wraps where it must. Clicks pass through it.
type Label struct {
	Node
	caption caption
	title   bool
}

// NewLabel returns a label.
func NewLabel(text string) *Label { return &Label{caption: caption{content: text}} }

// NewTitle returns a centred label of the theme's TitleSize, with room below it.
func NewTitle(text string) *Label { return &Label{caption: caption{content: text}, title: true} }

// Text returns what the label says.
func (l *Label) Text() string { return l.caption.content }

// SetText changes what the label says. Setting the same text costs nothing.
func (l *Label) SetText(text string) { l.caption.set(&l.Node, text) }

func (l *Label) role() role       { return labelRole }
func (l *Label) texts() [3]string { return [3]string{l.caption.content} }

func (l *Label) widths(m *metrics) span {
	style := m.textStyle(&l.style, m.TextSize)
	if l.title {
		style = m.textStyle(&l.style, m.TitleSize)
		style.Align = text.AlignCenter
	}
	style.Align = cmp.Or(l.style.TextAlign, style.Align)
	return l.caption.widths(style)
}

func (l *Label) below(m *metrics) float32 {
	if l.title {
		return m.px(m.Spacing.Or(8))
	}
	return 0
}

func (l *Label) heights(m *metrics, width float32) span {
	return exactly(math32.Ceil(l.caption.wrapped(width).Size().Y) + l.below(m))
}

func (l *Label) paint(p *painter, box math32.Box2) {
	p.skin(box, l.style.Background)
	box.Max.Y -= l.below(p.metrics)
	l.caption.paint(p, &l.Node, box)
}
