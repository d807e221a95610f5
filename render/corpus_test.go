package render_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

func TestRealModelsShowTheirTextures(t *testing.T) {
	const corpus = "../../shared/corpus/gltf"
	_, err := os.Stat(corpus)
	need.NoError(t, err)
	// The fox's fur and the helmet's leather and wood are far more red than blue. Their factors are white.
	for _, name := range []string{"Fox.glb", "FlightHelmet/FlightHelmet.gltf"} {
		t.Run(name, func(t *testing.T) {
			model, err := asset.Load(os.DirFS(corpus), name, asset.Options{})
			require.NoError(t, err)
			g := newRigWith(t, render.Options{Validate: true, Width: 128, Height: 128, Samples: 4})
			for p, world := range model.Primitives() {
				g.scene.SetMatrix(g.scene.Add(render.InstanceOptions{Mesh: g.mesh(p.Mesh), Material: g.pbr(*p.Material)}), world)
			}
			box := model.Bounds()
			g.frame.Camera = render.Camera{Position: box.Center().Add(math32.Vec3(box.Size().Length(), 0, 0))}.LookAt(box.Center())
			g.frame.Environment = render.Environment{Background: opt.Of(black)}
			p := g.draw()
			warm := 0
			for i := 0; i < len(p.Pix); i += 4 {
				if int(p.Pix[i]) > 2*int(p.Pix[i+2])+20 {
					warm++
				}
			}
			assert.Greater(t, p.lit(), 128*128/20)
			assert.Greater(t, warm, p.lit()/4)
		})
	}
}
