package text

import (
	"math"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// DrawOptions places text in a layer, as the fields of a [render.Sprite] place an image.
type DrawOptions struct {
	Position math32.Vector2
	Rotation float32
	Scale    math32.Vector2 // zero means 1, 1

	// Pivot is the point of the text that is put at Position, as a share of its
	// height and of [Style.Width] or else its own. Zero is the top left corner,
	// where a sprite's unset Pivot is its middle.
	Pivot math32.Vector2

	Tint  opt.Value[math32.Color4] // unset is white
	Clip  opt.Value[math32.Box2]   // in the layer's space; unset is no limit
	Order float32                  // as [render.Sprite.Order]

	// Zoom is the picture's pixels to a unit of a world layer. Glyphs are made
	// for that size, and so are sharp. 0 means 1, except that text less than 6
	// units high is taken to be magnified, and is made 64 pixels high.
	Zoom float32
}

// Draw adds a sprite to the end of the layer for each visible glyph. The text
// is upright in a world layer too. Unless it is turned or stretched, text in a
// screen layer has its baselines on whole pixels. With YSort, all the glyphs
// are sorted by the text's Position.
//
// Once its glyphs are cached and the layer has grown, Draw allocates nothing.
func (l *Layout) Draw(layer *render.Layer, o DrawOptions) {
	v, ok := l.view(layer.Options().Screen, o)
	if !ok {
		return
	}
	sprite := render.Sprite{
		Rotation: o.Rotation, Scale: v.scale, Pivot: opt.Of(math32.Vector2{}), Tint: o.Tint, Clip: o.Clip, Order: o.Order,
	}
	key := glyphKey{size: roundSize(l.style.Size * v.zoom), tone: toneOf(o.Tint.Or(math32.RGBA(1, 1, 1, 1)))}
	phases := phasesAt(key.size)
	clip, clipped := o.Clip.Get()
	ySort := layer.Options().YSort
	for i, line := range l.lines {
		glyphs, _ := l.contents(i)
		baseline := math32.Floor(line.Baseline*v.zoom + v.shift.Y + 0.5)
		for _, g := range glyphs {
			x := math32.Floor((g.x*v.zoom+v.shift.X)*phases+0.5) / phases
			pen := math32.Vec2(math32.Floor(x), baseline+math32.Round(g.y*v.zoom))
			// No glyph reaches this far from its pen, so it need not be made.
			if clipped && !clip.Expand(v.reach).Contains(v.place(pen)) {
				continue
			}
			key.id, key.phase = g.id, uint16((x-pen.X)*phaseCount)
			if b := g.face.bitmap(key); b.image != nil {
				sprite.Image, sprite.Position = b.image, v.place(pen.Add(b.corner))
				sprite.Size = math32.Vec2(float32(b.image.Width), float32(b.image.Height))
				if ySort {
					sprite.Position, sprite.Pivot = o.Position, opt.Of(o.Position.Sub(v.origin).Sub(pen).Sub(b.corner).Div(sprite.Size))
				}
				layer.Add(sprite)
			}
		}
	}
}

// view maps a layout to the pixels in which its glyphs are made, and those to a layer.
type view struct {
	zoom                 float32        // pixels to a unit of the layout
	shift                math32.Vector2 // the layout's corner, in pixels
	origin, across, down math32.Vector2 // the pixels' axes in the layer
	scale                math32.Vector2 // of a sprite
	reach                float32        // in the layer
}

func (l *Layout) view(screen bool, o DrawOptions) (v view, visible bool) {
	if o.Scale == (math32.Vector2{}) {
		o.Scale = math32.Vec2(1, 1)
	}
	size, stretch := l.style.Size, max(math32.Abs(o.Scale.X), math32.Abs(o.Scale.Y))
	v.zoom = stretch * positiveOr(o.Zoom, 1)
	if !screen && o.Zoom == 0 && size*stretch < 6 {
		v.zoom = 64 / size
	}
	v.zoom = min(max(v.zoom, 1/size), maxRasterSize/size)
	v.scale, v.origin, v.reach = math32.Vec2(o.Scale.X/v.zoom, o.Scale.Y/v.zoom), o.Position, 3*size*stretch
	v.shift = l.frame().Mul(o.Pivot).Scale(-v.zoom)
	v.across, v.down = math32.Vec2(v.scale.X, 0), math32.Vec2(0, v.scale.Y)
	if !screen {
		v.down = v.down.Neg()
	}
	if o.Rotation != 0 {
		v.across, v.down = v.across.Rotate(o.Rotation), v.down.Rotate(o.Rotation)
	} else if screen && v.scale == math32.Vec2(1, 1) {
		v.origin = math32.Vec2(math32.Floor(o.Position.X), math32.Floor(o.Position.Y))
		v.shift = v.shift.Add(o.Position.Sub(v.origin))
	}
	return v, len(l.glyphs) > 0 && v.shift.IsFinite() && v.origin.IsFinite() && v.across.IsFinite() && v.down.IsFinite()
}

func (v *view) place(pixel math32.Vector2) math32.Vector2 {
	return v.origin.AddScaled(v.across, pixel.X).AddScaled(v.down, pixel.Y)
}

// roundSize keeps seven significant bits, so that text which grows and shrinks
// meets sizes that it has had before. Only the shapes are affected, by under 1%.
func roundSize(size float32) float32 {
	const dropped = 1<<17 - 1
	return math.Float32frombits((math.Float32bits(size) + dropped/2) &^ dropped)
}

// phasesAt returns how many positions within a pixel are worth telling apart.
func phasesAt(size float32) float32 {
	switch {
	case size < 40:
		return phaseCount
	case size < 80:
		return phaseCount / 2
	}
	return 1
}
