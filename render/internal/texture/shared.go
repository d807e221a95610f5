package texture

import (
	"cmp"
	"fmt"
	"image"
	"reflect"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Shared is an image that was uploaded for the materials that refer to it.
type Shared struct {
	*Texture
	key   Key
	users int
	base  *Shared // with the default sampler, whose pixels it has; nil if it is that one
}

// Key names an image and its sampler.
type Key struct {
	Image   *asset.Image
	Foreign image.Image // in place of Image
	Sampler asset.Sampler

	target *Texture // that Image stands for
}

func (k Key) pixels(maxSide int) (*asset.Image, error) {
	if k.Foreign == nil {
		return k.Image, nil
	}
	if v := reflect.ValueOf(k.Foreign); v.Kind() == reflect.Pointer && v.IsNil() {
		return nil, fmt.Errorf("the %T is nil", k.Foreign)
	}
	// Before it is copied, as some images have no end.
	if size := k.Foreign.Bounds().Size(); min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxSide {
		return nil, fmt.Errorf("%d x %d pixels: the device takes sides of 1 to %d", size.X, size.Y, maxSide)
	}
	return asset.NewImage(k.Foreign), nil
}

// Share uploads an image once, whatever its samplers. Linear is the colour space of its first use.
func (s *Store) Share(key Key, linear bool) (t *Shared, err error) {
	key.target = s.standIns[key.Image]
	if t = s.shared[key]; t == nil {
		t = &Shared{key: key}
		if err := t.load(s, linear); err != nil {
			return nil, err
		}
		s.shared[key] = t
	}
	t.users++
	return t, nil
}

func (t *Shared) load(s *Store, linear bool) (err error) {
	key, plain := t.key, t.key.Sampler == asset.Sampler{}
	switch {
	case key.target != nil && plain:
		t.Texture, err = key.target.WithSampler(key.target.options)
	case plain:
		var img *asset.Image
		if img, err = key.pixels(s.dev.MaxSide(vk.IMAGE_USAGE_SAMPLED_BIT)); err == nil {
			t.Texture, err = s.New(img, linear, Sampling(key.Sampler))
		}
	default:
		if t.base, err = s.Share(Key{Image: key.Image, Foreign: key.Foreign}, linear); err != nil {
			return err
		}
		if t.Texture, err = t.base.WithSampler(Sampling(key.Sampler)); err != nil {
			s.Unshare(t.base)
		}
	}
	return err
}

// Replaced reports whether the image has begun or ceased to stand for a target since it was shared.
func (t *Shared) Replaced() bool { return t.key.target != t.store.standIns[t.key.Image] }

// Unshare ends a use of each.
func (s *Store) Unshare(textures ...*Shared) {
	for _, t := range textures {
		if t.users--; t.users > 0 {
			continue
		}
		t.Close()
		delete(s.shared, t.key)
		if t.base != nil {
			s.Unshare(t.base)
		}
	}
}

// Refresh copies an image's pixels again, if it is shared.
func (s *Store) Refresh(img *asset.Image) error {
	if t := s.shared[Key{Image: img}]; t != nil {
		return t.Update(img)
	}
	return nil
}

func pixel(r, g, b, a byte) *asset.Image {
	return &asset.Image{Width: 1, Height: 1, Pix: []byte{r, g, b, a}}
}

// White is one opaque pixel.
var White = pixel(255, 255, 255, 255)

var neutralImages = map[string]*asset.Image{
	"white":       White,
	"black":       pixel(0, 0, 0, 255),
	"transparent": pixel(0, 0, 0, 0),
	"normal":      {Width: 1, Height: 1, Format: asset.RGBA32F, Pix: gpu.Bytes([]float32{0.5, 0.5, 1, 1})}, // no byte is a half
}

// Neutral returns what stands in for a texture that is not set: its @default, or for integers, zero.
func Neutral(b *material.Binding) *asset.Image {
	if b.Kind != shaderreflect.Sampler && numbersOf(b) != shaderreflect.KindFloat {
		return neutralImages["transparent"]
	}
	return neutralImages[cmp.Or(b.Hint.Texture, "white")]
}
