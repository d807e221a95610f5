package ui

import (
	"cmp"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// Image is a picture, at a unit to the pixel unless its style gives it a width
// or a height. It keeps its proportions, and clicks pass through it.
type Image struct {
	Node
	options ImageOptions
}

// ImageOptions says what an [Image] shows. The fields are those of a [render.Sprite].
type ImageOptions struct {
	Image  *asset.Image // nil shows nothing
	Source math32.Box2
	Tint   opt.Value[math32.Color4]
}

// NewImage returns an image.
func NewImage(o ImageOptions) *Image { return &Image{options: o} }

// Set changes what the image shows.
func (i *Image) Set(o ImageOptions) {
	if o != i.options {
		i.options = o
		i.Invalidate()
	}
}

// Traits implements [Widget].
func (i *Image) Traits() Traits { return Traits{Role: RoleImage} }

// size is in the image's own pixels. It is zero on both axes or on neither.
func (i *Image) size(m *Metrics) math32.Vector2 {
	if img := m.Image(i.options.Image); img != nil {
		all := math32.Rect(0, 0, float32(img.Width), float32(img.Height))
		if size := cmp.Or(i.options.Source, all).Intersect(all).Size(); size.X > 0 && size.Y > 0 {
			return size
		}
	}
	return math32.Vector2{}
}

// Widths implements [Widget].
func (i *Image) Widths(m *Metrics) Span {
	size := i.size(m)
	if height := length(i.Style().Height); height > 0 && size.Y > 0 {
		return Exactly(m.Pixels(height * size.X / size.Y))
	}
	return Span{Natural: m.Pixels(size.X)}
}

// Heights implements [Widget].
func (i *Image) Heights(m *Metrics, width float32) Span {
	if size := i.size(m); size.X > 0 {
		return Exactly(math32.Round(width * size.Y / size.X))
	}
	return Span{}
}

// Paint implements [Widget].
func (i *Image) Paint(p *Painter, box math32.Box2) {
	p.DrawSkin(box, i.Style().Background)
	size := i.size(p.Metrics)
	if size.X == 0 {
		return
	}
	room := box.Size()
	size = size.Scale(min(room.X/size.X, room.Y/size.Y))
	box = band(box, math32.Round(size.Y))
	box.Min.X += math32.Floor((room.X - math32.Round(size.X)) / 2)
	box.Max.X = box.Min.X + math32.Round(size.X)
	p.DrawSprite(box, i.options.Tint.Or(math32.RGBA(1, 1, 1, 1)), render.Sprite{Image: i.options.Image, Source: i.options.Source})
}
