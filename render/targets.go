package render

import (
	"errors"
	"image"

	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Vulkan requires every device to draw to and sample these.
const (
	lightFormat   = vk.FORMAT_R16G16B16A16_SFLOAT
	pictureFormat = vk.FORMAT_R8G8B8A8_SRGB
	shadowFormat  = vk.FORMAT_D16_UNORM
)

// targets are the images that a frame passes through.
type targets struct {
	samples                uint32
	depthFormat            vk.Format
	sampler, shadowSampler vk.Sampler

	canvas

	shadow   *gpu.Image // made when first needed
	noShadow *gpu.Image // bound when shadow is being drawn, or is not
}

// canvas holds the images that have a frame's size.
type canvas struct {
	multisampled *gpu.Image // nil with one sample
	depth        *gpu.Image
	light        *gpu.Image
	picture      *gpu.Image // what is presented and read back
	drawn        bool       // picture holds a frame

	// Made when first needed, for full-screen passes and for bloom.
	spare    *gpu.Image
	down, up [maxBloomLevels]*gpu.Image
}

func (t *targets) init(d *gpu.Device, samples int) (err error) {
	t.samples, t.depthFormat = d.Samples(samples), vk.FORMAT_D32_SFLOAT
	if !d.Supports(t.depthFormat, vk.FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) {
		t.depthFormat = vk.FORMAT_X8_D24_UNORM_PACK32 // one of the two is required
	}
	const clamp = vk.SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE
	o := gpu.SamplerOptions{Mag: vk.FILTER_LINEAR, Min: vk.FILTER_LINEAR, WrapU: clamp, WrapV: clamp}
	if t.sampler, err = d.Sampler(o); err != nil {
		return err
	}
	o.Shadow = true // a comparison may be filtered even where its format cannot be
	if t.shadowSampler, err = d.Sampler(o); err != nil {
		return err
	}
	if t.noShadow, err = newShadowMap(d, 1); err != nil {
		return err
	}
	d.BeginPass(gpu.Pass{Depth: t.noShadow, KeepDepth: true})
	d.EndPass()
	d.Transition(t.noShadow, gpu.Sampled)
	return nil
}

func newShadowMap(d *gpu.Device, side int) (*gpu.Image, error) {
	return d.NewImage(gpu.ImageOptions{
		Width: cascades * side, Height: side, Format: shadowFormat, Usage: vk.IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | vk.IMAGE_USAGE_SAMPLED_BIT,
	})
}

func (t *targets) resize(d *gpu.Device, width, height int) (err error) {
	if t.picture != nil && t.picture.Width == width && t.picture.Height == height {
		return nil
	}
	t.freeSized(d)
	t.picture, err = d.NewImage(gpu.ImageOptions{
		Width: width, Height: height, Format: pictureFormat,
		Usage: vk.IMAGE_USAGE_COLOR_ATTACHMENT_BIT | vk.IMAGE_USAGE_SAMPLED_BIT | vk.IMAGE_USAGE_TRANSFER_SRC_BIT,
	})
	return err
}

// addDepth makes the images that only the 3D passes need.
func (t *targets) addDepth(d *gpu.Device) (err error) {
	create := func(im **gpu.Image, format vk.Format, samples, usage uint32) {
		if err == nil && *im == nil {
			*im, err = d.NewImage(gpu.ImageOptions{Width: t.picture.Width, Height: t.picture.Height, Format: format, Samples: samples, Usage: usage})
		}
	}
	const color = vk.IMAGE_USAGE_COLOR_ATTACHMENT_BIT
	if t.samples > 1 {
		create(&t.multisampled, lightFormat, t.samples, color)
	}
	create(&t.depth, t.depthFormat, t.samples, vk.IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)
	create(&t.light, lightFormat, 1, color|vk.IMAGE_USAGE_SAMPLED_BIT)
	return err
}

func (c *canvas) freeSized(d *gpu.Device) {
	for _, images := range [][]*gpu.Image{{c.multisampled, c.depth, c.light, c.picture, c.spare}, c.down[:], c.up[:]} {
		for _, im := range images {
			d.FreeImage(im)
		}
	}
	*c = canvas{}
}

func (t *targets) free(d *gpu.Device) {
	t.freeSized(d)
	d.FreeImage(t.shadow)
	d.FreeImage(t.noShadow)
}

// ReadImage returns the last frame that had no [Frame.Target], in sRGB and opaque, whether or not
// it went to a window. It waits for the GPU to finish. For a target, see [Texture.ReadImage].
func (r *Renderer) ReadImage() (*image.RGBA, error) {
	if err := r.usable(); err != nil {
		return nil, err
	}
	picture, drawn := r.finished()
	if !drawn {
		return nil, errors.New("no frame has been drawn; call Render first, at a size above 0 x 0, or read a target with Texture.ReadImage")
	}
	return r.read(picture)
}

func (r *Renderer) read(picture *gpu.Image) (*image.RGBA, error) {
	img := image.NewRGBA(image.Rect(0, 0, picture.Width, picture.Height))
	if err := r.dev.ReadImage(picture, img.Pix); err != nil {
		return nil, err
	}
	return img, nil
}
