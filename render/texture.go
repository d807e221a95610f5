package render

import (
	"errors"
	"fmt"
	"image"
	"reflect"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Texture is an image on the GPU, with its mipmaps and its way of being sampled.
type Texture struct {
	r       *Renderer
	options TextureOptions
	image   *gpu.Image
	twin    *gpu.Image // the same bytes in the other colour space; made when a sampler needs it
	sampler vk.Sampler
	target  *target // nil unless frames are drawn to it
}

// TextureOptions describes a texture. The zero value is sRGB colour that repeats,
// with mipmaps and, except on a software device, anisotropic filtering.
type TextureOptions struct {
	// Linear says that the pixels are data, such as normals. It only saves memory: a sampler
	// decodes sRGB if it is marked @color, and one that disagrees with this gets a second copy.
	Linear  bool
	Sampler asset.Sampler
}

// NewTexture copies an image to the GPU. It keeps no reference to img.
// A float image is always linear, and is stored as half floats.
func (r *Renderer) NewTexture(img *asset.Image, o TextureOptions) (*Texture, error) {
	if err := r.usable(); err != nil {
		return nil, err
	}
	sampler, err := r.dev.Sampler(samplerOptions(o.Sampler))
	if err != nil {
		return nil, err
	}
	t := &Texture{r: r, options: o, sampler: sampler}
	r.open[t] = struct{}{}
	if err := t.Update(img); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func samplerOptions(s asset.Sampler) gpu.SamplerOptions {
	filters := map[asset.Filter]vk.Filter{asset.FilterLinear: vk.FILTER_LINEAR, asset.FilterNearest: vk.FILTER_NEAREST}
	mipModes := map[asset.Filter]vk.SamplerMipmapMode{asset.FilterLinear: vk.SAMPLER_MIPMAP_MODE_LINEAR, asset.FilterNearest: vk.SAMPLER_MIPMAP_MODE_NEAREST}
	wraps := map[asset.Wrap]vk.SamplerAddressMode{
		asset.WrapRepeat: vk.SAMPLER_ADDRESS_MODE_REPEAT,
		asset.WrapClamp:  vk.SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
		asset.WrapMirror: vk.SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
	}
	return gpu.SamplerOptions{
		Mag: filters[s.MagFilter], Min: filters[s.MinFilter], Mip: mipModes[s.MipFilter], WrapU: wraps[s.WrapU], WrapV: wraps[s.WrapV],
		// Hardware may blur a nearest filter that is also anisotropic.
		Anisotropic: s.MagFilter == asset.FilterLinear && s.MinFilter == asset.FilterLinear && !s.NoMipmaps,
	}
}

// Update replaces the pixels, which may change the size, in every material that has the texture.
// An image that is refused leaves the texture as it was.
func (t *Texture) Update(img *asset.Image) error {
	if err := t.r.owns(t, "texture"); err != nil {
		return err
	}
	if t.target != nil {
		return errors.New("the texture is a target; draw a frame to it, or make another with NewTexture")
	}
	if img == nil {
		return errors.New("the texture's image is nil")
	}
	if err := img.Validate(); err != nil {
		return err
	}
	if err := t.upload(img); err != nil {
		return fmt.Errorf("image %q: %w", img.Name, err)
	}
	return t.r.dev.SubmitIfFull()
}

func (t *Texture) upload(img *asset.Image) error {
	d := t.r.dev
	o := gpu.ImageOptions{
		Width: img.Width, Height: img.Height, Format: byteFormat(t.options.Linear),
		Usage: vk.IMAGE_USAGE_SAMPLED_BIT | vk.IMAGE_USAGE_TRANSFER_SRC_BIT | vk.IMAGE_USAGE_TRANSFER_DST_BIT,
	}
	pixels := img.Pix
	if img.Format == asset.RGBA32F {
		o.Format, pixels = lightFormat, halfPixels(img)
	}
	if t.image != nil && t.image.Width == o.Width && t.image.Height == o.Height && t.image.Format == o.Format {
		if err := d.WriteImage(t.image, pixels); err != nil {
			return err
		}
		t.fillTwin()
		return nil
	}
	if !t.options.Sampler.NoMipmaps {
		o.Levels = d.MipLevels(o.Format, o.Width, o.Height)
	}
	image, err := d.NewImage(o)
	if err == nil {
		err = d.WriteImage(image, pixels)
	}
	if err != nil {
		d.FreeImage(image)
		return err
	}
	t.setImage(image)
	return nil
}

func (t *Texture) resource() gpu.Resource {
	return gpu.Resource{View: t.image.View, Sampler: t.sampler}
}

// resourceAs is resource for a sampler that does or does not decode sRGB. The other colour space is
// a copy and not a view, as its mipmaps differ: sRGB averages light, and data averages numbers.
func (t *Texture) resourceAs(linear bool) (_ gpu.Resource, err error) {
	if linear == t.options.Linear || t.target != nil || t.image.Format == lightFormat {
		return t.resource(), nil
	}
	if t.twin == nil {
		o := t.image.ImageOptions
		o.Format = byteFormat(linear)
		if t.twin, err = t.r.dev.NewImage(o); err != nil {
			return gpu.Resource{}, err
		}
		t.fillTwin()
	}
	return gpu.Resource{View: t.twin.View, Sampler: t.sampler}, nil
}

func (t *Texture) fillTwin() {
	if d := t.r.dev; t.twin != nil {
		d.CopyImage(t.image, t.twin, 0, 0)
		d.MakeMipmaps(t.twin)
		d.Transition(t.image, gpu.Sampled)
	}
}

func byteFormat(linear bool) vk.Format {
	if linear {
		return vk.FORMAT_R8G8B8A8_UNORM
	}
	return vk.FORMAT_R8G8B8A8_SRGB
}

// Size returns the width and height in pixels, which are 0 once it is closed.
func (t *Texture) Size() (width, height int) {
	if t.image == nil {
		return 0, 0
	}
	return t.image.Width, t.image.Height
}

func (t *Texture) setImage(image *gpu.Image) {
	if t.image != nil {
		t.r.dev.FreeImage(t.image)
		t.r.dev.FreeImage(t.twin)
		t.r.bindingRevision++
	}
	t.image, t.twin = image, nil
}

// Close releases the texture. Materials that still have it see their neutral default.
func (t *Texture) Close() {
	if t.r.disown(t) {
		t.setImage(nil)
		if t.target != nil {
			t.target.picture = nil // it was the image
			t.target.freeSized(t.r.dev)
		}
	}
}

// sharedTexture is an image that the renderer uploaded for the materials that refer to it.
type sharedTexture struct {
	*Texture
	key   sharedKey
	users int
}

type sharedKey struct {
	image   *asset.Image
	foreign image.Image // in place of image
	options TextureOptions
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

func (r *Renderer) share(key sharedKey) (*sharedTexture, error) {
	s := r.shared[key]
	if s == nil {
		img, err := key.pixels(r.dev.MaxSide(vk.IMAGE_USAGE_SAMPLED_BIT))
		if err != nil {
			return nil, err
		}
		t, err := r.NewTexture(img, key.options)
		if err != nil {
			return nil, err
		}
		s = &sharedTexture{Texture: t, key: key}
		r.shared[key] = s
	}
	s.users++
	return s, nil
}

func (r *Renderer) unshare(textures []*sharedTexture) {
	for _, s := range textures {
		if s.users--; s.users == 0 {
			s.Close()
			delete(r.shared, s.key)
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
