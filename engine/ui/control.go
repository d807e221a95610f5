package ui

import (
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/text"
)

// controlHeight returns the height of a control that shows l.
func controlHeight(m *Metrics, l *text.Layout) Span {
	return Exactly(max(m.Pixels(m.ControlHeight), math32.Ceil(l.Size().Y)+m.Pixels(detail(m, 8))))
}

// detail returns the units of a small part, which in pixel art's larger units are fewer.
func detail(m *Metrics, units float32) float32 {
	if m.PixelArt {
		return max(math32.Floor(units/3), 1)
	}
	return units
}

func activateOnRelease(r *Root, n *Node, e input.Event) {
	if e.Kind == input.Release && r.WidgetAt(e.Cursor) == n {
		n.Widget().Command(r, CommandActivate)
	}
}

// drawClipped draws text that stays within the box's width.
func drawClipped(p *Painter, l *text.Layout, box math32.Box2, share float32, color math32.Color4) {
	clip := p.Clip
	if l.Size().X > box.Size().X {
		p.Clip = clip.Intersect(box)
	}
	p.DrawText(l, box, share, color)
	p.Clip = clip
}

// drawPart draws a skin that a theme may lack, or else a pill.
func drawPart(p *Painter, box math32.Box2, look Skin, color math32.Color4) {
	if look == (Skin{}) {
		p.DrawPill(box, color)
	} else {
		p.DrawSkin(box, look)
	}
}
