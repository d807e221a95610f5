package ui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/text"
)

// Label is text, which wraps where it must. Clicks pass through it.
type Label struct {
	Node
	caption caption
	given   []text.Span // the caption's, before their images were reloaded
	title   bool
}

// NewLabel returns a label.
func NewLabel(text string) *Label { return &Label{caption: caption{content: text}} }

// NewTitle returns a centred label of the theme's TitleSize, with room below it.
func NewTitle(text string) *Label { return &Label{caption: caption{content: text}, title: true} }

// NewRichLabel returns a label of several looks. [text.Markup] makes spans from tags.
func NewRichLabel(spans ...text.Span) *Label {
	l := new(Label)
	l.SetSpans(spans...)
	return l
}

// Text returns what the label says, without any images.
func (l *Label) Text() string { return l.caption.content }

// SetText changes what the label says. Setting the same text costs nothing.
func (l *Label) SetText(text string) { l.caption.set(&l.Node, text) }

// SetSpans is SetText for text of several looks. It copies the slice.
func (l *Label) SetSpans(spans ...text.Span) {
	if len(spans) == 0 {
		l.SetText("")
	} else if len(l.caption.spans) == 0 || !slices.Equal(spans, l.given) {
		var words strings.Builder
		for _, s := range spans {
			if s.Image.Pixels == nil {
				words.WriteString(s.Text)
			}
		}
		l.given = append(l.given[:0], spans...)
		l.caption.content, l.caption.spans = words.String(), append(l.caption.spans[:0], spans...)
		l.Invalidate()
	}
}

// SetReveal shows only the first graphemes, or with a negative count all, as at first. The label keeps its
// size and its lines, and nothing is allocated. The count stays when the text changes.
func (l *Label) SetReveal(graphemes int) {
	var reveal opt.Value[int]
	if graphemes >= 0 {
		reveal = opt.Of(graphemes)
	}
	if reveal != l.caption.reveal {
		l.caption.reveal = reveal
		l.Repaint()
	}
}

// Graphemes returns the count at which [Label.SetReveal] shows all, as [text.Layout.Graphemes] does.
func (l *Label) Graphemes() int {
	l.caption.layOut(l.caption.layoutStyle)
	return l.caption.layout.Graphemes()
}

// followImages gives the spans the images that have taken the place of theirs.
func (l *Label) followImages(m *Metrics) {
	for i := range l.caption.spans {
		l.caption.spans[i].Image.Pixels = m.Image(l.given[i].Image.Pixels)
	}
}

// Traits implements [Widget].
func (l *Label) Traits() Traits { return Traits{Role: RoleLabel} }

// Texts implements [Widget].
func (l *Label) Texts() [3]string { return [3]string{l.caption.content} }

// Widths implements [Widget].
func (l *Label) Widths(m *Metrics) Span {
	l.followImages(m)
	style := m.TextStyle(l.Style(), m.TextSize)
	if l.title {
		style = m.TextStyle(l.Style(), m.TitleSize)
		style.Align = text.AlignCenter
	}
	style.Align = cmp.Or(l.Style().TextAlign, style.Align)
	return l.caption.widths(style)
}

func (l *Label) below(m *Metrics) float32 {
	if l.title {
		return m.Pixels(m.Spacing.Or(8))
	}
	return 0
}

// Heights implements [Widget].
func (l *Label) Heights(m *Metrics, width float32) Span {
	return Exactly(math32.Ceil(l.caption.wrapped(width).Size().Y) + l.below(m))
}

// Paint implements [Widget].
func (l *Label) Paint(p *Painter, box math32.Box2) {
	l.followImages(p.Metrics)
	p.DrawSkin(box, l.Style().Background)
	box.Max.Y -= l.below(p.Metrics)
	l.caption.paint(p, &l.Node, box)
}
