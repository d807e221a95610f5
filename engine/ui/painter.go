package ui

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

// disabledOpacity looks like about a half, since layers blend in linear light.
const disabledOpacity = 0.25

// painter fills a root's layer.
type painter struct {
	*metrics
	layer                     *render.Layer
	focused, hovered, pressed *Node
	caretOn, inHUD            bool

	clip    math32.Box2
	shift   float32 // how far the lists above have scrolled
	opacity float32
}

func (p *painter) widget(n *Node) {
	if n.hidden {
		return
	}
	opacity := p.opacity
	if n.disabled {
		p.opacity = disabledOpacity
	}
	n.self.paint(p, moved(n.box, math32.Vec2(0, -p.shift)))
	p.opacity = opacity
}

// lit reports whether a control is to stand out.
func (p *painter) lit(n *Node) bool { return n == p.focused || n == p.hovered || n == p.pressed }

func (p *painter) add(box math32.Box2, color math32.Color4, s render.Sprite) {
	if seen := box.Intersect(p.clip).Size(); seen.X <= 0 || seen.Y <= 0 || color.A <= 0 {
		return
	}
	s.Position, s.Pivot, s.Tint = box.Min, opt.Of(math32.Vector2{}), opt.Of(faded(color, p.opacity))
	s.Size = box.Size().Div(cmp.Or(s.Scale, math32.Vec2(1, 1)))
	if box.Intersect(p.clip) != box {
		s.Clip = opt.Of(p.clip)
	}
	p.layer.Add(s)
}

func (p *painter) rect(box math32.Box2, color math32.Color4) { p.add(box, color, render.Sprite{}) }

func (p *painter) pill(box math32.Box2, color math32.Color4) {
	p.add(box, color, render.Sprite{Radius: min(box.Size().X, box.Size().Y) / 2})
}

func (p *painter) skin(box math32.Box2, l Skin) {
	if l.Image != nil {
		p.add(box, l.fill(), render.Sprite{Image: p.image(l.Image), Slice: l.Slice, Scale: math32.Vec2(p.scale, p.scale), Radius: length(l.Radius)})
	} else {
		p.add(box, l.Color, render.Sprite{Radius: p.px(l.Radius)})
	}
	p.add(box, l.Border, render.Sprite{Radius: p.px(l.Radius), Outline: p.stroke(cmp.Or(l.BorderWidth, 1))})
}

// ring marks n if it has the focus. It lies inside the box, so no list clips it.
func (p *painter) ring(n *Node, box math32.Box2, radius float32) {
	if n == p.focused {
		p.add(box, p.Focus, render.Sprite{Radius: p.px(radius), Outline: p.stroke(2)})
	}
}

// text draws l in the middle of the box's height, with a share of the spare width on its left.
func (p *painter) text(l *text.Layout, box math32.Box2, share float32, color math32.Color4) {
	if seen := p.clip.Size(); seen.X <= 0 || seen.Y <= 0 {
		return
	}
	at := math32.Vec2(box.Min.X+box.Size().X*share, box.Center().Y)
	l.Draw(p.layer, text.DrawOptions{Position: at, Pivot: math32.Vec2(share, 0.5), Tint: opt.Of(faded(color, p.opacity)), Clip: opt.Of(p.clip)})
}

// clipped is text that stays within the box's width.
func (p *painter) clipped(l *text.Layout, box math32.Box2, share float32, color math32.Color4) {
	clip := p.clip
	if l.Size().X > box.Size().X {
		p.clip = clip.Intersect(box)
	}
	p.text(l, box, share, color)
	p.clip = clip
}
