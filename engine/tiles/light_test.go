package tiles_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/tiles"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/tilemap"
)

// The map is 5 cells wide and 40 high, so that the wall down its middle crosses a chunk's border.
func TestAMapHasNormalMapsAndShadows(t *testing.T) {
	tileOf := func(c color.RGBA) *fstest.MapFile {
		var file bytes.Buffer
		im := image.NewPaletted(image.Rect(0, 0, 10, 10), color.Palette{c})
		require.NoError(t, png.Encode(&file, im))
		return &fstest.MapFile{Data: file.Bytes()}
	}
	layer := func(name, row string) string {
		return `<layer name="` + name + `" width="5" height="40"><data encoding="csv">` + strings.Repeat(row+",", 39) + row + `</data></layer>`
	}
	files := fstest.MapFS{
		"white.png": tileOf(color.RGBA{255, 255, 255, 255}), "faces-right.png": tileOf(color.RGBA{255, 128, 140, 255}),
		"cave.tmx": {Data: []byte(`<map orientation="orthogonal" width="5" height="40" tilewidth="10" tileheight="10">
			<tileset firstgid="1" tilewidth="10" tileheight="10" tilecount="1" columns="1">
				<properties><property name="normalMap" type="file" value="faces-right.png"/></properties>
				<image source="white.png" width="10" height="10"/>
			</tileset>` + layer("back", "1,2147483649,0,2147483649,2147483649") + layer("wall", "0,0,2147483649,0,0") + `</map>`)},
	}
	g := enginetest.New(t, engine.Options{Width: 50, Height: 60, Samples: 1, Validate: true, Files: files}, func(e *engine.Engine) error { return e.Use(tiles.Plugin()) })
	s := g.Engine().Scene()
	cave, err := tiles.Load(s.Assets(), "cave.tmx")
	require.NoError(t, err)
	level := s.Spawn(tiles.Map{Asset: cave, Collision: tilemap.Rules{"wall": tilemap.Solid}})
	s.Spawn(scene.At(25, -320, 0), scene.Camera2D{}, scene.SpriteLayer{Lit: true}, scene.Lighting2D{Ambient: opt.Of(math32.Color{})})
	s.Spawn(scene.At(-10, -320, 0), scene.Light2D{Range: 200, Height: 10, Radius: 2, Intensity: opt.Float(9)})

	column := func(x int, want uint8, why string) {
		t.Helper()
		picture := g.Screenshot()
		for y := range 60 {
			require.Equal(t, want, picture.RGBAAt(x, y).R, "%s, in row %d", why, y)
		}
	}
	g.Run(1)
	column(5, 0, "it faces away")
	column(15, 255, "it is flipped")
	column(22, 255, "the wall's rim")
	column(35, 0, "behind the wall")

	wall, err := tiles.Find(s, level, "wall")
	require.NoError(t, err)
	wall.Set(image.Pt(2, 32), 0)
	g.Run(2)
	assert.EqualValues(t, 255, g.Screenshot().RGBAAt(35, 36).R, "through a hole")
}
