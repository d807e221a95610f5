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

// Painter draws widgets, in pixels of the picture. It is valid only during [Widget.Paint].
// A widget that changes Clip or Opacity does so for itself and its children alone.
type Painter struct {
	*Metrics
	Clip    math32.Box2 // outside which nothing is drawn
	Opacity float32     // multiplies all that is drawn
	InHUD   bool        // the screen is a HUD

	layer *render.Layer
	shift math32.Vector2 // from where widgets were placed to where they are drawn
	highlights
}

// highlights is all that changes the picture with no change to a widget.
type highlights struct {
	focused, hovered, pressed *Node
	dragged, target           *Node
	draggedAt                 math32.Vector2
	caretOn                   bool
}

// State is what the player is doing with a widget. When it changes, the widget is painted again.
type State struct {
	Focused, Hovered bool
	Pressed          bool // the pointer went down on it and is still down, wherever it is now; or a key is
	Disabled         bool // it or an ancestor is
	Dragged          bool // it is the source of a drag
	Accepting        bool // it is a target that would take what is dragged
	Targeted         bool // and a drop now would go to it
	Caret            bool // it is the focused [Editor], and the caret has blinked on
}

// Lit reports whether a control is to stand out.
func (s State) Lit() bool { return s.Focused || s.Hovered || s.Pressed }

// State returns a widget's.
func (p *Painter) State(n *Node) State {
	return State{
		Focused: n == p.focused, Hovered: n == p.hovered, Pressed: n == p.pressed, Disabled: !n.usable(),
		Dragged: n == p.dragged, Accepting: n.accepts(p.dragged), Targeted: n == p.target, Caret: n == p.focused && p.caretOn,
	}
}

// DrawChild draws a widget where it was placed, unless it is hidden.
func (p *Painter) DrawChild(n *Node) {
	if n.hidden {
		return
	}
	clip, opacity, shift := p.Clip, p.Opacity, p.shift
	if n.disabled {
		p.Opacity = disabledOpacity
	}
	if n.list != nil {
		p.shift.Y -= n.list.ScrollOffset()
	}
	n.self.Paint(p, moved(n.box, shift))
	p.Clip, p.Opacity, p.shift = clip, opacity, shift
}

// DrawSprite fills a box with a sprite, whose Position, Pivot, Size, Tint and Clip it replaces.
// A Rotation is about the box's centre. For pixel art, the box is moved to whole units.
func (p *Painter) DrawSprite(box math32.Box2, tint math32.Color4, s render.Sprite) {
	if p.PixelArt {
		box = math32.Box2{Min: math32.Vec2(p.floor(box.Min.X), p.floor(box.Min.Y)), Max: math32.Vec2(p.floor(box.Max.X), p.floor(box.Max.Y))}
	}
	s.Position, s.Pivot, s.Tint, s.Clip = box.Min, opt.Of(math32.Vector2{}), opt.Of(faded(tint, p.Opacity)), opt.Value[math32.Box2]{}
	s.Size = box.Size().Div(cmp.Or(s.Scale, math32.Vec2(1, 1)))
	if s.Rotation != 0 && s.Size.X > 0 && s.Size.Y > 0 {
		s.Position, s.Pivot = box.Center(), opt.Of(math32.Vec2(0.5, 0.5))
		box = box.Expand(box.Size().Length() / 2)
	}
	if seen := box.Intersect(p.Clip).Size(); seen.X <= 0 || seen.Y <= 0 || tint.A <= 0 {
		return
	}
	if box.Intersect(p.Clip) != box {
		s.Clip = opt.Of(p.Clip)
	}
	s.Image = p.Image(s.Image)
	p.layer.Add(s)
}

// DrawRect fills a box.
func (p *Painter) DrawRect(box math32.Box2, color math32.Color4) {
	p.DrawSprite(box, color, render.Sprite{})
}

// DrawPill fills a box with round ends, or for pixel art with square ones.
func (p *Painter) DrawPill(box math32.Box2, color math32.Color4) {
	var s render.Sprite
	if !p.PixelArt {
		s.Radius = min(box.Size().X, box.Size().Y) / 2
	}
	p.DrawSprite(box, color, s)
}

// DrawSkin fills a box with a skin. The zero Skin draws nothing.
func (p *Painter) DrawSkin(box math32.Box2, l Skin) {
	if l.Image != nil {
		p.DrawSprite(box, l.fill(), render.Sprite{Image: l.Image, Source: l.Source, Slice: l.Slice, Scale: math32.Vec2(p.Scale, p.Scale), Radius: length(l.Radius)})
	} else {
		p.DrawSprite(box, l.Color, render.Sprite{Radius: p.Pixels(l.Radius)})
	}
	p.DrawSprite(box, l.Border, render.Sprite{Radius: p.Pixels(l.Radius), Outline: p.Stroke(cmp.Or(l.BorderWidth, 1))})
}

// DrawFocus marks n if it has the focus, with corners of a radius in units.
// The ring lies inside the box, so no list clips it.
func (p *Painter) DrawFocus(n *Node, box math32.Box2, radius float32) {
	switch {
	case n != p.focused:
	case p.FocusRing != Skin{}:
		p.DrawSkin(box, p.FocusRing)
	default:
		p.DrawSprite(box, p.Focus, render.Sprite{Radius: p.Pixels(radius), Outline: p.Stroke(2)})
	}
}

// DrawText draws l in the middle of the box's height, with a share of the spare width on its left.
func (p *Painter) DrawText(l *text.Layout, box math32.Box2, share float32, color math32.Color4) {
	at := math32.Vec2(box.Min.X+box.Size().X*share, box.Center().Y)
	p.DrawLayout(l, text.DrawOptions{Position: at, Pivot: math32.Vec2(share, 0.5), Tint: opt.Of(color)})
}

// DrawLayout draws l with the painter's Opacity, and its Clip in place of the options'.
func (p *Painter) DrawLayout(l *text.Layout, o text.DrawOptions) {
	if seen := p.Clip.Size(); seen.X <= 0 || seen.Y <= 0 {
		return
	}
	if p.PixelArt {
		pivot := l.Size().Mul(o.Pivot)
		o.Position = math32.Vec2(p.floor(o.Position.X-pivot.X), p.floor(o.Position.Y-pivot.Y)).Add(pivot)
	}
	o.Tint, o.Clip = opt.Of(faded(o.Tint.Or(math32.RGBA(1, 1, 1, 1)), p.Opacity)), opt.Of(p.Clip)
	l.Draw(p.layer, o)
}
