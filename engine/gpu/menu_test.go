package gpu_test

import (
	"image/color"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/internal/vktest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

func square(image *asset.Image, at ui.Anchor) ui.Widget {
	return ui.Styled(ui.NewImage(ui.ImageOptions{Image: image}), ui.Style{Anchor: at, Width: 8, Height: 8})
}

func TestAMenuFollowsTheTexturesWhoseImagesItHas(t *testing.T) {
	files := fstest.MapFS{
		"tv.target": text(`{"format": "ingot.target", "version": 1, "width": 4, "height": 4}`),
		"icon.png":  pixelFile(red), "skin.png": pixelFile(blue), "g.png": pixelFile(green),
	}
	g := newGame(t, files)
	e, assets := g.Engine(), g.Engine().Assets()
	var renderer *render.Renderer
	require.NoError(t, e.Use(plugin.Plugin{Name: "watch", Extract: func(f *plugin.Frame) { renderer = f.Renderer }}))
	imageOf := func(path string) *asset.Image {
		image, _ := assets.Texture(must(assets.LoadTexture(path)))
		return image
	}
	e.Scene().Spawn(scene.Camera2D{Target: must(assets.LoadTexture("tv.target"))}, scene.Sprite{Texture: must(assets.LoadTexture("g.png")), Size: math32.Vec2(9, 9)})
	feed := imageOf("tv.target")
	e.UI().Push(ui.NewOverlay(
		square(feed, ui.TopLeft), square(imageOf("icon.png"), ui.TopRight),
		ui.Styled(ui.NewOverlay(), ui.Style{Anchor: ui.BottomLeft, Width: 8, Height: 8, Background: ui.Skin{Image: imageOf("skin.png")}}),
	), ui.ScreenOptions{Kind: ui.HUD})
	shows := func(when string, want ...color.RGBA) {
		t.Helper()
		g.Run(8)
		picture := g.Screenshot()
		assert.Equal(t, want, []color.RGBA{picture.RGBAAt(4, 4), picture.RGBAAt(28, 4), picture.RGBAAt(4, 28)}, when)
	}
	shows("at first", green, red, blue)

	yellow, white := color.RGBA{255, 255, 0, 255}, color.RGBA{255, 255, 255, 255}
	files["tv.target"] = text(`{"format": "ingot.target", "version": 1, "width": 4, "height": 4} `)
	files["icon.png"] = &fstest.MapFile{Data: append(pixelFile(yellow).Data, 0)}
	shows("saved again", green, yellow, blue)

	files["tv.target"] = text(`{"format": "ingot.target", "version": 1, "width": 2, "height": 2}`)
	copy(assets.EditTexture(must(assets.LoadTexture("skin.png"))).Pix, solid(white).Pix)
	shows("resized, and edited", green, yellow, white)

	vktest.LoseDevice(renderer)
	shows("on a new device", green, yellow, white)

	screen := must(assets.AddPBR(asset.Material{Unlit: true, BaseColorTexture: asset.TextureRef{Image: feed}}))
	_, isTarget := assets.Target(must(assets.Material(screen).Texture("baseColorTexture")).(library.Texture))
	assert.True(t, isTarget, "a material that is made later, from the image that the game kept")
}
