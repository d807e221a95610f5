package enginetest_test

import (
	"errors"
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/math32"
)

// recorder keeps the message that would have ended a test.
type recorder struct {
	testing.TB
	message string
}

func (r *recorder) Fatal(args ...any) { r.Fatalf("%s", fmt.Sprint(args...)) }

func (r *recorder) Fatalf(format string, args ...any) {
	r.message = fmt.Sprintf(format, args...)
	runtime.Goexit()
}

func failure(t *testing.T, setup func(*engine.Engine) error, play func(*enginetest.Game)) string {
	r, done := &recorder{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		play(enginetest.New(r, engine.Options{}, setup))
	}()
	<-done
	return r.message
}

func TestWhatGoesWrongFailsTheTest(t *testing.T) {
	assert.Equal(t, "no level", failure(t, func(*engine.Engine) error { return errors.New("no level") }, nil))
	assert.Contains(t, failure(t, nil, func(g *enginetest.Game) {
		g.Engine().Scene().Spawn(scene.Collider{Shape: 99})
		g.Run(1)
	}), "shape 99 is unknown")
	assert.Equal(t, "still waiting after 5 frames", failure(t, nil, func(g *enginetest.Game) {
		g.RunUntil(5, func() bool { return false })
	}))
	assert.Contains(t, failure(t, nil, func(g *enginetest.Game) { g.Pixel(math32.Vec3(0, 2, 20)) }), "out of the camera's view")
	assert.Equal(t, "entity none has no scene.Body", failure(t, nil, func(g *enginetest.Game) { enginetest.Get[scene.Body](g, 0) }))
	assert.Equal(t, "0 entities have a scene.Camera; want 1", failure(t, nil, func(g *enginetest.Game) {
		enginetest.Find[scene.Camera](g)
	}))
}

func TestSteppingStopsWhenItShould(t *testing.T) {
	g := enginetest.New(t, engine.Options{}, nil)
	e := g.Engine()
	assert.Equal(t, 7, g.RunUntil(7, func() bool { return e.Stats().Frames == 7 }))
	e.Quit()
	g.Run(5)
	assert.Equal(t, 7, e.Stats().Frames)
	assert.Empty(t, e.Stats().Device, "Vulkan was started, though nothing asked for pixels")
}

type hand struct {
	Held    int
	Dragged math32.Vector2
}

func (h *hand) OnUpdate(ctx *script.Context) {
	in := ctx.Input()
	if in.Held(input.KeyW) && in.Held(input.KeyA) {
		h.Held++
	}
	if in.Held(input.MouseLeft) && !in.Pressed(input.MouseLeft) {
		h.Dragged = h.Dragged.Add(in.Motion())
	}
}

func TestInjectedInputReachesScripts(t *testing.T) {
	g := enginetest.New(t, engine.Options{Width: 200, Height: 100}, func(e *engine.Engine) error { return engine.Register[hand](e, "hand") })
	e := g.Engine().Scene().Spawn(hand{})
	g.Hold(7, input.KeyW, input.KeyA)
	g.Drag(math32.Vec2(10, 10), math32.Vec2(40, 30))
	assert.Equal(t, hand{7, math32.Vec2(30, 20)}, enginetest.Get[hand](g, e))
	assert.InDelta(t, 0, g.Pixel(math32.Vector3{}).Distance(math32.Vec2(100, 50)), 1e-3, "the default camera looks at the origin")
}

func TestAWidgetIsClickedByItsTextWhereverItIsInAList(t *testing.T) {
	var clicked int
	setup := func(e *engine.Engine) error {
		list := ui.NewList()
		for i := range 30 {
			list.Add(ui.NewButton(fmt.Sprint("Level ", i), func() { clicked = i }))
		}
		e.UI().Push(list, ui.ScreenOptions{})
		return nil
	}
	assert.Contains(t, failure(t, setup, func(g *enginetest.Game) {
		g.ClickText("Level 27")
		g.ClickText("Quit")
	}), `no widget says "Quit"; the UI shows ["Level 0" "Level 1" `)
	assert.Equal(t, 27, clicked)
}
