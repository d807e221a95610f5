package engine_test

import (
	"errors"
	"image/color"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

func menu(e *engine.Engine, text string, onClick func()) *ui.Screen {
	return e.UI().Push(ui.NewPanel(ui.NewButton(text, onClick)), ui.ScreenOptions{})
}

func TestAClickThatAMenuTakesReachesNoScriptOrStep(t *testing.T) {
	g := enginetest.New(t, engine.Options{StepRate: 20}, nil)
	e := g.Engine()
	var clicks, frames, steps int
	count := func(n *int) func(*script.Context) {
		return func(ctx *script.Context) {
			for _, event := range ctx.Input().Events() {
				if event.Button == input.MouseLeft {
					*n++
				}
			}
		}
	}
	require.NoError(t, engine.AddSystem(e, func(*scene.Scene) script.System {
		return script.System{Update: count(&frames), FixedUpdate: count(&steps)}
	}))
	menu(e, "Play", func() { clicks++; e.UI().Pop() })
	g.ClickText("Play")
	g.Run(6)
	assert.Equal(t, []int{1, 0, 0}, []int{clicks, frames, steps})

	menu(e, "Play", func() { clicks++ })
	g.Click(math32.Vec2(5, 5))
	g.Run(6)
	assert.Equal(t, []int{1, 2, 2}, []int{clicks, frames, steps}, "a press and a release beside it")

	e.Window().SetCursorMode(input.CursorCaptured)
	g.ClickText("Play")
	assert.Equal(t, []int{1, 4}, []int{clicks, frames}, "with the cursor captured")
	assert.Empty(t, e.Stats().Device)
}

func TestCallbacksMayDoWhatScriptsMay(t *testing.T) {
	g := enginetest.New(t, engine.Options{}, register)
	e := g.Engine()
	old, broken := watch(e.Scene(), nil), errors.New("broken")
	var level *counts
	e.Scene().SetPaused(true)
	e.UI().Push(ui.NewPanel(
		ui.NewButton("Level", func() {
			s, err := e.NewScene(scene.Options{})
			e.Fail(err)
			level = watch(s, nil)
			e.Scene().Close()
			e.SetScene(s)
			e.Window().SetFullscreen(true)
		}),
		ui.NewButton("Pause", func() { e.Scene().SetPaused(true) }),
		ui.NewButton("Fail", func() { e.Fail(broken) }),
		ui.NewTextField(ui.TextFieldOptions{Placeholder: "Name"}),
		ui.NewButton("Close", e.Close),
	), ui.ScreenOptions{})
	g.Run(1)
	g.ClickText("Level")
	g.Run(3)
	g.ClickText("Pause")
	assert.Equal(t, []int{1, 3}, []int{old.destroys, level.steps})
	assert.True(t, e.Window().Fullscreen())

	e.Window().SetClipboard("Ada")
	g.ClickText("Name")
	g.Hold(1, input.KeyLeftControl, input.KeyV)
	assert.Contains(t, e.UI().Texts(), "Ada")

	e.UI().Find("Fail").Focus()
	e.Input().Press(input.KeyEnter)
	assert.ErrorIs(t, e.Frame(), broken)
	g.ClickText("Close")
	assert.True(t, e.Done())
}

func TestTheUIRunsOnlyInPlayAndStopPutsItsScreensBack(t *testing.T) {
	g, e := editor(t, engine.Options{})
	var clicks, closed int
	content := ui.NewPanel(ui.NewButton("Start", func() { clicks++ }))
	title := e.UI().Push(content, ui.ScreenOptions{})
	at := e.UI().Find("Start").Rect().Center()
	g.Click(at)
	require.NoError(t, e.Host().Simulate())
	g.Click(at)
	e.Host().Stop()
	assert.Zero(t, clicks)

	for run := 1; run <= 2; run++ {
		require.NoError(t, e.Host().Play())
		e.Host().SetFrozen(true)
		g.Click(at)
		e.Host().SetFrozen(false)
		g.ClickText("Start")
		e.UI().SetTheme(ui.Theme{TextSize: 40})
		e.UI().Push(ui.NewColumn(content, ui.NewButton("Quit", e.Quit)), ui.ScreenOptions{OnClose: func() { closed++ }})
		title.Close()
		g.ClickText("Quit")
		assert.Equal(t, []int{run, run}, []int{clicks, closed})
		assert.True(t, e.Host().State() == engine.Editing && !e.Done() && title.IsOpen())
		assert.Equal(t, []string{"Start"}, e.UI().Texts())
		assert.Equal(t, at, e.UI().Find("Start").Rect().Center())
	}

	_, e = editor(t, engine.Options{})
	require.NoError(t, e.Host().Play())
	menu(e, "First made in Play", nil)
	e.Host().Stop()
	assert.Empty(t, e.UI().Texts())
}

func TestTheUIIsDrawnOverAllAndOnlyWhenItRuns(t *testing.T) {
	g, e := editor(t, engine.Options{Width: 200, Height: 100, Samples: 1, Validate: true})
	cover := render.NewLayer(render.LayerOptions{Order: math.MaxInt, Screen: true})
	cover.Add(render.RectSprite(math32.Rect(0, 0, 200, 100), math32.RGBA(1, 0, 0, 1)))
	e.AddLayer(cover)
	shown := func() bool { return g.Screenshot().RGBAAt(100, 50) != color.RGBA{R: 255, A: 255} }
	require.NoError(t, e.Host().Play())
	require.False(t, shown())
	calls := e.Stats().DrawCalls
	e.UI()
	require.False(t, shown())
	assert.Equal(t, calls, e.Stats().DrawCalls)
	e.Host().Stop()

	menu(e, "Start", nil)
	assert.False(t, shown(), "editing")
	require.NoError(t, e.Host().Simulate())
	assert.False(t, shown(), "simulating")
	e.Host().Stop()
	require.NoError(t, e.Host().Play())
	assert.True(t, shown())
	assert.Equal(t, calls+1, e.Stats().DrawCalls)
}
