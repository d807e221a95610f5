package render

import (
	"encoding/binary"
	"math"

	"github.com/ingot3d/ingot/asset"
)

const maxHalf = 65504

// half returns the bits of the nearest finite half float. NaN becomes 0.
func half(x float32) uint16 {
	if math.IsNaN(float64(x)) {
		return 0
	}
	sign, size := uint16(math.Float32bits(x)>>16)&0x8000, min(max(x, -x), maxHalf)
	if size < 0x1p-14 {
		return sign | uint16(size*0x1p24+0.5)
	}
	return sign | uint16((math.Float32bits(size)+1<<12)>>13-(127-15)<<10)
}

// halfPixels returns a float image as half floats, which every device can filter.
func halfPixels(img *asset.Image) []byte {
	pix := make([]byte, 0, len(img.Pix)/2)
	for i := 0; i < len(img.Pix); i += 4 {
		pix = binary.LittleEndian.AppendUint16(pix, half(math.Float32frombits(binary.LittleEndian.Uint32(img.Pix[i:]))))
	}
	return pix
}

// floatImage returns an opaque image, given the red, green and blue of each pixel.
func floatImage(name string, width, height int, at func(x, y int) (r, g, b float32)) *asset.Image {
	img := &asset.Image{Name: name, Width: width, Height: height, Format: asset.RGBA32F, Pix: make([]byte, 0, width*height*asset.RGBA32F.Size())}
	for y := range height {
		for x := range width {
			r, g, b := at(x, y)
			for _, c := range [...]float32{r, g, b, 1} {
				img.Pix = binary.LittleEndian.AppendUint32(img.Pix, math.Float32bits(c))
			}
		}
	}
	return img
}
