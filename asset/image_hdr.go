package asset

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/ingot3d/ingot/asset/internal/radiance"
	"github.com/ingot3d/ingot/asset/internal/source"
	"github.com/ingot3d/ingot/math32"
)

func isHDR(data []byte) bool { return bytes.HasPrefix(data, []byte(radiance.Magic)) }

// decodeHDR allocates the pixels only once it has seen that the file holds them.
func decodeHDR(data []byte, budget *source.Budget, p *progress) (*Image, error) {
	// Runs within a channel reach 16 pixels a byte. The older runs of whole pixels
	// have no such bound, so a plain picture of modest size is let through too.
	const pixelsPerByte, freePixels = 64, 1 << 21

	picture, err := radiance.Open(data)
	if err != nil {
		return nil, fmt.Errorf("unreadable HDR: %w", err)
	}
	img := &Image{Width: picture.Width, Height: picture.Height, Format: RGBA32F}
	w, h, size := int64(img.Width), int64(img.Height), RGBA32F.Size()
	if err := checkImageSize("HDR", data, w, h, freePixels+pixelsPerByte*int64(len(data))); err != nil {
		return nil, err
	}
	if err := budget.Spend(int64(size) * w * h); err != nil {
		return nil, err
	}
	if err := picture.Check(); err != nil {
		return nil, fmt.Errorf("unreadable HDR: %w", err)
	}
	img.Pix = make([]byte, size*img.Width*img.Height)
	p.begin(1, len(data))
	return img, picture.Decode(func(index int, c math32.Color) {
		for i, v := range [4]float32{c.R, c.G, c.B, 1} {
			binary.LittleEndian.PutUint32(img.Pix[size*index+4*i:], math.Float32bits(v))
		}
	}, p.advance)
}
