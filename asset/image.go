package asset

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
)

// PixelFormat is the layout of one pixel of an [Image].
type PixelFormat uint8

// RGBA8 is a byte each of red, green, blue and alpha, not premultiplied. Whether
// the colours are sRGB or linear depends on the image's use, not on its file.
const RGBA8 PixelFormat = 0

// Image is a grid of pixels, ready to upload.
type Image struct {
	Name          string
	Width, Height int
	Format        PixelFormat
	Pix           []byte // rows from the top, with no padding
}

// NewImage copies any image into the [RGBA8] format.
func NewImage(src image.Image) *Image {
	bounds := src.Bounds()
	img := &Image{Width: bounds.Dx(), Height: bounds.Dy()}
	img.Pix = make([]byte, 4*img.Width*img.Height)
	dst := &image.NRGBA{Pix: img.Pix, Stride: 4 * img.Width, Rect: bounds}

	// Straight alpha is copied by hand: image/draw goes through premultiplied
	// values, which loses the colour of transparent texels that filtering needs.
	switch src := src.(type) {
	case *image.NRGBA:
		for y := range img.Height {
			copy(img.Pix[y*dst.Stride:][:dst.Stride], src.Pix[y*src.Stride:])
		}
	case *image.NRGBA64:
		for y := range img.Height {
			from, to := src.Pix[y*src.Stride:], img.Pix[y*dst.Stride:][:dst.Stride]
			for i := range to {
				to[i] = from[2*i]
			}
		}
	case *image.Paletted:
		copyPaletted(dst, src)
	default:
		if o, ok := src.(interface{ Opaque() bool }); ok && o.Opaque() {
			// The two layouts agree when opaque, and image/draw is fast for this one.
			draw.Draw((*image.RGBA)(dst), bounds, src, bounds.Min, draw.Src)
		} else {
			draw.Draw(dst, bounds, src, bounds.Min, draw.Src)
		}
	}
	return img
}

func copyPaletted(dst *image.NRGBA, src *image.Paletted) {
	var palette [256][4]byte
	for i, c := range src.Palette[:min(len(src.Palette), len(palette))] {
		n, _ := color.NRGBAModel.Convert(c).(color.NRGBA)
		palette[i] = [4]byte{n.R, n.G, n.B, n.A}
	}
	for y := range dst.Rect.Dy() {
		row := dst.Pix[y*dst.Stride:]
		for x, index := range src.Pix[y*src.Stride:][:dst.Rect.Dx()] {
			*(*[4]byte)(row[4*x:]) = palette[index]
		}
	}
}

// Validate reports why an image is unsafe to upload: it has no area, an unknown
// format, or the wrong number of bytes. Loaded images are valid.
func (img *Image) Validate() error {
	name := label("image", img.Name)
	switch {
	case img.Format != RGBA8:
		return fmt.Errorf("%s: pixel format %d is unknown", name, img.Format)
	case img.Width < 1 || img.Height < 1:
		return fmt.Errorf("%s: a size of %d x %d holds no pixels", name, img.Width, img.Height)
	case img.Width > len(img.Pix)/4/img.Height || len(img.Pix) != 4*img.Width*img.Height:
		return fmt.Errorf("%s: Pix has %d bytes, not 4 for each of %d x %d pixels", name, len(img.Pix), img.Width, img.Height)
	}
	return nil
}
