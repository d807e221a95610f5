// Package fog gives a view fog that takes the sky's colour and thins with height.
package fog

import (
	_ "embed"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/view"
	"github.com/ingot3d/ingot/render/internal/vk"
)

//go:generate go run ../../../cmd/ingot-shader haze.glsl
//go:embed haze.shader
var shader []byte

var kernel = program.NewKernel(shader)

// Options is what such fog has beyond a density. The zero value has one colour and one density, and needs none of this.
type Options struct {
	Sky     float32 // the share of its colour that is the sky's
	Falloff float32 // per metre of height
	Height  float32 // at which it has the frame's density
}

// Add has a view's surfaces drawn through the fog.
func Add(g *graph.Graph, v *view.View, o Options) {
	v.Features |= host.WithAir
	v.Inputs[host.Air] = graph.Stage(g, &host.AirBlock{Mirror: v.Mirror, Falloff: o.Falloff, Height: o.Height, Sky: o.Sky, Far: min(v.Camera.Far, 1e6)})
}

// DrawHaze fogs the samples that no surface has covered.
func DrawHaze(g *graph.Graph, v *view.View, t program.Target) error {
	err := v.Programs.BindKernel(kernel, key(t), &v.Inputs)
	if d := g.Device; err == nil {
		d.VK.CmdSetCullMode(d.Cmd, vk.CULL_MODE_NONE)
		d.VK.CmdSetFrontFace(d.Cmd, vk.FRONT_FACE_CLOCKWISE)
		d.Draw(3, 1)
	}
	return err
}

func key(t program.Target) program.Key {
	t.Features = 0
	return program.Triangles(t, material.State{Blend: material.BlendAlpha, DepthTest: material.CompareLessEqual})
}

// Warm starts building the haze's pipeline.
func Warm(programs *program.Cache, t program.Target) { programs.WarmKernel(kernel, key(t)) }
