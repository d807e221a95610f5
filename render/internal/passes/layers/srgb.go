package layers

import (
	_ "embed"
	"image"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/passes/fullscreen"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/vk"
)

//go:generate go run ../../../cmd/ingot-shader transfer.glsl
//go:embed transfer.shader
var transferShader []byte

var transferKernel = program.NewKernel(transferShader, program.Mirrored[transferBlock]("Transfer"), program.Named("source"))

type transferBlock struct{ encode uint32 }

// encodedFormat holds a format's colours as sRGB numbers, which blending then takes as they are.
func encodedFormat(f vk.Format) vk.Format {
	if gpu.EncodesSRGB(f) {
		return vk.FORMAT_R8G8B8A8_UNORM
	}
	return f
}

// encode returns an attachment that starts as another would, in sRGB numbers.
func encode(g *graph.Graph, programs *program.Cache, from graph.Attachment) graph.Attachment {
	to := graph.Attachment{Image: g.Transient(g.Size(from.Image), encodedFormat(g.Format(from.Image)), 1), Load: from.Load, Clear: from.Clear}
	if from.Load == gpu.Keep {
		transfer(g, programs, from.Image, to.Image, true)
	} else {
		to.Clear[0], to.Clear[1], to.Clear[2] = math32.RGB(from.Clear[0], from.Clear[1], from.Clear[2]).SRGB()
	}
	return to
}

// transfer copies to an image of sRGB numbers, or back. Bytes are the same in both.
func transfer(g *graph.Graph, programs *program.Cache, from, to graph.Image, encode bool) {
	if g.Format(from) != g.Format(to) {
		g.Copy("layers", from, to, image.Point{})
		return
	}
	fullscreen.Add(g, programs, fullscreen.Pass{
		Name: "layers", Kernel: transferKernel, To: graph.Attachment{Image: to}, Sources: [2]graph.Image{from},
		Block: graph.Stage(g, &transferBlock{vk.Bool(encode)}),
	})
}
