package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/internal/platform"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

// Only a main package may open a real window, so examples/sandbox tests the rest.
func TestTheWindowGetsItsOptionsAndItsErrorIsReturned(t *testing.T) {
	var got platform.Options
	system := platform.NewDriver(func(o platform.Options, _ *input.Queue) (platform.Window, error) {
		got = o
		return nil, platform.ErrNoDisplay
	})
	_, err := engine.New(engine.Options{
		Window: engine.WindowSystem(system), Title: "Maze", Width: 3, Height: 4, FixedSize: true, Fullscreen: true, Exclusive: true, Monitor: 2, NoVSync: true,
	})
	assert.ErrorIs(t, err, engine.ErrNoDisplay)
	assert.Equal(t, platform.Options{
		Title: "Maze", Width: 3, Height: 4, FixedSize: true, Mode: platform.Exclusive, Monitor: 2, NoVSync: true,
	}, got)
}

func TestThePictureHasADefaultSize(t *testing.T) {
	width, height := enginetest.New(t, engine.Options{}, nil).Engine().Size()
	assert.Equal(t, []int{1280, 720}, []int{width, height})
}

func TestHeadlessTheWindowIsAStandInWithAScale(t *testing.T) {
	g := enginetest.New(t, engine.Options{Width: 300, Height: 201, Scale: 1.5, NoVSync: true}, nil)
	width, height := g.Engine().Size()
	assert.Equal(t, []int{450, 302}, []int{width, height})
	w := g.Engine().Window()
	assert.Equal(t, float32(1.5), w.Scale())

	require.NoError(t, g.Engine().Host().Play())
	everyFrame(t, g.Engine(), func(ctx *script.Context) {
		ctx.Window().SetTitle("Won")
		ctx.Window().SetFullscreen(true)
		ctx.Window().SetVSync(true)
		ctx.Window().SetCursorMode(input.CursorCaptured)
		ctx.Window().SetClipboard("seed 12")
	})
	g.Run(1)
	settings := func() []any { return []any{w.Title(), w.Fullscreen(), w.VSync(), w.CursorMode(), w.Clipboard()} }
	assert.Equal(t, []any{"Won", true, true, input.CursorCaptured, "seed 12"}, settings())
	g.Engine().Host().Stop()
	assert.Equal(t, []any{"Ingot", false, false, input.CursorNormal, "seed 12"}, settings())

	w.SetExclusive(true)
	w.SetMonitor(2)
	assert.Equal(t, []any{false, true, 2, []string{"Headless"}}, []any{w.Fullscreen(), w.Exclusive(), w.Monitor(), w.Monitors()})
	w.SetMonitor(-1)
	assert.Zero(t, w.Monitor())

	for want, o := range map[string]engine.Options{"scale -1": {Scale: -1}, "size 20000x1440": {Width: 10000, Scale: 2}} {
		_, err := engine.New(o)
		assert.ErrorContains(t, err, want)
	}
}

func TestAGameIsPlayedThroughActionsTextAndAGamepad(t *testing.T) {
	g := enginetest.New(t, engine.Options{StepRate: 25}, nil)
	require.NoError(t, g.Engine().Actions().Define(
		input.Action{Name: "jump", Buttons: []input.Button{input.PadSouth, input.KeySpace}, Pad: 2},
		input.Action{Name: "left", Buttons: []input.Button{input.KeyA, input.PadLeftStickLeft}},
	))
	var jumps int
	var walked, wheel float32
	var text string
	require.NoError(t, engine.AddSystem(g.Engine(), func(*scene.Scene) script.System {
		return script.System{
			FixedUpdate: func(ctx *script.Context) {
				if ctx.Input().Action("jump").Pressed {
					jumps++
				}
			},
			Update: func(ctx *script.Context) {
				walked += ctx.Input().Action("left").Value
				text, wheel = text+string(ctx.Input().Text()), wheel+ctx.Input().Wheel().Y
			},
		}
	}))
	for range 4 {
		g.TapAction("jump")
	}
	g.HoldAction(3, "left")
	g.Tilt(10, input.PadLeftStick, math32.Vec2(-0.6, 0))
	g.Type("Zoë")
	g.Scroll(-2)
	assert.Equal(t, 4, jumps)
	assert.InDelta(t, 3+10*0.5, walked, 1e-4)
	assert.Equal(t, "Zoë", text)
	assert.Equal(t, float32(-2), wheel)
}
