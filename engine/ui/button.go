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

// Traits implements [Widget].
func (b *Button) Traits() Traits { return Traits{Role: RoleControl} }

// Texts implements [Widget].
func (b *Button) Texts() [3]string { return [3]string{b.caption.content} }

// Widths leaves generous room beside the text, more in a column, which is the first thing to go.
func (b *Button) Widths(m *Metrics) Span {
	style := m.TextStyle(b.Style(), m.TextSize)
	style.Align = cmp.Or(b.Style().TextAlign, text.AlignCenter)
	widths := b.caption.widths(style).Plus(Span{4 * m.Gutter(), 2 * m.Gutter()})
	if b.ParentFlow() == FlowDown && b.Style().Anchor == Auto {
		widths.Natural = max(widths.Natural, m.Pixels(m.ControlWidth))
	}
	return widths
}

// Heights implements [Widget].
func (b *Button) Heights(m *Metrics, width float32) Span {
	return controlHeight(m, b.caption.wrapped(width-2*m.Gutter()))
}

// Paint implements [Widget].
func (b *Button) Paint(p *Painter, box math32.Box2) {
	look, hovered, pressed := p.Button, p.Hovered, p.Pressed
	if own := b.Style().Background; own != (Skin{}) {
		look, hovered, pressed = own, own.Hovered(p.Accent), own.Pressed(p.Accent)
	}
	opacity := p.Opacity
	switch s := p.State(&b.Node); {
	case s.Disabled && p.Disabled != Skin{} && b.Style().Background == Skin{}:
		look, p.Opacity = p.Disabled, 1
	case s.Pressed && s.Hovered:
		look = pressed
	case s.Lit():
		look = hovered
	}
	p.DrawSkin(box, look)
	p.Opacity = opacity
	p.DrawFocus(&b.Node, box, look.Radius)
	b.caption.paint(p, &b.Node, shrunk(box, render.Insets{Left: p.Gutter(), Right: p.Gutter()}))
}

// Pointer implements [Widget].
func (b *Button) Pointer(r *Root, e input.Event) { activateOnRelease(r, &b.Node, e) }

// Command implements [Widget].
func (b *Button) Command(r *Root, c Command) bool {
	if c == CommandActivate {
		r.Cue(CueClick)
		if b.onClick != nil {
			b.onClick()
		}
	}
	return c == CommandActivate
}
