package ui

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/text"
)

// caption is the text of a label, a button or a setting.
type caption struct {
	content     string
	spans       []text.Span // if it has any, content is their words
	reveal      opt.Value[int]
	layout      text.Layout
	style       text.Style
	layoutStyle text.Style // with the width that it was last wrapped at
	width       float32    // unwrapped
}

func (c *caption) set(n *Node, s string) {
	if s != c.content || len(c.spans) > 0 {
		c.content, c.spans = s, nil
		n.Invalidate()
	}
}

func (c *caption) layOut(style text.Style) {
	if c.layoutStyle = style; len(c.spans) > 0 {
		c.layout.SetSpans(c.spans, style)
	} else {
		c.layout.Set(c.content, style)
	}
}

// widths lays the text out unwrapped. It can wrap down to a few words a line.
func (c *caption) widths(style text.Style) Span {
	c.style = style
	c.layOut(style)
	c.width = math32.Ceil(c.layout.Size().X)
	return Span{c.width, min(c.width, math32.Ceil(6*style.Size))}
}

func (c *caption) wrapped(width float32) *text.Layout {
	style := c.style
	if width < c.width {
		style.Width = max(width, 1)
	}
	c.layOut(style)
	return &c.layout
}

// paint draws the text in box as its alignment says.
func (c *caption) paint(p *Painter, n *Node, box math32.Box2) {
	l, align := c.wrapped(box.Size().X), c.style.Align
	var share float32
	switch backwards := l.Lines()[0].RightToLeft; {
	case align == text.AlignCenter:
		share = 0.5
	case align == text.AlignRight, align == text.AlignStart && backwards, align == text.AlignEnd && !backwards:
		share = 1
	}
	color, outline := cmp.Or(n.Style().TextColor, p.Text), n.Style().TextOutline
	if light := 0.2126*color.R+0.7152*color.G+0.0722*color.B > 0.2; light && p.InHUD {
		outline = cmp.Or(outline, p.HUDOutline)
	}
	// Eight copies share each pixel, so they fade faster than the text that they surround.
	if outline.A *= color.A * color.A * color.A; outline.A > 0 {
		width := max(math32.Round(c.style.Size/24), 1)
		for _, way := range around {
			by := math32.Vec2(way.X*width, way.Y*width)
			if p.PixelArt {
				by = math32.Vec2(math32.Round(way.X), math32.Round(way.Y)).Scale(p.Scale)
			}
			c.draw(p, moved(box, by), share, outline, true)
		}
	}
	c.draw(p, box, share, color, false)
}

// draw puts the text in the middle of the box's height, with a share of the spare width on its left.
func (c *caption) draw(p *Painter, box math32.Box2, share float32, color math32.Color4, tintOnly bool) {
	p.DrawLayout(&c.layout, text.DrawOptions{
		Position: math32.Vec2(box.Min.X+box.Size().X*share, box.Center().Y), Pivot: math32.Vec2(share, 0.5),
		Tint: opt.Of(color), TintOnly: tintOnly, Reveal: c.reveal,
	})
}

var around = [...]math32.Vector2{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}, {X: -0.7, Y: -0.7}, {X: 0.7, Y: -0.7}, {X: -0.7, Y: 0.7}, {X: 0.7, Y: 0.7}}
