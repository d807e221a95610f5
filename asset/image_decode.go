package asset

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"io"
	"sync"
	"sync/atomic"

	"github.com/ingot3d/ingot/asset/internal/source"
)

const maxImageSide = 32768

// codec is an image format. They are listed here, and not looked up in package
// image, so that what loads does not depend on what else a program imports.
type codec struct {
	name, magic  string
	decodeConfig func(io.Reader) (image.Config, error)
	decode       func(io.Reader) (image.Image, error)

	// maxPixels is the most that a file of this length can hold.
	maxPixels func(data []byte) int64
}

var codecs = []codec{
	{"PNG", "\x89PNG\r\n\x1a\n", png.DecodeConfig, png.Decode, func(data []byte) int64 {
		const bitDepthAt, bestDeflateRatio = 24, 1032
		return int64(len(data)) * bestDeflateRatio * 8 / int64(max(data[bitDepthAt], 1))
	}},
	{"JPEG", "\xff\xd8", jpeg.DecodeConfig, jpeg.Decode, func(data []byte) int64 {
		const pixelsPerBlock = 64 // and a block takes at least one bit
		return int64(len(data)) * 8 * pixelsPerBlock
	}},
}

func codecFor(data []byte) (*codec, error) {
	if err := source.CheckPresent(data); err != nil {
		return nil, err
	}
	for i := range codecs {
		if bytes.HasPrefix(data, []byte(codecs[i].magic)) {
			return &codecs[i], nil
		}
	}
	for _, other := range [][2]string{{"WebP", "RIFF"}, {"KTX", "\xabKTX"}, {"DDS", "DDS "}, {"GIF", "GIF8"}, {"BMP", "BM"}, {"OpenEXR", "v/1\x01"}, {"TIFF", "II*\x00"}, {"TIFF", "MM\x00*"}} {
		if bytes.HasPrefix(data, []byte(other[1])) {
			return nil, fmt.Errorf("%s images are not supported; convert it to PNG or JPEG", other[0])
		}
	}
	if isHDR(data) {
		return nil, errors.New("a model's texture cannot be a Radiance HDR image; convert it to PNG or JPEG")
	}
	return nil, errors.New("not a PNG or JPEG image; convert it to one")
}

// admitImage checks an image's header and reserves its pixels.
func admitImage(data []byte, budget *source.Budget) error {
	c, err := codecFor(data)
	if err != nil {
		return err
	}
	config, err := c.decodeConfig(bytes.NewReader(data))
	if err != nil {
		return fmt.Errorf("unreadable %s: %w", c.name, err)
	}
	w, h := int64(config.Width), int64(config.Height)
	if err := checkImageSize(c.name, data, w, h, c.maxPixels(data)); err != nil {
		return err
	}
	return budget.Spend(4 * w * h)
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
func (img *Image) decode(data []byte, p *progress) error {
	c, err := codecFor(data)
	if err != nil {
		return err
	}
	decoded, err := c.decode(progressReader{bytes.NewReader(data), p})
	if err != nil {
		return fmt.Errorf("unreadable %s: %w", c.name, err)
	}
	img.Width, img.Height = decoded.Bounds().Dx(), decoded.Bounds().Dy()
	switch d := decoded.(type) {
	case *image.NRGBA:
		img.Pix = d.Pix
	case *image.RGBA: // both decoders use this only for opaque images
		img.Pix = d.Pix
	}
	if len(img.Pix) != 4*img.Width*img.Height {
		img.Pix = NewImage(decoded).Pix
	}
	return nil
}

// imageJob is an admitted image that has yet to be decoded.
type imageJob struct {
	image *Image
	data  []byte
	place string // for errors
}

// decodeImages runs the jobs and returns the error of the first that fails, in
// their own order, whatever the number of workers.
func decodeImages(jobs []imageJob, workers int, p *progress) error {
	total := 0
	for _, job := range jobs {
		total += len(job.data)
	}
	p.begin(1, total)
	errs := make([]error, len(jobs))
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(len(jobs)); i = next.Add(1) - 1 {
			if errs[i] = jobs[i].image.decode(jobs[i].data, p); errs[i] != nil {
				next.Store(int64(len(jobs))) // every earlier job has been taken already
			}
		}
	}
	var group sync.WaitGroup
	for range min(workers, len(jobs)) - 1 {
		group.Go(work)
	}
	work()
	group.Wait()
	for i, err := range errs {
		if err != nil {
			return fmt.Errorf("%s: %w", jobs[i].place, err)
		}
	}
	return nil
}
