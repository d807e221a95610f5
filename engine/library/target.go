package library

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/internal/jsontree"
	"github.com/ingot3d/ingot/internal/suggest"
)

const (
	targetFormat, targetVersion = "ingot.target", 1

	maxTargetBytes = 1 << 16
	maxTargetSide  = 16384
)

// TargetOptions describe a texture that a camera draws to. A ".target" file holds them:
//
//	{"format": "ingot.target", "version": 1, "width": 256, "height": 256, "hdr": true}
type TargetOptions struct {
	Width, Height int // pixels, up to 16,384; 0 means 512
	// HDR keeps the light as it is before exposure, bloom and tone mapping, for a material
	// that passes it on. Otherwise the picture is a finished one, as a sprite or a menu wants.
	HDR bool
}

// AddTarget returns a texture for a camera's Target. It is black until one draws to it. Its image
// stays black in memory, and stands for the picture wherever it is drawn: on a material, a sprite or a menu.
func (l *Library) AddTarget(o TargetOptions) (Texture, error) {
	image, err := o.standIn()
	if err != nil {
		return 0, fmt.Errorf("add target: %w", err)
	}
	e := l.texture(textureKey{image: image})
	l.markTarget(image, o)
	return Texture(l.added(e)), nil
}

// Target returns the size and kind of h, and whether it is a target and alive.
func (l *Library) Target(h Texture) (TargetOptions, bool) {
	image, _ := l.Texture(h)
	if use := l.uses[image]; use != nil && use.target {
		return TargetOptions{image.Width, image.Height, use.hdr}, true
	}
	return TargetOptions{}, false
}

func (l *Library) markTarget(image *asset.Image, o TargetOptions) {
	l.uses[image].target, l.uses[image].hdr = true, o.HDR
}

func (o TargetOptions) standIn() (*asset.Image, error) {
	if min(o.Width, o.Height) < 0 || max(o.Width, o.Height) > maxTargetSide {
		return nil, fmt.Errorf("a size of %d x %d is out of range; give sides of 1 to %d, or 0 for 512", o.Width, o.Height, maxTargetSide)
	}
	width, height := cmp.Or(o.Width, 512), cmp.Or(o.Height, 512)
	return &asset.Image{Width: width, Height: height, Pix: bytes.Repeat([]byte{0, 0, 0, 255}, width*height)}, nil
}

func (l *Library) readTarget(f file) reading {
	data, err := f.read(maxTargetBytes)
	if err != nil {
		return reading{err: err}
	}
	o, err := parseTarget(data)
	if fault, ok := errors.AsType[*jsontree.Error](err); ok {
		return reading{err: fmt.Errorf("%s:%d: %w", f.typed, fault.Line, err)}
	}
	image, err := o.standIn()
	plain := l.textureReading(image, err)
	return reading{err: err, install: func(e *entry) error {
		defer l.markTarget(image, o)
		return plain.install(e)
	}}
}

// parseTarget's error is a [*jsontree.Error].
func parseTarget(data []byte) (o TargetOptions, _ error) {
	root, err := jsontree.Parse(data)
	if err != nil {
		return o, err
	}
	var format string
	var version int
	numbers := map[string]*int{"version": &version, "width": &o.Width, "height": &o.Height}
	for _, n := range root.Items {
		switch key := strings.ToLower(n.Key); {
		case key == "format":
			format = n.Text
		case key == "hdr" && n.Kind == jsontree.Bool:
			o.HDR = n.Text == "true"
		case key == "hdr":
			return o, n.Errorf(`"hdr" must be true or false`)
		case numbers[key] == nil:
			return o, n.Errorf("a target file has no key %.80q; %s", n.Key, suggest.Advice(key, []string{"format", "version", "width", "height", "hdr"}))
		default:
			x, err := strconv.ParseFloat(n.Text, 64) // other tools write whole numbers as 3.0
			if err != nil || x != math.Trunc(x) || math.IsInf(x, 0) {
				return o, n.Errorf("%q must be a whole number", key)
			}
			if math.Abs(x) > math.MaxInt32 {
				return o, n.Errorf("%q is out of range", key)
			}
			*numbers[key] = int(x)
		}
	}
	if !strings.EqualFold(format, targetFormat) || version != targetVersion {
		return o, root.Errorf(`this program reads target files with "format": %q and "version": %d`, targetFormat, targetVersion)
	}
	return o, nil
}
