package text

import (
	"image"
	"image/draw"
	"math"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/vector"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

const (
	maxRasterSize = 512  // pixels to the em; larger text is magnified
	maxRasterSide = 2048 // pixels; only a damaged glyph is larger
	phaseCount    = 4    // positions within a pixel, along the line
)

// tone says how light text is. Layers blend in linear light, where plain
// coverage makes dark text look thin and light text fat. Each tone bends
// coverage so that both have the same weight on a contrasting ground.
type tone uint8

const (
	darkTone tone = iota
	middleTone
	lightTone
)

func toneOf(c math32.Color4) tone {
	switch luminance := 0.2126*c.R + 0.7152*c.G + 0.0722*c.B; {
	case luminance < 0.1:
		return darkTone
	case luminance < 0.35:
		return middleTone
	}
	return lightTone
}

var opacities = sync.OnceValue(func() *[3][256]byte {
	var table [3][256]byte
	for i := range 256 {
		coverage := float64(i) / 255
		table[darkTone][i] = byte(255*(1-math.Pow(1-coverage, 2.2)) + 0.5)
		table[middleTone][i] = byte(i)
		table[lightTone][i] = byte(255*math.Pow(coverage, 1.5) + 0.5)
	}
	return &table
})

// rasterize draws a glyph in white, with a clear border for the filter to fade into.
func (f *face) rasterize(k glyphKey) bitmap {
	if f.pages != nil {
		return f.pages.rasterize(k)
	}
	var slant, extra float32
	if k.faux&italic != 0 {
		slant = fauxSlant
	}
	if k.faux&bold != 0 {
		extra = fauxWeight * k.size
	}
	outline := f.outline(k.id)
	scale := k.size / f.unitsPerEm
	place := func(p font.SegmentPoint) math32.Vector2 {
		return math32.Vec2((p.X+slant*p.Y)*scale+float32(k.phase)/phaseCount, -p.Y*scale)
	}
	low, high := math32.Vec2(math32.Inf(1), math32.Inf(1)), math32.Vec2(math32.Inf(-1), math32.Inf(-1))
	for i := range outline.Segments {
		for _, p := range outline.Segments[i].ArgsSlice() {
			low, high = low.Min(place(p)), high.Max(place(p))
		}
	}
	corner := math32.Vec2(math32.Floor(low.X)-1, math32.Floor(low.Y)-1)
	w, h := math32.Ceil(high.X+extra)+1-corner.X, math32.Ceil(high.Y)+1-corner.Y
	if drawable := w > 2 && w <= maxRasterSide && h > 2 && h <= maxRasterSide; !drawable {
		return bitmap{}
	}
	r := vector.NewRasterizer(int(w), int(h))
	for i, s := range outline.Segments {
		a, b, c := place(s.Args[0]).Sub(corner), place(s.Args[1]).Sub(corner), place(s.Args[2]).Sub(corner)
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			if i > 0 {
				r.ClosePath()
			}
			r.MoveTo(a.X, a.Y)
		case opentype.SegmentOpLineTo:
			r.LineTo(a.X, a.Y)
		case opentype.SegmentOpQuadTo:
			r.QuadTo(a.X, a.Y, b.X, b.Y)
		case opentype.SegmentOpCubeTo:
			r.CubeTo(a.X, a.Y, b.X, b.Y, c.X, c.Y)
		}
	}
	r.ClosePath()
	mask := image.NewAlpha(r.Bounds())
	r.DrawOp = draw.Src
	r.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	thicken(mask.Pix, mask.Stride, extra)

	pixels, opacity := make([]byte, 0, 4*len(mask.Pix)), &opacities()[k.tone]
	for _, coverage := range mask.Pix {
		pixels = append(pixels, 255, 255, 255, opacity[coverage])
	}
	return bitmap{&asset.Image{Name: "glyph", Width: int(w), Height: int(h), Pix: pixels}, corner}
}
