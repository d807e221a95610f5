package texture

import (
	"encoding/binary"
	"math"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// MaxHalf is the largest half float.
const MaxHalf = 65504

// Half returns the bits of the nearest finite half float. NaN becomes 0.
func Half(x float32) uint16 {
	if math.IsNaN(float64(x)) {
		return 0
	}
	sign, size := uint16(math.Float32bits(x)>>16)&0x8000, min(max(x, -x), MaxHalf)
	if size < 0x1p-14 {
		return sign | uint16(size*0x1p24+0.5)
	}
	return sign | uint16((math.Float32bits(size)+1<<12)>>13-(127-15)<<10)
}

func halve(to, floats []byte) {
	for ; len(floats) >= 4; to, floats = to[2:], floats[4:] {
		binary.LittleEndian.PutUint16(to, Half(math.Float32frombits(binary.LittleEndian.Uint32(floats))))
	}
}

// FloatImage returns an opaque image, given the red, green and blue of each pixel.
func FloatImage(name string, width, height int, at func(x, y int) (r, g, b float32)) *asset.Image {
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

// EncodeHalves returns pixels of finite half floats as opaque sRGB.
func EncodeHalves(halves []byte) []byte {
	pixels := make([]byte, 0, len(halves)/2)
	for ; len(halves) >= 8; halves = halves[8:] {
		channel := func(i int) float32 {
			bits := uint32(binary.LittleEndian.Uint16(halves[2*i:]))
			return math.Float32frombits(bits&0x8000<<16|bits&0x7fff<<13) * 0x1p112
		}
		pixels = binary.BigEndian.AppendUint32(pixels, math32.RGB(channel(0), channel(1), channel(2)).Hex()<<8|0xff)
	}
	return pixels
}
