package ui_test

import (
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/ui"
)

func checkerboard(side int) *asset.Image {
	img := &asset.Image{Width: side, Height: side}
	for i := range side * side {
		level := byte(255 * ((i%side + i/side) % 2))
		img.Pix = append(img.Pix, level, 0, 255-level, 255)
	}
	return img
}

func TestPixelArtIsSharpUnderPixelPerfect(t *testing.T) {
	square := ui.Style{Width: 32, Height: 32}
	art := ui.Styled(ui.NewImage(ui.ImageOptions{Image: checkerboard(4)}), square)
	photo := ui.Styled(ui.NewImage(ui.ImageOptions{Image: checkerboard(96)}), square)
	square.Background = ui.Skin{Image: checkerboard(6), Slice: ui.Inset(2)}
	skinned := block(square)
	game := enginetest.New(t, engine.Options{Width: 200, Height: 40, Scale: 1.5, Samples: 1}, func(e *engine.Engine) error {
		e.UI().Push(ui.NewRow(art, photo, skinned, ui.NewLabel("Lives")), ui.ScreenOptions{Kind: ui.HUD})
		return nil
	})
	colors := func(n *ui.Node) map[color.RGBA]bool {
		seen, picture, box := map[color.RGBA]bool{}, game.Screenshot(), n.Rect()
		for y := int(box.Min.Y); y < int(box.Max.Y); y++ {
			for x := int(box.Min.X); x < int(box.Max.X); x++ {
				seen[picture.RGBAAt(x, y)] = true
			}
		}
		return seen
	}
	assert.Greater(t, len(colors(&art.Node)), 2, "other games' images are smooth")
	shrunk := colors(&photo.Node)

	game.Engine().Scene().Spawn(scene.Camera2D{PixelPerfect: true})
	pure := map[color.RGBA]bool{{R: 255, A: 255}: true, {B: 255, A: 255}: true}
	assert.Equal(t, pure, colors(&art.Node))
	assert.Equal(t, pure, colors(&skinned.Node))
	assert.Equal(t, shrunk, colors(&photo.Node), "what is shrunk is still averaged")
}
