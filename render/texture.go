package render

import (
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Texture is an image on the GPU, with its mipmaps and its way of being sampled.
type Texture struct {
	r       *Renderer
	sampler vk.Sampler
	target  *target // nil unless frames are drawn to it
	*texels         // empty once it is closed
}

// texels are the pixels of all the textures that WithSampler has made from one.
type texels struct {
	image           *gpu.Image
	twin            *gpu.Image // the same bytes in the other colour space; made when a sampler needs it
	linear, mipmaps bool
	users           int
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
	t := &Texture{r: r, sampler: sampler, texels: &texels{linear: o.Linear, mipmaps: !o.Sampler.NoMipmaps, users: 1}}
	r.open[t] = struct{}{}
	if err := t.Update(img); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// WithSampler returns a texture that reads t's pixels in another way, with no copy of them.
// Updating either changes both, and the pixels last until both are closed. It has
// mipmaps only if t was made with them.
func (t *Texture) WithSampler(s asset.Sampler) (*Texture, error) {
	if err := t.r.owns(t, "texture"); err != nil {
		return nil, err
	}
	if t.target != nil {
		return nil, errors.New("the texture is a target; give its sampler to NewTarget")
	}
	sampler, err := t.r.dev.Sampler(samplerOptions(s))
	if err != nil {
		return nil, err
	}
	other := &Texture{r: t.r, sampler: sampler, texels: t.texels}
	t.r.open[other] = struct{}{}
	t.users++
	return other, nil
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
		NoMipmaps: s.NoMipmaps,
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
		Width: img.Width, Height: img.Height, Format: byteFormat(t.linear),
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
	if t.mipmaps {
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
	if linear == t.linear || t.target != nil || t.image.Format == lightFormat {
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
	if !t.r.disown(t) {
		return
	}
	if t.users--; t.users == 0 {
		t.setImage(nil)
	} else {
		t.texels = new(texels)
		t.r.bindingRevision++
	}
	if t.target != nil {
		t.target.picture = nil // it was the image
		t.target.freeSized(t.r.dev)
	}
}
