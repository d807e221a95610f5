// Package present copies the finished picture to a window, whose format and size are not ours to choose.
package present

import (
	_ "embed"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/passes/fullscreen"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/vk"
)

//go:generate go run ../../../cmd/ingot-shader present.glsl
//go:embed present.shader
var shader []byte

var kernel = program.NewKernel(shader, program.Mirrored[block]("Window"), program.Named("source"))

type block struct {
	size           math32.Vector2
	encode, decode uint32
}

// Add draws the picture over the whole of the window's image.
func Add(g *graph.Graph, programs *program.Cache, picture, window graph.Image) {
	decoded, encodes := gpu.EncodesSRGB(g.Format(picture)), gpu.EncodesSRGB(g.Format(window))
	fullscreen.Add(g, programs, fullscreen.Pass{
		Name: "present", Kernel: kernel, To: graph.Attachment{Image: window}, Sources: [2]graph.Image{picture},
		Block: graph.Stage(g, &block{fullscreen.Size(g.Size(window)), vk.Bool(decoded && !encodes), vk.Bool(encodes && !decoded)}),
	})
}
