package sky

import (
	_ "embed"

	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/passes/fullscreen"
	"github.com/ingot3d/ingot/render/internal/program"
)

//go:generate go run ../../../cmd/ingot-shader cube.glsl
//go:embed cube.shader
var cubeShader []byte

var cubeKernel = program.NewKernel(cubeShader, program.Mirrored[faceBlock]("Face"), program.Named("source"))

type faceBlock struct {
	side float32
	face uint32
}

// Project is a [texture.Projector] for an empty graph.
func Project(g *graph.Graph, programs *program.Cache, panorama gpu.Resource, cube *gpu.Image) error {
	to := g.Import(cube)
	for face := range cube.Layers {
		fullscreen.Add(g, programs, fullscreen.Pass{
			Name: "sky", Kernel: cubeKernel, To: graph.Attachment{Image: to, Layer: face}, Block: graph.Stage(g, &faceBlock{float32(cube.Width), face}), Texture: panorama,
		})
	}
	return g.Execute()
}
