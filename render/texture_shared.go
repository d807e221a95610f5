package render

import (
	"fmt"
	"image"
	"reflect"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// sharedTexture is an image that the renderer uploaded for the materials that refer to it.
type sharedTexture struct {
	*Texture
	key   sharedKey
	users int
	base  *sharedTexture // with the default sampler, whose pixels it has; nil if it is that one
}

type sharedKey struct {
	image   *asset.Image
	foreign image.Image // in place of image
	sampler asset.Sampler
}

func (k sharedKey) pixels(maxSide int) (*asset.Image, error) {
	if k.foreign == nil {
		return k.image, nil
	}
	if v := reflect.ValueOf(k.foreign); v.Kind() == reflect.Pointer && v.IsNil() {
		return nil, fmt.Errorf("the %T is nil", k.foreign)
	}
	// Before it is copied, as some images have no end.
	if size := k.foreign.Bounds().Size(); min(size.X, size.Y) < 1 || max(size.X, size.Y) > maxSide {
		return nil, fmt.Errorf("%d x %d pixels: the device takes sides of 1 to %d", size.X, size.Y, maxSide)
	}
	return asset.NewImage(k.foreign), nil
}

// share uploads an image once, whatever its samplers. Linear is the colour space of its first use.
func (r *Renderer) share(key sharedKey, linear bool) (s *sharedTexture, err error) {
	if s = r.shared[key]; s == nil {
		s = &sharedTexture{key: key}
		if err := s.fill(r, linear); err != nil {
			return nil, err
		}
		r.shared[key] = s
	}
	s.users++
	return s, nil
}

func (s *sharedTexture) fill(r *Renderer, linear bool) (err error) {
	if s.key.sampler == (asset.Sampler{}) {
		img, err := s.key.pixels(r.dev.MaxSide(vk.IMAGE_USAGE_SAMPLED_BIT))
		if err == nil {
			s.Texture, err = r.NewTexture(img, TextureOptions{Linear: linear})
		}
		return err
	}
	if s.base, err = r.share(sharedKey{image: s.key.image, foreign: s.key.foreign}, linear); err != nil {
		return err
	}
	if s.Texture, err = s.base.WithSampler(s.key.sampler); err != nil {
		r.unshare(s.base)
	}
	return err
}

func (r *Renderer) unshare(textures ...*sharedTexture) {
	for _, s := range textures {
		if s.users--; s.users > 0 {
			continue
		}
		s.Close()
		delete(r.shared, s.key)
		if s.base != nil {
			r.unshare(s.base)
		}
	}
}

func pixel(r, g, b, a byte) *asset.Image {
	return &asset.Image{Width: 1, Height: 1, Pix: []byte{r, g, b, a}}
}

// neutralImages stand in for textures that are not set, by the name in a sampler's @default.
var neutralImages = map[string]*asset.Image{
	"white":       pixel(255, 255, 255, 255),
	"black":       pixel(0, 0, 0, 255),
	"transparent": pixel(0, 0, 0, 0),
	"normal":      {Width: 1, Height: 1, Format: asset.RGBA32F, Pix: gpu.Bytes([]float32{0.5, 0.5, 1, 1})}, // no byte is a half
}
