package models_test

import (
	"image/color"
	"log/slog"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

func TestAColorTableIsOnTheGPUUntilItIsReleased(t *testing.T) {
	s, census := countedScene(t, nil)
	buffers := func() int { return census().Objects["VkBuffer"] }
	none := buffers()
	table := must(library.Add(s.Assets(), new(asset.ColorTable)))
	s.Spawn(scene.Environment{Grade: table})
	assert.Equal(t, none+1, buffers())
	s.Assets().Release(table)
	assert.Equal(t, none, buffers())
}

func TestAReloadedColorTableGradesThePicture(t *testing.T) {
	files := fstest.MapFS{"look.cube": {Data: []byte("LUT_1D_SIZE 2\n1 0 0\n1 1 1\n")}}
	s := newStudioWith(t, engine.Options{Files: files, HotReload: true, Logger: slog.New(slog.DiscardHandler)})
	e, _ := enginetest.Find[scene.Environment](s.Game)
	air := scene.Edit[scene.Environment](s.scene, e)
	air.Grade, air.Background = must(s.assets.LoadColorTable("look.cube")), opt.Of(math32.Color{})
	assert.Equal(t, []color.RGBA{red}, s.row(0))
	for _, text := range []string{"LUT_1D_SIZE 2\n0.0 0 1\n1 1 1\n", "LUT_1D_SIZE 2\n0 1 0\n"} { // the second is half written
		files["look.cube"] = &fstest.MapFile{Data: []byte(text)}
		s.assets.Host().Reload(false, nil)
		assert.Equal(t, []color.RGBA{blue}, s.row(0))
	}
}
