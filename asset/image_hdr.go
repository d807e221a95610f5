package asset

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/ingot3d/ingot/asset/internal/imageheader"
	"github.com/ingot3d/ingot/asset/internal/radiance"
	"github.com/ingot3d/ingot/math32"
)

func isHDR(data []byte) bool { return bytes.HasPrefix(data, []byte(radiance.Magic)) }

// admitHDR is admitImage for a Radiance picture.
func (l loading) admitHDR(name string, data []byte) (imageJob, error) {
	// Runs within a channel reach 16 pixels a byte. The older runs of whole pixels
	// have no such bound, so a plain picture of modest size is let through too.
	const pixelsPerByte, freePixels = 64, 1 << 21

	picture, err := radiance.Open(data)
	if err != nil {
		return imageJob{}, fmt.Errorf("unreadable HDR: %w", err)
	}
	w, h := int64(picture.Width), int64(picture.Height)
	if err := checkImageSize("HDR", data, w, h, freePixels+pixelsPerByte*int64(len(data))); err != nil {
		return imageJob{}, err
	}
	if err := l.root.Budget.SpendImage(w, h, int64(RGBA32F.Size())*w*h, 0); err != nil {
		return imageJob{}, err
	}
	return l.newImageJob(name, data, imageheader.Orientation{}), nil
}

// decodeHDR allocates the pixels only once it has seen that the file holds them.
func (img *Image) decodeHDR(data []byte, p *progress) error {
	picture, err := radiance.Open(data)
	if err == nil {
		err = picture.Check()
	}
	if err != nil {
		return fmt.Errorf("unreadable HDR: %w", err)
	}
	size := RGBA32F.Size()
	pix := make([]byte, size*picture.Width*picture.Height)
	err = picture.Decode(func(index int, c math32.Color) {
		for i, v := range [4]float32{c.R, c.G, c.B, 1} {
			binary.LittleEndian.PutUint32(pix[size*index+4*i:], math.Float32bits(v))
		}
	}, p.advance)
	if err == nil {
		img.Width, img.Height, img.Format, img.Pix = picture.Width, picture.Height, RGBA32F, pix
	}
	return err
}
