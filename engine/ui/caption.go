package ui

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/text"
)

// caption is the text of a label, a button or a setting.
type caption struct {
	content string
	layout  text.Layout
	style   text.Style
	width   float32 // unwrapped
}

func (c *caption) set(n *Node, s string) {
	if s != c.content {
		c.content = s
		n.invalidate()
	}
}

// widths lays the text out unwrapped. It can wrap down to a few words a line.
func (c *caption) widths(style text.Style) span {
	c.style = style
	c.layout.Set(c.content, style)
	c.width = math32.Ceil(c.layout.Size().X)
	return span{c.width, min(c.width, math32.Ceil(6*style.Size))}
}

func (c *caption) wrapped(width float32) *text.Layout {
	style := c.style
	if width < c.width {
		style.Width = max(width, 1)
	}
	c.layout.Set(c.content, style)
	return &c.layout
}

// paint draws the text in box as its alignment says.
func (c *caption) paint(p *painter, n *Node, box math32.Box2) {
	l, align := c.wrapped(box.Size().X), c.style.Align
	var share float32
	switch backwards := l.Lines()[0].RightToLeft; {
	case align == text.AlignCenter:
		share = 0.5
	case align == text.AlignRight, align == text.AlignStart && backwards, align == text.AlignEnd && !backwards:
		share = 1
	}
	p.text(l, box, share, cmp.Or(n.style.TextColor, p.Text))
}
