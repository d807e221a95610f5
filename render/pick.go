package render

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/host"
)

// SpritePickOptions says where to look for a sprite.
type SpritePickOptions struct {
	Pixel         math32.Vector2 // from the picture's top left corner; the middle of the first pixel is 0.5, 0.5
	Width, Height int            // of the picture
	Camera        Camera2D
	// MinAlpha, if above 0, passes through a sprite wherever the alpha of its image times that of its
	// tint is less. At 0 a sprite is its whole shape, with what an Outline surrounds.
	MinAlpha float32
	// Accept, if not nil, is asked about each sprite that is hit, from the top, until it agrees.
	Accept func(l *Layer, index int) bool
}

// PickSprite returns the topmost sprite at a pixel, as a frame with those layers would draw them, or nil
// and -1. It needs no renderer, and knows nothing of what a layer's material does. Its cost is in
// proportion to the number of sprites above the one that it finds.
func PickSprite(layers []*Layer, o SpritePickOptions) (layer *Layer, index int) {
	var room [16]*Layer
	shown := room[:0]
	for _, l := range layers {
		if l != nil && l.Len() > 0 && !l.options.Hidden && !slices.Contains(shown, l) {
			shown = append(shown, l)
		}
	}
	slices.SortStableFunc(shown, compareLayers)
	for n := len(shown) - 1; n >= 0; n-- {
		if i := shown[n].pick(&o); i >= 0 {
			return shown[n], i
		}
	}
	return nil, -1
}

func (l *Layer) pick(o *SpritePickOptions) int {
	l.columns.Sort()
	view := l.view(o.Camera, o.Width, o.Height)
	point := view.toLayer(o.Pixel)
	for n := l.columns.Count - 1; n >= 0; n-- {
		if i := l.columns.Rank(n); l.hits(i, point, view.texel, o.MinAlpha) && (o.Accept == nil || o.Accept(l, i)) {
			return i
		}
	}
	return -1
}

// hits follows ingot/sprite_vertex.glsl and ingot/sprite_fragment.glsl.
func (l *Layer) hits(i int, point math32.Vector2, texel, minAlpha float32) bool {
	var zero math32.Vector2
	one, look, turn := math32.Vec2(1, 1), &l.columns.Looks.Items[i], l.columns.Turns.Items[i]
	if look.Flags&host.SpriteHidden != 0 {
		return false
	}
	source, size := math32.Box2{Max: one}, one
	if img := l.columns.Images.At(look.Image); img != nil {
		source = math32.Rect(0, 0, float32(img.Width), float32(img.Height))
		if look.SourceMin != zero || look.SourceMax != zero {
			source = source.Intersect(math32.Box2{Min: look.SourceMin, Max: look.SourceMax})
		}
		if size = source.Size().Scale(texel); size.X <= 0 || size.Y <= 0 {
			return false
		}
	}
	size = cmp.Or(look.Size, size)
	pivot := math32.Vec2(0.5, 0.5)
	if look.Flags&host.SpriteHasPivot != 0 {
		pivot = look.Pivot
	}
	stretch := cmp.Or(math32.Vec2(turn.ScaleX, turn.ScaleY), one).Mul(size).Mul(math32.Vec2(1, -l.columns.YSign()))
	offset := point.Sub(l.columns.Positions.Items[i])
	if turn.Rotation != 0 {
		if reach := pivot.Abs().Add(one).Mul(stretch); offset.LengthSq() > reach.LengthSq() {
			return false // for less than a sine costs
		}
		offset = offset.Rotate(-turn.Rotation)
	}
	share := offset.Div(stretch).Add(pivot)
	if inside := share.X >= 0 && share.X < 1 && share.Y >= 0 && share.Y < 1; !inside || !stretch.IsFinite() {
		return false
	}
	s := l.At(i)
	s.Source, s.Size = source, size.Abs()
	return s.clipHolds(point) && s.covers(share, texel, minAlpha)
}

func (s *Sprite) clipHolds(p math32.Vector2) bool {
	clip, clipped := s.Clip.Get()
	return !clipped || clip.Contains(p) && p.X < clip.Max.X && p.Y < clip.Max.Y
}

// covers tests a point in the rectangle of a sprite whose Source and Size are filled in.
func (s *Sprite) covers(share math32.Vector2, texel, minAlpha float32) bool {
	half := s.Size.Scale(0.5)
	radius := math32.Clamp(s.Radius, 0, min(half.X, half.Y))
	q := share.Mul(s.Size).Sub(half).Abs().Sub(half).Add(math32.Vec2(radius, radius))
	depth := radius - q.Max(math32.Vector2{}).Length() - min(max(q.X, q.Y), 0)
	switch {
	case radius > 0 && depth < 0:
		return false
	case minAlpha <= 0:
		return true
	case s.Outline > 0 && depth > s.Outline:
		return false
	}
	alpha := s.Tint.Or(math32.Color4{A: 1}).A
	if s.Image != nil {
		x := sourcePixel(share.X, s.FlipX, s.Size.X/texel, s.Source.Min.X, s.Source.Max.X, s.Slice.Left, s.Slice.Right)
		y := sourcePixel(share.Y, s.FlipY, s.Size.Y/texel, s.Source.Min.Y, s.Source.Max.Y, s.Slice.Top, s.Slice.Bottom)
		at := 4*(y*s.Image.Width+x) + 3
		if s.Image.Format != asset.RGBA8 || at < 0 || at >= len(s.Image.Pix) {
			return false // Render says what is wrong with it
		}
		alpha *= float32(s.Image.Pix[at]) / 255
	}
	return alpha >= minAlpha
}

// sourcePixel takes a share of a sprite's length, along one axis, through its flip and its
// slices to a pixel between from and to. All lengths are in the image's pixels.
func sourcePixel(share float32, flip bool, length, from, to, before, after float32) int {
	if flip {
		share = 1 - share
	}
	span := to - from
	before = math32.Clamp(before, 0, span)
	after = math32.Clamp(after, 0, span-before)
	squeeze := min(length/(before+after), 1)
	var p float32
	switch at := share * length; {
	case at < before*squeeze:
		p = at / squeeze
	case at >= length-after*squeeze:
		p = span - (length-at)/squeeze
	default:
		p = before + (at-before)*(span-before-after)/(length-before-after)
	}
	return int(math32.Clamp(from+p, from, math32.Ceil(to)-1))
}
