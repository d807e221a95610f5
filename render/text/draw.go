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

	// Reveal shows only so many graphemes, from the start of the text, each where it
	// is when all are shown. Unset is all; see [Layout.Graphemes].
	Reveal opt.Value[int]

	// TintOnly leaves out the colours and images of spans, for a shadow or an outline.
	TintOnly bool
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
	s := stamper{view: v, layout: l, layer: layer, options: o, ySort: layer.Options().YSort, revealed: o.Reveal.Or(len(l.graphemes))}
	for i, first := 0, 0; i < len(l.lines) && first < s.revealed; i++ {
		glyphs, graphemes := l.contents(i)
		s.baseline = math32.Floor(l.lines[i].Baseline*v.zoom + v.shift.Y + tie)
		for j := range glyphs {
			if int(glyphs[j].grapheme) < s.revealed {
				s.glyph(&glyphs[j])
			}
		}
		if len(l.spans) > 0 {
			s.rules(&l.lines[i], graphemes[:min(len(graphemes), s.revealed-first)])
		}
		first += len(graphemes)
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
		v.zoom = l.zoomNear(64 / size)
	}
	if v.zoom = max(v.zoom, 1/size); v.zoom > maxRasterSize/l.largest {
		v.zoom = l.zoomNear(maxRasterSize / l.largest)
	}
	v.scale, v.origin, v.reach = math32.Vec2(o.Scale.X/v.zoom, o.Scale.Y/v.zoom), o.Position, 3*l.largest*stretch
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

// zoomNear lowers a zoom that the caller did not choose to one at which a BMFont font is sharp.
func (l *Layout) zoomNear(zoom float32) float32 {
	f := l.style.Font.list()[0]
	if own := f.unitsPerEm / l.style.Size; f.pages != nil && zoom > own {
		return own * math32.Floor(zoom/own)
	}
	return zoom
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
