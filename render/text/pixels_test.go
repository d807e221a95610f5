package text_test

import (
	"bytes"
	"image"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

const side = 128

// photographer returns a function that draws text over a grey, and reads the picture.
func photographer(t *testing.T) func(ground float32, camera render.Camera2D, l *render.Layer) *image.RGBA {
	var log bytes.Buffer
	r, err := render.New(render.Options{Width: side, Height: side, Validate: true, Logger: slog.New(slog.NewTextHandler(&log, nil))})
	need.NoError(t, err)
	t.Cleanup(func() {
		r.Close()
		assert.Empty(t, log.String())
	})
	return func(ground float32, camera render.Camera2D, l *render.Layer) *image.RGBA {
		back := render.NewLayer(render.LayerOptions{Order: -1, Screen: true})
		back.Add(render.RectSprite(math32.Rect(0, 0, side, side), math32.RGBA(ground, ground, ground, 1)))
		require.NoError(t, r.Render(render.Frame{Camera2D: camera, Layers: []*render.Layer{back, l}}))
		img, err := r.ReadImage()
		require.NoError(t, err)
		return img
	}
}

func TestBlockLandsOnItsPixels(t *testing.T) {
	photograph, style := photographer(t), blocks(t)
	small := style
	small.Size = 2
	for name, c := range map[string]struct {
		screen bool
		style  text.Style
		camera render.Camera2D
		draw   text.DrawOptions
		want   image.Rectangle
	}{
		"scale 1": {true, style, render.Camera2D{}, text.DrawOptions{Position: math32.Vec2(10, 20)}, image.Rect(12, 24, 18, 36)},
		"scale 2": {true, style, render.Camera2D{PixelsPerUnit: 16}, text.DrawOptions{Scale: math32.Vec2(2, 2)}, image.Rect(4, 8, 16, 32)},
		"pivot":   {true, style, render.Camera2D{}, text.DrawOptions{Position: math32.Vec2(50, 50), Pivot: math32.Vec2(1, 0.5)}, image.Rect(42, 44, 48, 56)},
		"clip":    {true, style, render.Camera2D{}, text.DrawOptions{Clip: opt.Of(math32.Rect(0, 0, 5, 10))}, image.Rect(2, 4, 5, 10)},
		"turned":  {true, style, render.Camera2D{}, text.DrawOptions{Position: math32.Vec2(50, 50), Rotation: math32.Pi / 2}, image.Rect(34, 52, 46, 58)},
		"world":   {false, small, render.Camera2D{Zoom: 20}, text.DrawOptions{Position: math32.Vec2(1, 1), Zoom: 20}, image.Rect(88, 52, 100, 76)},
		"world, turned": {
			false, style, render.Camera2D{}, text.DrawOptions{Rotation: math32.Pi / 2}, image.Rect(68, 56, 80, 62),
		},
	} {
		layer := render.NewLayer(render.LayerOptions{Screen: c.screen})
		text.Draw(layer, "x", c.style, c.draw)
		img := photograph(0, c.camera, layer)
		for y := range side {
			for x := range side {
				want := 0
				if image.Pt(x, y).In(c.want) {
					want = 255
				}
				require.InDelta(t, want, img.RGBAAt(x, y).R, 3, "%s: pixel %d, %d", name, x, y)
			}
		}
	}
}

func TestYSortKeepsATextTogether(t *testing.T) {
	photograph, at := photographer(t), math32.Vec2(10.3, 20.6)
	for _, c := range []struct {
		screen bool
		draw   text.DrawOptions
	}{
		{true, text.DrawOptions{Position: at}},
		{true, text.DrawOptions{Position: at, Rotation: 0.4, Scale: math32.Vec2(2, 1)}},
		{false, text.DrawOptions{Position: at, Rotation: -1, Pivot: math32.Vec2(0.5, 0.5)}},
	} {
		plain, sorted := render.NewLayer(render.LayerOptions{Screen: c.screen}), render.NewLayer(render.LayerOptions{Screen: c.screen, YSort: true})
		text.Draw(plain, "Tag\nyou", text.Style{}, c.draw)
		text.Draw(sorted, "Tag\nyou", text.Style{}, c.draw)
		for i := range sorted.Len() {
			assert.Equal(t, at, sorted.At(i).Position)
		}
		assert.InDeltaSlice(t, photograph(0, render.Camera2D{}, plain).Pix, photograph(0, render.Camera2D{}, sorted).Pix, 12)
	}
}

// Weight is judged in sRGB values, which are roughly even steps to the eye.
func TestDarkAndLightTextWeighAlike(t *testing.T) {
	photograph := photographer(t)
	weigh := func(ink float32) (sum float64) {
		layer := screen()
		text.Draw(layer, "Pack my box with five dozen liquor jugs", text.Style{Size: 14, Width: side}, text.DrawOptions{Tint: opt.Of(math32.RGBA(ink, ink, ink, 1))})
		img := photograph(1-ink, render.Camera2D{}, layer)
		for i := 0; i < len(img.Pix); i += 4 {
			sum += float64(math32.Abs(float32(img.Pix[i]) - 255*(1-ink)))
		}
		return sum
	}
	assert.InEpsilon(t, weigh(0), weigh(1), 0.2)
}
