package asset

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"

	"github.com/ingot3d/ingot/asset/internal/imageheader"
	"github.com/ingot3d/ingot/asset/internal/source"
	"github.com/ingot3d/ingot/asset/internal/webp"
)

const maxImageSide = 32768

// codec is an image format. They are listed here, and not looked up in package
// image, so that what loads does not depend on what else a program imports.
type codec struct {
	name, magic  string
	decodeConfig func(io.Reader) (image.Config, error)
	decode       func(io.Reader) (image.Image, error)
	header       func([]byte) imageheader.Header

	// maxPixels is the most that a file of this length can hold.
	maxPixels func(data []byte) int64
}

var codecs = []codec{
	{"PNG", "\x89PNG\r\n\x1a\n", png.DecodeConfig, png.Decode, imageheader.PNG, func(data []byte) int64 {
		const bitDepthAt, bestDeflateRatio = 24, 1032
		return int64(len(data)) * bestDeflateRatio * 8 / int64(max(data[bitDepthAt], 1))
	}},
	{"JPEG", "\xff\xd8", jpeg.DecodeConfig, jpeg.Decode, imageheader.JPEG, func(data []byte) int64 {
		const pixelsPerBlock = 64 // and a block takes at least one bit
		return int64(len(data)) * 8 * pixelsPerBlock
	}},
	{"WebP", "RIFF", webp.DecodeConfig, webp.Decode, imageheader.WebP, imageheader.WebPPixels},
}

func codecFor(data []byte) (*codec, error) {
	if err := source.CheckPresent(data); err != nil {
		return nil, err
	}
	switch {
	case bytes.HasPrefix(data, []byte("RIFF")) && imageheader.WebPAnimated(data):
		return nil, errors.New("animated WebP images are not supported; take a frame with: webpmux -get frame 1 IN.webp -o OUT.webp")
	case bytes.HasPrefix(data, []byte("\xabKTX 20")):
		return nil, errors.New("KTX2 images are not supported; convert it with: ktx extract --transcode rgba8 IN.ktx2 OUT.png")
	}
	for i := range codecs {
		if bytes.HasPrefix(data, []byte(codecs[i].magic)) {
			return &codecs[i], nil
		}
	}
	for _, other := range [][2]string{{"KTX", "\xabKTX"}, {"DDS", "DDS "}, {"GIF", "GIF8"}, {"BMP", "BM"}, {"OpenEXR", "v/1\x01"}, {"TIFF", "II*\x00"}, {"TIFF", "MM\x00*"}} {
		if bytes.HasPrefix(data, []byte(other[1])) {
			return nil, fmt.Errorf("%s images are not supported; convert it to PNG or JPEG", other[0])
		}
	}
	if isHDR(data) {
		return nil, errors.New("a model's texture cannot be a Radiance HDR image; convert it to PNG or JPEG")
	}
	return nil, errors.New("not a PNG, JPEG or WebP image; convert it to one")
}

// admitImage checks the header of a PNG, JPEG or WebP, and reserves the memory that it
// will take. Unless upright is set, its pixels are to stay as they are stored.
func (l loading) admitImage(name string, data []byte, upright bool) (imageJob, error) {
	c, err := codecFor(data)
	if err != nil {
		return imageJob{}, err
	}
	config, err := c.decodeConfig(bytes.NewReader(data))
	if err != nil {
		return imageJob{}, fmt.Errorf("unreadable %s: %w", c.name, err)
	}
	w, h := int64(config.Width), int64(config.Height)
	if err := checkImageSize(c.name, data, w, h, c.maxPixels(data)); err != nil {
		return imageJob{}, err
	}
	header, size := c.header(data), int64(RGBA8.Size())*w*h
	working := int64(header.WorkingBytes * float64(w*h))
	if !upright {
		header.Orientation = imageheader.Orientation{}
	} else if header.Orientation != (imageheader.Orientation{}) {
		working += size
	}
	if err := l.root.Budget.SpendImage(w, h, size, working); err != nil {
		return imageJob{}, err
	}
	return l.newImageJob(name, data, header.Orientation), nil
}

func checkImageSize(format string, data []byte, w, h, maxPixels int64) error {
	switch {
	case min(w, h) < 1 || max(w, h) > maxImageSide:
		return fmt.Errorf("%d x %d pixels is outside 1 to %d a side; resize it", w, h, maxImageSide)
	case w*h > maxPixels:
		return fmt.Errorf("the %s is cut short: %d bytes cannot hold %d x %d pixels", format, len(data), w, h)
	}
	return nil
}

// decode fills in the size and pixels from data that admitImage has passed.
func (img *Image) decode(data []byte, orientation imageheader.Orientation, p *progress) error {
	c, err := codecFor(data)
	if err != nil {
		return err
	}
	decoded, err := c.decode(progressReader{bytes.NewReader(data), p})
	if err != nil {
		return fmt.Errorf("unreadable %s: %w", c.name, err)
	}
	var pix []byte
	switch d := decoded.(type) {
	case *image.NRGBA:
		pix = d.Pix
	case *image.RGBA: // the decoders use this only for opaque images
		pix = d.Pix
	}
	size := decoded.Bounds().Size()
	if len(pix) != 4*size.X*size.Y {
		pix = NewImage(decoded).Pix
	}
	img.Pix, img.Width, img.Height = orientation.Apply(pix, size.X, size.Y)
	return nil
}
