// Package bloom blurs light over many widths at once, with none lost or gained.
package bloom

import (
	_ "embed"
	"image"
	"math/bits"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/passes/fullscreen"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/texture"
)

//go:generate go run ../../../cmd/ingot-shader bloom.glsl
//go:embed bloom.shader
var shader []byte

var kernel = program.NewKernel(shader, program.Mirrored[block]("Bloom"), program.Named("source"), program.Named("second"))

type block struct {
	size math32.Vector2
	kept float32
}

const maxLevels = 10

// Add returns the light blurred. It halves the picture until it is a few pixels high, and blends the sizes on the way back.
func Add(g *graph.Graph, programs *program.Cache, light graph.Image) (glow graph.Image) {
	whole := g.Size(light)
	blur := func(level int, from, second graph.Image, kept float32) graph.Image {
		size := image.Pt(max(whole.X>>(level+1), 1), max(whole.Y>>(level+1), 1))
		to := g.Transient(size, texture.LightFormat, 1)
		fullscreen.Add(g, programs, fullscreen.Pass{
			Name: "bloom", Kernel: kernel, To: graph.Attachment{Image: to},
			Block: graph.Stage(g, &block{fullscreen.Size(size), kept}), Sources: [...]graph.Image{from, second},
		})
		return to
	}
	var down [maxLevels]graph.Image
	levels := min(max(bits.Len(uint(whole.Y))-4, 1), maxLevels)
	glow = light
	for i := range levels {
		glow = blur(i, glow, glow, 0)
		down[i] = glow
	}
	for i := levels - 2; i >= 0; i-- {
		glow = blur(i, glow, down[i], 0.3)
	}
	return glow
}

// Warm starts building the pipeline.
func Warm(programs *program.Cache) { programs.WarmKernel(kernel, fullscreen.Key(texture.LightFormat)) }
