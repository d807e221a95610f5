package models_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"log/slog"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

func TestReloadedModelsAndEnvironmentMapsAreDrawn(t *testing.T) {
	files := fstest.MapFS{}
	write := func(x int, sky color.RGBA) {
		files["tile.obj"] = &fstest.MapFile{Data: fmt.Appendf(nil, "v %[1]d -1 0\nv %[2]d -1 0\nv %[2]d 1 0\nv %[1]d 1 0\nf 1 2 3 4\n", x-1, x+1)}
		picture, data := image.NewRGBA(image.Rect(0, 0, 2, 1)), new(bytes.Buffer)
		draw.Draw(picture, picture.Rect, image.NewUniform(sky), image.Point{}, draw.Src)
		require.NoError(t, png.Encode(data, picture))
		files["sky.png"] = &fstest.MapFile{Data: data.Bytes()}
	}
	write(-3, red)
	s := newStudioWith(t, engine.Options{Files: files, HotReload: true, Logger: slog.New(slog.DiscardHandler)})
	e, _ := enginetest.Find[scene.Environment](s.Game)
	air := scene.Edit[scene.Environment](s.scene, e)
	air.Map, air.Background = must(s.assets.LoadTexture("sky.png")), opt.Value[math32.Color]{}
	s.scene.Spawn(scene.Model{Asset: must(s.assets.LoadModel("tile.obj")), Material: s.unlit})
	assert.Equal(t, []color.RGBA{white, red}, s.row(-3, 3))

	write(3, blue)
	s.assets.Host().Reload(false, nil)
	assert.Equal(t, []color.RGBA{blue, white}, s.row(-3, 3))

	copy(s.assets.EditTexture(scene.Edit[scene.Environment](s.scene, e).Map).Pix, []byte{255, 0, 0, 255, 255, 0, 0, 255})
	assert.Equal(t, []color.RGBA{red, white}, s.row(-3, 3), "an edit shows too")
}
