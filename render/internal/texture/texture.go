// Package texture keeps images on the GPU, in the forms in which shaders ask for them.
package texture

import (
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Vulkan requires every device to draw to and sample these.
const (
	LightFormat   = vk.FORMAT_R16G16B16A16_SFLOAT
	PictureFormat = vk.FORMAT_R8G8B8A8_SRGB
)

const uploadedUsage = vk.IMAGE_USAGE_SAMPLED_BIT | vk.IMAGE_USAGE_TRANSFER_SRC_BIT | vk.IMAGE_USAGE_TRANSFER_DST_BIT

// Store makes a device's textures.
type Store struct {
	// Revision counts the changes after which some descriptor set may have to be written again.
	Revision int

	dev      *gpu.Device
	project  Projector
	shared   map[Key]*Shared
	standIns map[*asset.Image]*Texture
	blanks   map[form]*Texture // storage images
}

// Projector draws an equirectangular panorama on the top level of a cube.
type Projector func(panorama gpu.Resource, cube *gpu.Image) error

// NewStore returns an empty store.
func NewStore(d *gpu.Device, project Projector) *Store {
	return &Store{dev: d, project: project, shared: map[Key]*Shared{}, standIns: map[*asset.Image]*Texture{}, blanks: map[form]*Texture{}}
}

// Close releases what the store made for itself.
func (s *Store) Close() {
	for _, t := range s.blanks {
		t.Close()
	}
}

// Texture is an image and a way of sampling it.
type Texture struct {
	store   *Store
	options gpu.SamplerOptions
	sampler vk.Sampler
	*texels // empty once it is closed
}

// texels are the pixels of all the textures that WithSampler has made from one.
type texels struct {
	Image *gpu.Image
	// Drawn counts the pictures that a target has had, from 1. It is 0 for any other texture.
	Drawn int
	// Updates counts the calls of Update.
	Updates int

	copies          []*gpu.Image // of the same pixels in other forms, made when a shader needs them
	linear, mipmaps bool
	users           int
}

// Sampling returns the options for an asset's sampler.
func Sampling(s asset.Sampler) gpu.SamplerOptions {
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

// New copies an image to the GPU. Linear says that bytes are data, and not sRGB.
func (s *Store) New(img *asset.Image, linear bool, o gpu.SamplerOptions) (*Texture, error) {
	t, err := s.wrap(&texels{linear: linear, mipmaps: !o.NoMipmaps}, o)
	if err != nil {
		return nil, err
	}
	if err := t.Update(img); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

func (s *Store) wrap(pixels *texels, o gpu.SamplerOptions) (*Texture, error) {
	sampler, err := s.dev.Sampler(o)
	if err != nil {
		return nil, err
	}
	pixels.users++
	return &Texture{store: s, options: o, sampler: sampler, texels: pixels}, nil
}

// WithSampler returns a texture that reads the same pixels in another way.
func (t *Texture) WithSampler(o gpu.SamplerOptions) (*Texture, error) {
	return t.store.wrap(t.texels, o)
}

// Update replaces the pixels. An image that is refused leaves the texture as it was.
func (t *Texture) Update(img *asset.Image) error {
	switch {
	case t.Drawn > 0:
		return errors.New("the texture is a target; draw a frame to it, or make another with NewTexture")
	case t.Image != nil && t.Image.IsStorage():
		return errors.New("the texture is a storage image; write to it from a shader, or make another with NewTexture")
	case img == nil:
		return errors.New("the texture's image is nil")
	}
	if err := img.Validate(); err != nil {
		return err
	}
	t.Updates++
	if err := t.upload(img); err != nil {
		return fmt.Errorf("image %q: %w", img.Name, err)
	}
	return t.store.dev.SubmitIfFull()
}

func (t *Texture) upload(img *asset.Image) error {
	d := t.store.dev
	o := gpu.ImageOptions{Width: img.Width, Height: img.Height, Format: byteFormat(t.linear), Usage: uploadedUsage}
	if img.Format == asset.RGBA32F {
		o.Format = LightFormat
	}
	if o.Height > d.MaxSide(o.Usage) && o.Width > 1 && o.Height%o.Width == 0 { // a column that can only be layers
		o.Shape, o.Height, o.Layers = gpu.Array, o.Width, uint32(o.Height/o.Width)
	}
	if old := t.Image; old != nil && old.Width == o.Width && old.Height == o.Height && old.Layers == max(o.Layers, 1) && old.Format == o.Format {
		err := write(d, old, img)
		for i := 0; i < len(t.copies) && err == nil; i++ {
			err = t.fill(t.copies[i])
		}
		return err
	}
	if t.mipmaps {
		o.Levels = d.MipLevels(o.Format, o.Width, o.Height)
	}
	image, err := d.NewImage(o)
	if err == nil {
		err = write(d, image, img)
	}
	if err != nil {
		d.FreeImage(image)
		return err
	}
	t.setImage(image)
	return nil
}

// write stores floats as halves, which every device can filter.
func write(d *gpu.Device, to *gpu.Image, img *asset.Image) error {
	size, convert := len(img.Pix), func(to, from []byte) { copy(to, from) }
	if img.Format == asset.RGBA32F {
		size, convert = size/2, halve
	}
	memory, staged, err := d.Scratch(size)
	if err == nil {
		convert(memory, img.Pix)
		d.WriteImage(to, staged)
	}
	return err
}

func byteFormat(linear bool) vk.Format {
	if linear {
		return vk.FORMAT_R8G8B8A8_UNORM
	}
	return PictureFormat
}

// Resource returns the texture as it was made.
func (t *Texture) Resource() gpu.Resource {
	return gpu.Resource{View: t.Image.View, Sampler: t.sampler}
}

// Read waits for the GPU, and returns the top level as it is stored.
func (t *Texture) Read() ([]byte, error) {
	im := t.Image
	pixels := make([]byte, im.Width*im.Height*int(im.Layers)*texelSize(im.Format))
	return pixels, t.store.dev.ReadImage(im, pixels)
}

func (t *Texture) setImage(image *gpu.Image) {
	if s := t.store; t.Image != nil {
		for _, im := range append(t.copies, t.Image) {
			s.dev.FreeImage(im)
		}
		s.Revision++
	}
	t.Image, t.copies = image, nil
}

// Close releases the texture, and its pixels if no other has them.
func (t *Texture) Close() {
	if t.users--; t.users == 0 {
		t.setImage(nil)
	} else {
		t.texels = new(texels)
		t.store.Revision++
	}
}
