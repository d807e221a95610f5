// Package sky makes light, a backdrop and cube maps from equirectangular panoramas.
package sky

import (
	_ "embed"
	"fmt"
	"image"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/passes/fullscreen"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/texture"
	"github.com/ingot3d/ingot/render/internal/view"
	"github.com/ingot3d/ingot/render/internal/vk"
)

//go:generate go run ../../../cmd/ingot-shader prefilter.glsl
//go:embed prefilter.shader
var prefilterShader []byte

//go:generate go run ../../../cmd/ingot-shader backdrop.glsl
//go:embed backdrop.shader
var backdropShader []byte

var (
	prefilterKernel = program.NewKernel(prefilterShader, program.Mirrored[prefilterBlock]("Prefilter"), program.Named("source"))
	backdropKernel  = program.NewKernel(backdropShader, program.Named("source"))
)

type prefilterBlock struct {
	size      math32.Vector2
	roughness float32
	samples   uint32
}

// Map is a panorama, and its light at each roughness.
type Map struct {
	// Scale is what both were divided by, to fit half floats.
	Scale float32

	panorama *texture.Texture
	blurred  *gpu.Image // roughness rises evenly from level to level
}

// NewMap prepares a valid image. Width, a power of two, is that of the sharpest reflection.
func NewMap(g *graph.Graph, programs *program.Cache, textures *texture.Store, img *asset.Image, width int) (_ *Map, err error) {
	m := new(Map)
	img, m.Scale = withinHalves(img)
	if m.panorama, err = textures.New(img, false, texture.PanoramaSampling); err != nil {
		return nil, err
	}
	if err := m.blur(g, programs, width); err != nil {
		m.Close(g.Device)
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
			if over := max(c.R, c.G, c.B) / texture.MaxHalf; over > scale {
				scale = min(over, 256) // or the shadows would be lost instead
			}
		}
	}
	if scale == 1 {
		return img, 1
	}
	return texture.FloatImage(img.Name, img.Width, img.Height, func(x, y int) (r, g, b float32) {
		c := img.At(x, y)
		return c.R / scale, c.G / scale, c.B / scale
	}), scale
}

func (m *Map) blur(g *graph.Graph, programs *program.Cache, width int) (err error) {
	// For each level. The last is at least 32 texels wide, to hold a matt surface's light.
	samples := []uint32{1, 48, 192, 512, 512, 512}
	if width < 1024 {
		samples = []uint32{1, 64, 256, 512, 512}
	}
	m.blurred, err = g.Device.NewImage(gpu.ImageOptions{
		Width: width, Height: width / 2, Levels: uint32(len(samples)), Format: texture.LightFormat,
		Usage: vk.IMAGE_USAGE_SAMPLED_BIT | vk.IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
	})
	if err != nil {
		return err
	}
	to := g.Import(m.blurred)
	for level, n := range samples {
		block := prefilterBlock{fullscreen.Size(image.Pt(width>>level, width/2>>level)), float32(level) / float32(len(samples)-1), n}
		fullscreen.Add(g, programs, fullscreen.Pass{
			Name: "sky", Kernel: prefilterKernel, To: graph.Attachment{Image: to, Level: uint32(level)}, Block: graph.Stage(g, &block), Texture: m.panorama.Resource(),
		})
	}
	if err := g.Execute(); err != nil {
		return err
	}
	return g.Device.Submit()
}

// Close releases the map.
func (m *Map) Close(d *gpu.Device) {
	m.panorama.Close()
	d.FreeImage(m.blurred)
}

// Light returns what lights surfaces.
func (m *Map) Light() gpu.Resource {
	return gpu.Resource{View: m.blurred.View, Sampler: m.panorama.Resource().Sampler}
}

// DrawBackdrop starts a pass with the panorama.
func (m *Map) DrawBackdrop(g *graph.Graph, v *view.View, t program.Target) error {
	err := v.Programs.BindKernel(backdropKernel, backdropKey(t), &v.Inputs, m.panorama.Resource())
	if err == nil {
		cover(g.Device)
	}
	return err
}

// cover draws the triangle of a backdrop.
func cover(d *gpu.Device) {
	d.VK.CmdSetCullMode(d.Cmd, vk.CULL_MODE_NONE)
	d.VK.CmdSetFrontFace(d.Cmd, vk.FRONT_FACE_CLOCKWISE)
	d.Draw(3, 1)
}

func backdropKey(t program.Target) program.Key {
	return program.Triangles(t, material.State{DepthTest: material.CompareAlways})
}

// Warm starts building the backdrop's pipeline.
func Warm(programs *program.Cache, t program.Target) {
	programs.WarmKernel(backdropKernel, backdropKey(t))
}
