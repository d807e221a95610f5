package engine_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

func TestAGameInAViewportTakesItForTheWindow(t *testing.T) {
	g := enginetest.New(t, engine.Options{Width: 64, Height: 48, Offscreen: true, Validate: true}, nil)
	e := g.Engine()
	e.Scene().Spawn(scene.Sprite{Size: math32.Vec2(999, 999), Tint: opt.Of(math32.RGBA(0, 0, 1, 1))})
	dot := e.Scene().Spawn(scene.Sprite{Size: math32.Vec2(2, 2), Tint: opt.Of(math32.RGBA(1, 0, 0, 1))})
	e.Host().SetViewport(image.Rect(24, 8, 99, 28))
	var host, game math32.Vector2
	e.Host().SetHooks(engine.Hooks{Input: func(q *input.Queue) {
		q.Offer(func(event input.Event) bool { host = event.Cursor; return false })
	}})
	everyFrame(t, e, func(ctx *script.Context) { game = ctx.Input().Cursor() })
	e.Input().MoveTo(math32.Vec2(44, 18))
	g.Run(1)

	assert.Equal(t, image.Pt(40, 20), image.Pt(e.Size()))
	assert.Equal(t, image.Pt(64, 48), image.Pt(e.Host().WindowSize()))
	assert.Equal(t, []math32.Vector2{{X: 44, Y: 18}, {X: 20, Y: 10}, {}}, []math32.Vector2{host, game, e.CursorWorld()})
	picked, _ := e.PickSprite(game, scene.SpritePickOptions{})
	assert.Equal(t, dot, picked)
	img := g.Screenshot()
	assert.Equal(t, image.Rect(0, 0, 64, 48), img.Rect)
	assert.Equal(t, []color.RGBA{{255, 0, 0, 255}, {0, 0, 255, 255}, {0, 0, 0, 255}}, []color.RGBA{img.RGBAAt(44, 18), img.RGBAAt(24, 8), img.RGBAAt(23, 8)})

	e.Host().SetViewport(image.Rectangle{})
	g.Run(1)
	assert.Equal(t, host, game)
}

func TestTheInputHookComesBeforeTheFrameAndMayTakeEvents(t *testing.T) {
	g := enginetest.New(t, engine.Options{Editing: true}, nil)
	e := g.Engine()
	var seen []bool
	everyFrame(t, e, func(ctx *script.Context) { seen = []bool{ctx.Input().Held(input.KeyA), ctx.Input().Held(input.KeyB)} })
	e.Host().SetHooks(engine.Hooks{Input: func(q *input.Queue) {
		q.Offer(func(event input.Event) bool { return event.Button == input.KeyA })
		assert.NoError(t, e.Host().Play())
		assert.ErrorContains(t, e.Frame(), "inside another")
	}})
	e.Input().Press(input.KeyA)
	e.Input().Press(input.KeyB)
	g.Run(1)
	assert.Equal(t, []bool{false, true}, seen)

	e.Host().SetHooks(engine.Hooks{Input: func(*input.Queue) { e.Close() }})
	assert.NoError(t, e.Frame())
	assert.True(t, e.Done())
}

func TestHooksReplaceTheCamerasAndAmendEachFrame(t *testing.T) {
	g := enginetest.New(t, engine.Options{Width: 32, Height: 32, Offscreen: true, Validate: true}, nil)
	e, middle := g.Engine(), math32.Vec2(16, 16)
	far := e.Scene().Spawn(scene.At(100, 0, -3), scene.Model{Asset: library.Box, Glow: math32.RGB(9, 0, 0), NoShadow: true})
	sprite := e.Scene().Spawn(scene.At(486, 14, 0), scene.Sprite{Size: math32.Vec2(4, 4)})
	green := color.NRGBA{0, 200, 0, 255}
	lines := 0
	e.Host().SetHooks(engine.Hooks{
		Camera:   func(render.Camera) render.Camera { return render.Camera{Position: math32.Vec3(100, 0, 0)} },
		Camera2D: func(render.Camera2D) render.Camera2D { return render.Camera2D{Position: math32.Vec2(500, 0)} },
		Draw: func(f *render.Frame) {
			f.Lines.Add(math32.Vector3{}, math32.Vec3(1, 0, 0), math32.Color{})
			lines = len(f.Lines)
			f.Overlay = render.Overlay{
				Vertices: []render.OverlayVertex{{Position: math32.Vec2(32, 32), Color: green}, {Position: math32.Vec2(24, 32), Color: green}, {Position: math32.Vec2(32, 24), Color: green}},
				Indices:  []uint32{0, 1, 2}, Batches: []render.OverlayBatch{{Count: 3}},
			}
		},
	})
	g.Run(3)
	img := g.Screenshot()
	assert.Equal(t, 1, lines)
	assert.Greater(t, img.RGBAAt(16, 16).R, uint8(250))
	assert.Equal(t, []color.RGBA{{255, 255, 255, 255}, color.RGBA(green)}, []color.RGBA{img.RGBAAt(2, 2), img.RGBAAt(31, 31)})
	hit, _ := e.Pick(middle)
	require.Equal(t, far, hit.Entity)
	picked, _ := e.PickSprite(math32.Vec2(2, 2), scene.SpritePickOptions{})
	assert.Equal(t, sprite, picked)
}
