package engine_test

import (
	"bytes"
	"image"
	"image/color"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/internal/vktest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

func solidImage(c color.RGBA) *asset.Image {
	return &asset.Image{Width: 2, Height: 2, Pix: bytes.Repeat([]byte{c.R, c.G, c.B, c.A}, 4)}
}

// watchRenderer returns where to find that of the last picture.
func watchRenderer(t *testing.T, e *engine.Engine) **render.Renderer {
	t.Helper()
	last := new(*render.Renderer)
	require.NoError(t, e.Use(plugin.Plugin{Name: "watch", Extract: func(f *plugin.Frame) { *last = f.Renderer }}))
	return last
}

// furnish gives a scene one of each thing that has a copy on the GPU.
func furnish(t *testing.T, s *scene.Scene, c color.RGBA) {
	t.Helper()
	img := solidImage(c)
	texture, err := s.Assets().AddTexture(img, asset.Sampler{})
	require.NoError(t, err)
	paint, err := s.Assets().AddPBR(asset.Material{Unlit: true, BaseColorTexture: asset.TextureRef{Image: img}})
	require.NoError(t, err)
	s.Spawn(scene.Sun{ShadowResolution: 64}, scene.Environment{ToneMap: render.ToneMapNone})
	parent := s.Spawn(scene.Model{Asset: library.Box, Material: paint})
	require.NoError(t, s.World().SetParent(s.Spawn(scene.At(2, 0, 0), scene.Model{Asset: library.Sphere}), parent))
	s.Spawn(scene.At(-24, -24, 0), scene.Sprite{Texture: texture, Size: math32.Vec2(8, 8)})
	s.Spawn(scene.At(0, -20, 0), scene.Text{Text: "Hi"})
}

func TestEverythingIsBackAfterALostDevice(t *testing.T) {
	var log bytes.Buffer
	g := enginetest.New(t, engine.Options{Width: 64, Height: 64, Samples: 1, Offscreen: true, Validate: true, Logger: slog.New(slog.NewTextHandler(&log, nil))}, nil)
	e, red, green := g.Engine(), color.RGBA{R: 255, A: 255}, color.RGBA{G: 255, A: 255}
	renderer := watchRenderer(t, e)
	require.NoError(t, e.Use(plugin.Plugin{Name: "listed", Extract: func(f *plugin.Frame) {
		f.Models = append(f.Models, plugin.Model{Asset: library.Box, Matrix: math32.Mat4Compose(math32.Vec3(-2, 0, 0), math32.Quaternion{}, math32.Vector3{})})
	}}))
	overlay := render.Overlay{Indices: []uint32{0, 1, 2}, Batches: []render.OverlayBatch{{Count: 3, Image: solidImage(green)}}}
	for _, corner := range []math32.Vector2{{X: 64}, {X: 64, Y: 16}, {X: 48}} {
		overlay.Vertices = append(overlay.Vertices, render.OverlayVertex{Position: corner, Color: color.NRGBA{255, 255, 255, 255}})
	}
	e.Host().AddHooks(engine.Hooks{Draw: func(f *render.Frame) { f.Overlay = overlay }})
	e.UI().Push(ui.NewImage(ui.ImageOptions{Image: solidImage(green)}), ui.ScreenOptions{})

	running, err := e.NewScene(scene.Options{})
	require.NoError(t, err)
	waiting := e.Scene()
	furnish(t, waiting, green)
	furnish(t, running, red)
	picture := func(s *scene.Scene) *image.RGBA {
		e.SetScene(s)
		g.Run(1)
		return g.Screenshot()
	}
	wasWaiting, wasRunning := picture(waiting), picture(running)
	require.Equal(t, []color.RGBA{red, red, green}, []color.RGBA{wasRunning.RGBAAt(32, 35), wasRunning.RGBAAt(8, 56), wasRunning.RGBAAt(62, 1)})

	lost := *renderer
	vktest.LoseDevice(lost)
	assert.Equal(t, wasRunning, picture(running))
	assert.NotSame(t, lost, *renderer)
	assert.Equal(t, wasWaiting, picture(waiting))
	assert.Contains(t, log.String(), "VK_ERROR_DEVICE_LOST")

	vktest.LoseDevice(*renderer)
	assert.Equal(t, wasWaiting, g.Screenshot(), "lost between frames")
}

func TestADeviceThatIsLostAgainAndAgainIsGivenUp(t *testing.T) {
	g := enginetest.New(t, engine.Options{Width: 8, Height: 8, Samples: 1, Offscreen: true, Logger: slog.New(slog.DiscardHandler)}, nil)
	e, losing, losses := g.Engine(), 0, 0
	require.NoError(t, e.Use(plugin.Plugin{Name: "hang", Extract: func(f *plugin.Frame) {
		if losing > 0 {
			losing, losses = losing-1, losses+1
			vktest.LoseDevice(f.Renderer)
			_, err := f.Renderer.ReadImage()
			if losses == 1 {
				require.ErrorIs(t, err, render.ErrDeviceLost)
				e.Fail(err) // as a plugin would
			}
		}
	}}))
	g.Run(1)
	losing = 3
	g.Run(120) // which proves the fourth device
	losing = 100
	err := e.Frame()
	require.ErrorIs(t, err, render.ErrDeviceLost)
	assert.ErrorContains(t, err, "4 times in a row")
	assert.Equal(t, err, e.Frame())
	assert.Equal(t, 3+4, losses)
}
