// Package resolve keeps very bright edges smooth under MSAA. An average of light is as good as white
// if one sample is bright enough, so such pixels take the average of their tone-mapped samples.
package resolve

import (
	_ "embed"
	"image"

	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/passes/tonemap"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/view"
)

//go:generate go run ../../../cmd/ingot-shader resolve.glsl restore.glsl
var (
	//go:embed resolve.shader
	resolveShader []byte
	//go:embed restore.shader
	restoreShader []byte
)

var (
	resolveKernel = program.NewKernel(resolveShader, program.Mirrored[block]("Resolve"), program.Named(host.Samples), program.Named("light"))
	restoreKernel = program.NewKernel(restoreShader, program.Named("before"), program.Named("after"), program.Named("light"))
)

type block struct {
	exposure float32
	curve    uint32
	count    int32
}

// Applies reports whether a view's light is changed by Add.
func Applies(v *view.View, tone tonemap.Options) bool {
	return v.Common.Samples > 1 && (tone.Curve == tonemap.Neutral || tone.Curve == tonemap.ACES)
}

type resolveStep struct {
	programs       *program.Cache
	block          gpu.Resource
	samples, light graph.Image
}

// Add changes light, which is the average of the samples, in place. A pixel whose samples a display can all show keeps its bits.
func Add(g *graph.Graph, v *view.View, tone tonemap.Options, samples, light graph.Image) {
	staged := graph.Stage(g, &block{tone.Exposure, uint32(tone.Curve), int32(v.Common.Samples)})
	p := g.Add("resolve", graph.Keep(g, resolveStep{v.Programs, staged, samples, light}))
	p.Sample(samples)
	p.Store(light)
}

func (s *resolveStep) Record(g *graph.Graph) error {
	return s.programs.DispatchPixels(resolveKernel, g.Size(s.light), s.block, g.Nearest(s.samples), g.Stored(s.light))
}

// Save returns a copy of the average, for Restore.
func Save(g *graph.Graph, light graph.Image) graph.Image {
	saved := g.Transient(g.Size(light), g.Format(light), 1)
	g.Copy("resolve", light, saved, image.Point{})
	return saved
}

type restoreStep struct {
	programs             *program.Cache
	saved, before, after graph.Image
}

// Restore turns what was saved into the light after full-screen passes, with the energy that Add took before them.
func Restore(g *graph.Graph, v *view.View, saved, before, after graph.Image) {
	p := g.Add("resolve", graph.Keep(g, restoreStep{v.Programs, saved, before, after}))
	p.Sample(before, after)
	p.Store(saved)
}

func (s *restoreStep) Record(g *graph.Graph) error {
	return s.programs.DispatchPixels(restoreKernel, g.Size(s.saved), g.Nearest(s.before), g.Nearest(s.after), g.Stored(s.saved))
}

// Warm starts building the pipelines.
func Warm(programs *program.Cache, c *view.Common) {
	if c.Samples > 1 {
		programs.WarmKernel(resolveKernel, program.Key{})
		programs.WarmKernel(restoreKernel, program.Key{})
	}
}
