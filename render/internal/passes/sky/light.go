package sky

import (
	_ "embed"

	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/view"
)

//go:generate go run ../../../cmd/ingot-shader light.glsl
//go:embed light.shader
var lightShader []byte

var lightKernel = program.NewKernel(lightShader)

// DrawLight starts a pass with the sky as a mirror would show it, whatever the background.
func DrawLight(g *graph.Graph, v *view.View, t program.Target) error {
	err := v.Programs.BindKernel(lightKernel, backdropKey(t), &v.Inputs)
	if err == nil {
		cover(g.Device)
	}
	return err
}
