package ui

import (
	"cmp"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

// Button acts when the mouse is pressed and released on it, or when Enter,
// Space or a gamepad's south button is pressed while it has the focus.
type Button struct {
	Node
	caption caption
	onClick func()
}

// NewButton returns a button.
func NewButton(text string, onClick func()) *Button {
	return &Button{caption: caption{content: text}, onClick: onClick}
}

// Text returns what the button says.
func (b *Button) Text() string { return b.caption.content }

// SetText changes what the button says.
func (b *Button) SetText(text string) { b.caption.set(&b.Node, text) }

func (b *Button) role() role       { return controlRole }
func (b *Button) texts() [3]string { return [3]string{b.caption.content} }

// widths leaves generous room beside the text, more in a column, which is the first thing to go.
func (b *Button) widths(m *metrics) span {
	style := m.textStyle(&b.style, m.TextSize)
	style.Align = cmp.Or(b.style.TextAlign, text.AlignCenter)
	widths := b.caption.widths(style).plus(span{4 * m.gutter(), 2 * m.gutter()})
	if b.inColumn && b.style.Anchor == Auto {
		widths.natural = max(widths.natural, m.px(m.ControlWidth))
	}
	return widths
}

func (b *Button) heights(m *metrics, width float32) span {
	return m.controlHeight(b.caption.wrapped(width - 2*m.gutter()))
}

func (b *Button) paint(p *painter, box math32.Box2) {
	look, hovered, pressed := p.Button, p.Hovered, p.Pressed
	if own := b.style.Background; own != (Skin{}) {
		look, hovered, pressed = own, own.hovered(p.Accent), own.pressed(p.Accent)
	}
	if p.pressed == &b.Node && p.hovered == &b.Node {
		look = pressed
	} else if p.lit(&b.Node) {
		look = hovered
	}
	p.skin(box, look)
	p.ring(&b.Node, box, look.Radius)
	b.caption.paint(p, &b.Node, shrunk(box, render.Insets{Left: p.gutter(), Right: p.gutter()}))
}

func (b *Button) pointer(r *Root, e input.Event) { r.activateOnRelease(&b.Node, e) }

func (b *Button) command(r *Root, c command) bool {
	if c == activate {
		r.cue(CueClick)
		if b.onClick != nil {
			b.onClick()
		}
	}
	return c == activate
}
