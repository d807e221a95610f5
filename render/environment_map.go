package render

import (
	"errors"
	"fmt"
	"math/bits"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// EnvironmentMap is a panorama that lights a scene, and can be seen behind it.
type EnvironmentMap struct {
	r        *Renderer
	panorama *Texture
	blurred  *gpu.Image // roughness rises evenly from level to level
	scale    float32    // by which both were divided, to fit half floats
}

// EnvironmentMapOptions describes an environment map.
type EnvironmentMapOptions struct {
	// Width is that of the sharpest reflection, in texels round the horizon. It is rounded down to
	// a power of two from 512 to 4096. 0 means the image's, up to 1024.
	Width int
}

// prefilterBlock mirrors Prefilter.
type prefilterBlock struct {
	size      math32.Vector2
	roughness float32
	samples   uint32
}

// NewEnvironmentMap prepares an equirectangular image, such as a Radiance HDR file's or [SkyImage].
// Its middle is towards +X. An image of bytes is taken to be sRGB. It keeps no reference to img.
func (r *Renderer) NewEnvironmentMap(img *asset.Image, o EnvironmentMapOptions) (*EnvironmentMap, error) {
	if img == nil {
		return nil, errors.New("the environment map's image is nil")
	}
	if err := img.Validate(); err != nil {
		return nil, err
	}
	m := &EnvironmentMap{r: r}
	img, m.scale = withinHalves(img)
	var err error
	if m.panorama, err = r.NewTexture(img, TextureOptions{}); err != nil {
		return nil, err
	}
	r.open[m] = struct{}{}
	if o.Width == 0 {
		o.Width = min(img.Width, 1024)
	}
	if err := m.blur(1 << (bits.Len(uint(min(max(o.Width, 512), 4096))) - 1)); err != nil {
		m.Close()
		return nil, fmt.Errorf("environment map %q: %w", img.Name, err)
	}
	return m, nil
}

// withinHalves dims an image whose sun would otherwise be clipped, and lose most of its light.
func withinHalves(img *asset.Image) (dimmed *asset.Image, scale float32) {
	scale = 1
	for y := range img.Height {
		for x := range img.Width {
			c := img.At(x, y)
			if over := max(c.R, c.G, c.B) / maxHalf; over > scale {
				scale = min(over, 256) // or the shadows would be lost instead
			}
		}
	}
	if scale == 1 {
		return img, 1
	}
	return floatImage(img.Name, img.Width, img.Height, func(x, y int) (r, g, b float32) {
		c := img.At(x, y)
		return c.R / scale, c.G / scale, c.B / scale
	}), scale
}

func (m *EnvironmentMap) blur(width int) (err error) {
	// For each level. The last is at least 32 texels wide, to hold a matt surface's light.
	samples := []uint32{1, 48, 192, 512, 512, 512}
	if width < 1024 {
		samples = []uint32{1, 64, 256, 512, 512}
	}
	r, d := m.r, m.r.dev
	m.panorama.sampler, err = d.Sampler(gpu.SamplerOptions{
		Mag: vk.FILTER_LINEAR, Min: vk.FILTER_LINEAR, Mip: vk.SAMPLER_MIPMAP_MODE_LINEAR, WrapV: vk.SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
	})
	if err != nil {
		return err
	}
	m.blurred, err = d.NewImage(gpu.ImageOptions{
		Width: width, Height: width / 2, Levels: uint32(len(samples)), Format: lightFormat,
		Usage: vk.IMAGE_USAGE_SAMPLED_BIT | vk.IMAGE_USAGE_TRANSFER_DST_BIT,
	})
	if err != nil {
		return err
	}
	r.supplies.source = m.panorama.resource()
	for level, n := range samples {
		if err := m.blurLevel(level, n); err != nil {
			return err
		}
	}
	d.Transition(m.blurred, gpu.Sampled)
	return d.Submit()
}

func (m *EnvironmentMap) blurLevel(level int, samples uint32) error {
	r, d := m.r, m.r.dev
	im, err := d.NewImage(gpu.ImageOptions{
		Width: m.blurred.Width >> level, Height: m.blurred.Height >> level, Format: lightFormat,
		Usage: vk.IMAGE_USAGE_COLOR_ATTACHMENT_BIT | vk.IMAGE_USAGE_TRANSFER_SRC_BIT,
	})
	if err != nil {
		return err
	}
	defer d.FreeImage(im)
	block := prefilterBlock{math32.Vec2(float32(im.Width), float32(im.Height)), float32(level) / float32(m.blurred.Levels-1), samples}
	if err = supply(r, &r.supplies.post, &block); err == nil {
		err = r.cover(r.kernels.prefilter, im)
	}
	if err == nil {
		d.CopyToLevel(im, m.blurred, uint32(level))
	}
	return err
}

// Close releases the map. A frame that still has it is drawn as if it had none.
func (m *EnvironmentMap) Close() {
	if m.r.disown(m) {
		m.panorama.Close()
		m.r.dev.FreeImage(m.blurred)
		m.blurred = nil
	}
}

func (m *EnvironmentMap) isOpen() bool { return m != nil && m.blurred != nil }

func (r *Renderer) supplyEnvironment(m *EnvironmentMap) {
	r.supplies.albedoTable = r.albedo.resource()
	r.supplies.environmentMap, r.supplies.postSource = r.albedo.resource(), r.albedo.resource() // something must be bound
	if m.isOpen() {
		r.supplies.environmentMap = gpu.Resource{View: m.blurred.View, Sampler: m.panorama.sampler}
	}
}

// drawBackdrop starts the scene's pass with the panorama, unless there is a plain background.
func (r *Renderer) drawBackdrop(e *Environment) error {
	if _, plain := e.Background.Get(); plain || !e.Map.isOpen() {
		return nil
	}
	d := r.dev
	r.supplies.source = e.Map.panorama.resource()
	key := pipelineKey{topology: vk.PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, state: material.State{DepthTest: material.CompareAlways}}
	if err := r.bindKernel(r.kernels.backdrop, key); err != nil {
		return err
	}
	d.VK.CmdSetCullMode(d.Cmd, vk.CULL_MODE_NONE)
	d.VK.CmdSetFrontFace(d.Cmd, vk.FRONT_FACE_CLOCKWISE)
	d.VK.CmdDraw(d.Cmd, 3, 1, 0, 0)
	r.stats.DrawCalls++
	return nil
}
