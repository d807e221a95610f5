// Package occlusion finds, from a view's depth, how much ambient light reaches each pixel.
package occlusion

import (
	_ "embed"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/texture"
	"github.com/ingot3d/ingot/render/internal/view"
	"github.com/ingot3d/ingot/render/internal/vk"
)

//go:generate go run ../../../cmd/ingot-shader horizons.glsl blur.glsl
var (
	//go:embed horizons.shader
	horizonsShader []byte
	//go:embed blur.shader
	blurShader []byte
)

var (
	horizonsKernel = program.NewKernel(horizonsShader, program.Mirrored[searchBlock]("Search"), program.Named("depths"), program.Named("result"))
	blurKernel     = program.NewKernel(blurShader, program.Mirrored[blurBlock]("Blur"), program.Named("source"), program.Named("result"))
)

type searchBlock struct {
	inverseProjection math32.Matrix4
	radius, strength  float32
	orthographic      uint32
	_                 uint32
}

type blurBlock struct{ right, down int32 }

// Options describes the effect.
type Options struct {
	Strength float32 // up to 1
	Radius   float32 // metres
}

type step struct {
	programs *program.Cache
	kernel   *program.Kernel
	block    gpu.Resource
	from, to graph.Image
}

// Add supplies a staged view's surfaces with the occlusion of a depth that has one sample a pixel.
func Add(g *graph.Graph, v *view.View, o Options, depth graph.Image) {
	run := func(k *program.Kernel, block gpu.Resource, from graph.Image) graph.Image {
		to := g.Transient(v.Size, texture.LightFormat, 1)
		p := g.Add("occlusion", graph.Keep(g, step{v.Programs, k, block, from, to}))
		p.Sample(from)
		p.Store(to)
		return to
	}
	search := searchBlock{inverseProjection: v.Matrices.InverseProjection, radius: o.Radius, strength: o.Strength, orthographic: vk.Bool(v.Camera.Orthographic())}
	found := run(horizonsKernel, graph.Stage(g, &search), depth)
	found = run(blurKernel, graph.Stage(g, &blurBlock{right: 1}), found)
	found = run(blurKernel, graph.Stage(g, &blurBlock{down: 1}), found)
	v.Features |= host.WithOcclusion
	v.Supplies = append(v.Supplies, view.Supply{Input: host.OcclusionMap, Image: found, Bind: (*graph.Graph).Nearest})
}

func (s *step) Record(g *graph.Graph) error {
	return s.programs.DispatchPixels(s.kernel, g.Size(s.to), s.block, g.Nearest(s.from), g.Stored(s.to))
}

// Warm starts building the pipelines.
func Warm(programs *program.Cache) {
	programs.WarmKernel(horizonsKernel, program.Key{})
	programs.WarmKernel(blurKernel, program.Key{})
}
