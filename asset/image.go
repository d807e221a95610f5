package asset

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"

	"github.com/ingot3d/ingot/math32"
)

// PixelFormat is the layout of one pixel of an [Image].
type PixelFormat uint8

// The pixel formats. Each has red, green, blue and alpha, not premultiplied.
const (
	RGBA8   PixelFormat = iota // bytes; sRGB or linear according to the image's use, not its file
	RGBA32F                    // little-endian float32s, linear, which may exceed 1
)

// Size returns the bytes in one pixel, or 0 for an unknown format.
func (f PixelFormat) Size() int {
	switch f {
	case RGBA8:
		return 4
	case RGBA32F:
		return 16
	}
	return 0
}

// Image is a grid of pixels, ready to upload.
type Image struct {
	Name          string
	Width, Height int
	Format        PixelFormat
	Pix           []byte // rows from the top, with no padding
}

// At returns the pixel x from the left and y from the top, as it is stored: bytes
// are scaled to 0 to 1 and not converted from sRGB. Outside the image it is zero.
func (img *Image) At(x, y int) math32.Color4 {
	if x < 0 || y < 0 || x >= img.Width || y >= img.Height {
		return math32.Color4{}
	}
	pixel := img.Pix[(y*img.Width+x)*img.Format.Size():]
	var c [4]float32
	for i := range c {
		if img.Format == RGBA32F {
			c[i] = math.Float32frombits(binary.LittleEndian.Uint32(pixel[4*i:]))
		} else {
			c[i] = float32(pixel[i]) / 255
		}
	}
	return math32.RGBA(c[0], c[1], c[2], c[3])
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
	size := img.Format.Size()
	switch {
	case size == 0:
		return fmt.Errorf("%s: pixel format %d is unknown", label("image", img.Name), img.Format)
	case img.Width < 1 || img.Height < 1:
		return fmt.Errorf("%s: a size of %d x %d holds no pixels", label("image", img.Name), img.Width, img.Height)
	case img.Width > len(img.Pix)/size/img.Height || len(img.Pix) != size*img.Width*img.Height:
		return fmt.Errorf("%s: Pix has %d bytes, not %d for each of %d x %d pixels", label("image", img.Name), len(img.Pix), size, img.Width, img.Height)
	}
	return nil
}
