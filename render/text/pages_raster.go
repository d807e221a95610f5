package text

import (
	"github.com/go-text/typesetting/font"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/bmfont"
)

// roundSize takes a size that is all but a whole multiple of the font's own for that.
func (p *pages) roundSize(size float32) float32 {
	if whole := math32.Round(size/float32(p.Size)) * float32(p.Size); math32.Abs(size-whole) < size/256 {
		return whole
	}
	return roundSize(size)
}

// texel returns a pixel of a glyph, with straight alpha. Outside its rectangle it is clear.
func (p *pages) texel(c *bmfont.Char, x, y int) [4]byte {
	if x < 0 || x >= c.Width {
		return [4]byte{}
	}
	page := p.images[c.Page]
	pixel := [4]byte(page.Pix[4*((c.Y+y)*page.Width+c.X+x):])
	channel := 3
	switch c.Channels {
	case 1:
		channel = 2
	case 2:
		channel = 1
	case 4:
		channel = 0
	case 8:
	default:
		if !p.masks[c.Page] && p.Contents[3] != bmfont.GlyphAndOutline {
			return pixel
		}
	}
	value := pixel[channel]
	if p.masks[c.Page] {
		value = pixel[0]
	}
	switch {
	case p.Contents[channel] != bmfont.GlyphAndOutline:
		return [4]byte{255, 255, 255, value}
	case value < 128:
		return [4]byte{0, 0, 0, 2 * value}
	}
	light := byte(2*int(value) - 255)
	return [4]byte{light, light, light, 255}
}

// slant returns the whole pixels by which faux italic moves a row of a glyph.
func (p *pages) slant(c *bmfont.Char, y int, faux emphasis) int {
	if faux&italic == 0 {
		return 0
	}
	return int(math32.Floor(float32(p.Base-c.YOffset-y-1) * fauxSlant))
}

// cut returns a glyph at the font's own size.
func (p *pages) cut(id font.GID, faux emphasis) bitmap {
	c, extra := &p.Chars[id], 0
	if c.Width == 0 || c.Height == 0 {
		return bitmap{}
	}
	if faux&bold != 0 {
		extra = int(p.stroke())
	}
	left := p.slant(c, c.Height-1, faux)
	image := &asset.Image{Name: "glyph", Width: c.Width + extra + p.slant(c, 0, faux) - left, Height: c.Height}
	for y := range image.Height {
		shift := p.slant(c, y, faux) - left
		for x := range image.Width {
			pixel := p.texel(c, x-shift, y)
			for back := 1; back <= extra; back++ {
				if other := p.texel(c, x-shift-back, y); other[3] > pixel[3] || other[3] == pixel[3] && other[1] > pixel[1] {
					pixel = other
				}
			}
			image.Pix = append(image.Pix, pixel[:]...)
		}
	}
	return bitmap{image, math32.Vec2(float32(c.XOffset+left), float32(c.YOffset-p.Base))}
}

// rasterize scales a glyph with a box filter, which at a whole multiple repeats each
// pixel. So it is sharp in a layer of either filter. It has a clear border, as others do.
func (p *pages) rasterize(k glyphKey) bitmap {
	own, scale := p.cut(k.id, k.faux), k.size/float32(p.Size)
	if own.image == nil {
		return own
	}
	low, high := own.corner.Scale(scale), own.corner.Add(math32.Vec2(float32(own.image.Width), float32(own.image.Height))).Scale(scale)
	corner := math32.Vec2(math32.Floor(low.X)-1, math32.Floor(low.Y)-1)
	w, h := math32.Ceil(high.X)+1-corner.X, math32.Ceil(high.Y)+1-corner.Y
	if drawable := w > 2 && w <= maxRasterSide && h > 2 && h <= maxRasterSide; !drawable {
		return bitmap{}
	}
	image := &asset.Image{Name: "glyph", Width: int(w), Height: int(h), Pix: make([]byte, 0, 4*int(w*h))}
	for y := range image.Height {
		for x := range image.Width {
			from := corner.Add(math32.Vec2(float32(x), float32(y))).Sub(low)
			pixel := mean(own.image, math32.Rect(from.X/scale, from.Y/scale, 1/scale, 1/scale))
			image.Pix = append(image.Pix, pixel[:]...)
		}
	}
	return bitmap{image, corner}
}

// mean returns the colour of a box of an image, outside which all is clear.
func mean(image *asset.Image, box math32.Box2) [4]byte {
	var sum [4]float32
	for y := max(int(box.Min.Y), 0); y < image.Height && float32(y) < box.Max.Y; y++ {
		for x := max(int(box.Min.X), 0); x < image.Width && float32(x) < box.Max.X; x++ {
			pixel, shared := image.Pix[4*(y*image.Width+x):], box.Intersect(math32.Rect(float32(x), float32(y), 1, 1)).Size()
			weight := shared.X * shared.Y * float32(pixel[3])
			sum = [4]float32{sum[0] + weight*float32(pixel[0]), sum[1] + weight*float32(pixel[1]), sum[2] + weight*float32(pixel[2]), sum[3] + weight}
		}
	}
	alpha := min(sum[3]/(box.Size().X*box.Size().Y)+0.5, 255)
	if !(alpha >= 1) {
		return [4]byte{255, 255, 255, 0}
	}
	return [4]byte{byte(sum[0]/sum[3] + 0.5), byte(sum[1]/sum[3] + 0.5), byte(sum[2]/sum[3] + 0.5), byte(alpha)}
}

// appendOutline goes round each run of a row's pixels that are at least half opaque.
func (p *pages) appendOutline(curves []Curve, id font.GID) []Curve {
	c := &p.Chars[id]
	place := func(x, y int) math32.Vector2 {
		return math32.Vec2(float32(c.XOffset+x), float32(c.YOffset-p.Base+y)).Scale(1 / float32(p.Size))
	}
	for y := range c.Height {
		for x := 0; x < c.Width; x++ {
			from := x
			for p.texel(c, x, y)[3] >= 128 {
				x++
			}
			corners := [...]math32.Vector2{place(from, y), place(x, y), place(x, y+1), place(from, y+1)}
			for i := 0; x > from && i < len(corners); i++ {
				curves = append(curves, Curve{corners[i], corners[i], corners[(i+1)%len(corners)]})
			}
		}
	}
	return curves
}
