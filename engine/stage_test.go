package engine_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/render"
)

// dolly is a camera that is nowhere until it starts.
type dolly struct{ Rings int }

type doorbell struct{}

func (*dolly) OnStart(ctx *script.Context)            { script.Edit[scene.Transform](ctx).Position.Y = 7 }
func (d *dolly) OnDoorbell(*script.Context, doorbell) { d.Rings++ }

// withLevel returns a game that runs a scene with a dolly, the file of that scene, and a way to act in a script.
func withLevel(t *testing.T, o engine.Options) (g *enginetest.Game, path string, inScript func(func(*script.Context))) {
	g = enginetest.New(t, o, func(e *engine.Engine) error { return engine.Register[dolly](e, "Dolly") })
	g.Engine().Scene().Spawn(scene.At(0, 0, 0), scene.Camera{}, dolly{})
	path = filepath.Join(t.TempDir(), "level.scene")
	require.NoError(t, g.Engine().Scene().Save(path))
	act := func(*script.Context) {}
	everyFrame(t, g.Engine(), func(ctx *script.Context) { act(ctx) })
	return g, path, func(f func(*script.Context)) {
		act = f
		g.Run(1)
		act = func(*script.Context) {}
	}
}

func TestChangeSceneClosesTheOneThatRan(t *testing.T) {
	g, path, inScript := withLevel(t, engine.Options{})
	e := g.Engine()
	first := e.Scene()
	require.Error(t, e.ChangeScene(path+"x"))
	assert.False(t, first.Closed())
	require.NoError(t, e.ChangeScene(path))
	assert.True(t, first.Closed())

	second := e.Scene()
	inScript(func(ctx *script.Context) {
		ctx.Fail(ctx.ChangeScene(path))
		ctx.Fail(ctx.ChangeScene(path))
		assert.False(t, second.Closed(), "before the frame has ended")
	})
	assert.True(t, second.Closed())
	g.Run(1)
	_, at := enginetest.Find[dolly](g)
	assert.Equal(t, float32(7), at.Y)

	e.Scene().Close()
	assert.ErrorContains(t, e.Frame(), "the running scene is closed")
	assert.PanicsWithValue(t, "engine: SetScene was given a nil scene; check the error of LoadScene or NewScene first", func() { e.SetScene(nil) })
}

func TestNoFrameShowsASceneThatHasNotStarted(t *testing.T) {
	g, path, inScript := withLevel(t, engine.Options{Width: 16, Height: 16, Samples: 1, Offscreen: true})
	var seen []render.Camera
	g.Engine().Host().SetHooks(engine.Hooks{Draw: func(f *render.Frame) { seen = append(seen, f.Camera) }})
	g.Run(1)
	inScript(func(ctx *script.Context) { ctx.Fail(ctx.ChangeScene(path)) })
	inScript(func(ctx *script.Context) {
		next, err := ctx.LoadScene(path)
		require.NoError(t, err)
		ctx.SetScene(next)
		ctx.Scene().Close()
	})
	g.Run(1)
	assert.Equal(t, []render.Camera{seen[0], seen[0], seen[0]}, seen)
}

func TestAKeptContextFollowsTheRunningScene(t *testing.T) {
	g, path, inScript := withLevel(t, engine.Options{})
	inScript(func(ctx *script.Context) {
		ctx.UI().Push(ui.NewButton("Pause", func() {
			ctx.Scene().SetPaused(true)
			script.Broadcast(ctx, doorbell{})
		}), ui.ScreenOptions{})
		ctx.Fail(ctx.ChangeScene(path))
	})
	require.NoError(t, g.Engine().ChangeScene(path))
	g.ClickText("Pause")
	assert.True(t, g.Engine().Scene().Paused())
	camera, _ := enginetest.Find[dolly](g)
	assert.Equal(t, 1, enginetest.Get[dolly](g, camera).Rings)
}

func TestAMistypedActionFailsTheFrame(t *testing.T) {
	e := enginetest.New(t, engine.Options{}, nil).Engine()
	require.NoError(t, e.Actions().Define(input.Action{Name: "jump"}, input.Action{Name: "left"}))
	var read func(*input.State)
	everyFrame(t, e, func(ctx *script.Context) { read(ctx.Input()) })
	for want, mistake := range map[string]func(*input.State){
		`no action "jmup"; did you mean "jump"?`: func(in *input.State) { in.Action("jmup") },
		`no action "Jump"; did you mean "jump"?`: func(in *input.State) { in.ActionAxis("left", "Jump") },
		`no action "up"; define it first`:        func(in *input.State) { in.ActionVector("left", "left", "jump", "up") },
	} {
		read = mistake
		assert.ErrorContains(t, e.Frame(), want)
	}
	read = func(in *input.State) { in.Action("jump") }
	assert.NoError(t, e.Frame())
}
