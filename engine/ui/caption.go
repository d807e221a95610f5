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
	color, outline := cmp.Or(n.style.TextColor, p.Text), n.style.TextOutline
	if light := 0.2126*color.R+0.7152*color.G+0.0722*color.B > 0.2; light && p.inHUD {
		outline = cmp.Or(outline, p.HUDOutline)
	}
	// Eight copies share each pixel, so they fade faster than the text that they surround.
	if outline.A *= color.A * color.A * color.A; outline.A > 0 {
		width := max(math32.Round(c.style.Size/24), 1)
		for _, way := range around {
			p.text(l, moved(box, math32.Vec2(way.X*width, way.Y*width)), share, outline)
		}
	}
	p.text(l, box, share, color)
}

var around = [...]math32.Vector2{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}, {X: -0.7, Y: -0.7}, {X: 0.7, Y: -0.7}, {X: -0.7, Y: 0.7}, {X: 0.7, Y: 0.7}}
