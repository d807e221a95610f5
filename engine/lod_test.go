package engine_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

func TestTheModelsOfASceneFileGetGeneratedLODs(t *testing.T) {
	strip := []byte("v 0 0 0\nv 0 1 0\n")
	for x := range 20 {
		strip = fmt.Appendf(strip, "v %d 0 0\nv %[1]d 1 0\nf -4 -2 -1 -3\n", x+1)
	}
	files := fstest.MapFS{"strip.obj": {Data: strip}, "a.scene": {Data: []byte(
		`{"format": "ingot.scene", "version": 2, "entities": [{"id": "a", "components": {"ingot.Model": {"Asset": "strip.obj"}}}]}`)}}
	enginetest.New(t, engine.Options{Files: files, GenerateLODs: true}, func(e *engine.Engine) error {
		s, err := e.LoadScene("a.scene")
		require.NoError(t, err)
		e.SetScene(s)
		delete(files, "strip.obj") // so that this is the scene's copy
		model, err := e.Assets().LoadModel("strip.obj")
		require.NoError(t, err)
		assert.NotEmpty(t, e.Assets().Model(model).Meshes[0].LODs)
		return nil
	})
}

// With 64 pixels to a right angle, a level that strays by 0.5 m covers a pixel at 16 m.
func TestAnAuthoredLODIsDrawnOnceItsErrorIsUnderAPixel(t *testing.T) {
	box := func(color math32.Color4) *asset.Mesh {
		m := asset.NewBox(asset.BoxOptions{Size: math32.Vec3(3, 3, 3)})
		m.Colors = slices.Repeat([]math32.Color4{color}, len(m.Positions))
		return m
	}
	mesh := box(math32.Color4{R: 1, A: 1})
	require.NoError(t, mesh.AddLOD(box(math32.Color4{G: 1, A: 1}), 0.5))
	near, far := math32.Vec3(-4, 0, -11), math32.Vec3(4, 0, -24)
	g := enginetest.New(t, engine.Options{Width: 64, Height: 64, Validate: true}, func(e *engine.Engine) error {
		model, err := e.Assets().AddModel(asset.NewModel(asset.Primitive{Mesh: mesh, Material: &asset.Material{Unlit: true}}))
		e.Scene().Spawn(scene.Transform{}, scene.Camera{FieldOfView: math.Pi / 2})
		e.Scene().Spawn(scene.Transform{Position: near}, scene.Model{Asset: model})
		e.Scene().Spawn(scene.Transform{Position: far}, scene.Model{Asset: model})
		return err
	})
	g.Run(1)
	picture := g.Screenshot()
	redness := func(at math32.Vector3) int {
		c := picture.RGBAAt(int(g.Pixel(at).X), int(g.Pixel(at).Y))
		return int(c.R) - int(c.G)
	}
	assert.Greater(t, redness(near), 100)
	assert.Less(t, redness(far), -100)
}
