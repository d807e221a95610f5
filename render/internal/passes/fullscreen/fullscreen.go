// Package fullscreen runs one of the renderer's own shaders for every pixel of an image.
package fullscreen

import (
	"image"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Pass describes one.
type Pass struct {
	Name   string
	Kernel *program.Kernel
	To     graph.Attachment
	// The kernel's arguments are Block, Texture if there is one, and then Sources.
	Block, Texture gpu.Resource
	Sources        [2]graph.Image
}

type step struct {
	Pass
	programs *program.Cache
}

// Add adds the pass to a graph.
func Add(g *graph.Graph, programs *program.Cache, p Pass) {
	added := g.Add(p.Name, graph.Keep(g, step{p, programs}))
	added.Color, added.Color.Load = p.To, gpu.Overwrite
	added.Sample(p.Sources[:]...)
}

// Key returns that of the pipeline for a format.
func Key(to vk.Format) program.Key {
	return program.Triangles(program.Target{Color: to}, material.State{})
}

func (s *step) Record(g *graph.Graph) error {
	args := append(make([]gpu.Resource, 0, 4), s.Block)
	if s.Texture != (gpu.Resource{}) {
		args = append(args, s.Texture)
	}
	for _, source := range s.Sources {
		if source != 0 {
			args = append(args, g.Filtered(source))
		}
	}
	err := s.programs.BindKernel(s.Kernel, Key(g.Format(s.To.Image)), nil, args...)
	if err == nil {
		g.Device.Draw(3, 1)
	}
	return err
}

// Size returns a size in pixels, as a block has it.
func Size(p image.Point) math32.Vector2 { return math32.Vec2(float32(p.X), float32(p.Y)) }
