package script_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

// diary is a resource that lists the calls made.
type diary []string

func (d *diary) take() []string {
	lines := *d
	*d = nil
	return lines
}

// witness notes each call that is not a collision.
type witness struct{ Name string }

func (w *witness) note(ctx *script.Context, what string) {
	d := script.Resource[diary](ctx)
	*d = append(*d, w.Name+" "+what)
}

func (w *witness) OnStart(ctx *script.Context)                { w.note(ctx, "start") }
func (w *witness) OnInput(ctx *script.Context, e input.Event) { w.note(ctx, e.Kind.String()) }
func (w *witness) OnFixedUpdate(ctx *script.Context)          { w.note(ctx, "fixed") }
func (w *witness) OnUpdate(ctx *script.Context)               { w.note(ctx, "update") }
func (w *witness) OnDestroy(ctx *script.Context)              { w.note(ctx, "destroy") }

// actor does what a test tells it to.
type actor struct {
	Start, Fixed, Update, Destroy func(*script.Context) `ecs:"shared"`
}

func (a *actor) OnStart(ctx *script.Context)       { call(a.Start, ctx) }
func (a *actor) OnFixedUpdate(ctx *script.Context) { call(a.Fixed, ctx) }
func (a *actor) OnUpdate(ctx *script.Context)      { call(a.Update, ctx) }
func (a *actor) OnDestroy(ctx *script.Context)     { call(a.Destroy, ctx) }

func call(f func(*script.Context), ctx *script.Context) {
	if f != nil {
		f(ctx)
	}
}

func play(t *testing.T) (*enginetest.Game, *scene.Scene, *diary) {
	t.Helper()
	g := enginetest.New(t, engine.Options{}, func(e *engine.Engine) error {
		return errors.Join(
			engine.Register[actor](e, "actor"), engine.Register[witness](e, "witness"),
			engine.Register[toucher](e, "toucher"), engine.Register[leaner](e, "leaner"),
		)
	})
	return g, g.Engine().Scene(), engine.SetResource(g.Engine(), diary{})
}

func TestHandlersRunInTheOrderOfAFrame(t *testing.T) {
	g, s, d := play(t)
	s.Spawn(witness{"a"})
	g.Tap(input.KeyA)
	assert.Equal(t, []string{"a start", "a Press", "a Release", "a fixed", "a update"}, d.take())

	require.NoError(t, g.Engine().Advance(2.0/60))
	assert.Equal(t, []string{"a fixed", "a fixed", "a update"}, d.take())

	g.Engine().Close()
	assert.Equal(t, []string{"a destroy"}, d.take())
}

func TestEveryStartIsMatchedByOneDestroy(t *testing.T) {
	g, s, d := play(t)
	s.Destroy(s.Spawn(witness{"stillborn"}))
	removed, replaced, parent, child := s.Spawn(witness{"removed"}), s.Spawn(witness{"old"}), s.Spawn(), s.Spawn(witness{"child"})
	require.NoError(t, s.World().SetParent(child, parent))
	g.Run(1)
	assert.Equal(t, []string{"removed start", "old start", "child start", "removed fixed"}, d.take()[:4])

	ecs.StoreOf[witness](s.World()).Remove(removed)
	s.World().Add(replaced, witness{"new"})
	s.Destroy(parent)
	g.Run(1)
	assert.Equal(t, []string{"removed destroy", "old destroy", "child destroy", "new start", "new fixed", "new update"}, d.take())
}

func TestAScriptSpawnedByAHandlerStartsBeforeAnythingElse(t *testing.T) {
	g, s, d := play(t)
	s.Spawn(actor{
		Start: func(ctx *script.Context) { ctx.Scene().Spawn(witness{"first"}) },
		Fixed: func(ctx *script.Context) {
			e := ctx.Scene().Spawn(witness{"?"})
			scene.Edit[witness](ctx.Scene(), e).Name = "second"
		},
	})
	g.Run(1)
	assert.Equal(t, []string{"first start", "first fixed", "second start", "first update", "second update"}, d.take())
}

func TestChangingTheVisitedEntityVisitsEachOnce(t *testing.T) {
	g, s, _ := play(t)
	visits := map[ecs.Entity]int{}
	for i := range 100 {
		s.Spawn(actor{Update: func(ctx *script.Context) {
			visits[ctx.Entity()]++
			if i%2 == 0 {
				ctx.Scene().Destroy(ctx.Entity())
			}
			ctx.Scene().World().Add(ctx.Entity(), scene.Camera{Priority: i})
		}})
	}
	g.Run(1)
	assert.Len(t, visits, 100)
	for e, n := range visits {
		assert.Equal(t, 1, n, e)
	}
	assert.Equal(t, 50, s.World().Len())
	_, inherited := scene.Get[scene.Camera](s, s.Spawn())
	assert.False(t, inherited, "an add queued after a destroy reached the slot's next owner")
}

func TestOnDestroySeesItsEntityAndMayChangeTheScene(t *testing.T) {
	g, s, _ := play(t)
	friend := s.Spawn(scene.At(9, 9, 9))
	doomed := s.Spawn(scene.At(1, 2, 3), actor{Destroy: func(ctx *script.Context) {
		at, _ := script.Get[scene.Transform](ctx)
		ctx.Scene().Spawn(at, witness{"wreck"})
		ctx.Scene().Destroy(friend)
	}})
	s.Spawn(actor{Update: func(ctx *script.Context) { ctx.Scene().Destroy(doomed) }})
	g.Run(1)
	_, at := enginetest.Find[witness](g)
	assert.Equal(t, math32.Vec3(1, 2, 3), at)
	assert.False(t, s.World().Alive(friend))
}

func TestAScriptThatIsNotRegisteredFailsTheFrame(t *testing.T) {
	e := enginetest.New(t, engine.Options{}, nil).Engine()
	d := engine.SetResource(e, diary{})
	e.Scene().Spawn(witness{"late"})
	assert.ErrorContains(t, e.Frame(), `call engine.Register[witness](e, "witness")`)

	require.NoError(t, engine.Register[witness](e, "witness"))
	require.NoError(t, e.Frame())
	assert.Equal(t, []string{"late start", "late fixed", "late update"}, d.take())
}

func TestTheContextTellsTheTime(t *testing.T) {
	g, s, _ := play(t)
	mover := s.Spawn(scene.Collider{}, scene.Body{Velocity: math32.Vec3(60, 0, 0)})
	var seen []string
	note := func(ctx *script.Context) {
		seen = append(seen, fmt.Sprintf("time %.2f delta %.2f real %.2f drawn %.2f", 60*ctx.Time(), 60*ctx.Delta(), 60*ctx.RealDelta(), ctx.Scene().DrawnMatrix(mover).Translation().X))
	}
	s.Spawn(actor{Fixed: note, Update: note})
	require.NoError(t, g.Engine().Advance(1.25/60))
	s.SetPaused(true)
	g.Run(1)
	assert.Equal(t, []string{
		"time 1.00 delta 1.00 real 1.25 drawn 0.00",
		"time 2.00 delta 1.00 real 1.25 drawn 1.00",
		"time 1.25 delta 1.25 real 1.25 drawn 1.25",
		"time 1.25 delta 0.00 real 1.00 drawn 1.25",
	}, seen)
}

func TestAPressIsSeenByOneStepAndOneFrameAtAnyFrameRate(t *testing.T) {
	for _, rate := range []float64{15, 60, 240} {
		g, s, _ := play(t)
		var steps, frames int
		count := func(n *int) func(*script.Context) {
			return func(ctx *script.Context) {
				if ctx.Input().Pressed(input.KeySpace) {
					*n++
				}
			}
		}
		s.Spawn(actor{Fixed: count(&steps), Update: count(&frames)})
		for frame := range 40 {
			if frame%10 == 1 {
				g.Engine().Input().Press(input.KeySpace)
				g.Engine().Input().Release(input.KeySpace)
			}
			require.NoError(t, g.Engine().Advance(1/rate))
		}
		assert.Equal(t, []int{4, 4}, []int{steps, frames}, "at %v frames a second", rate)
	}
}

func TestAPressDuringAPauseDoesNotReachALaterStep(t *testing.T) {
	g, s, d := play(t)
	s.Spawn(witness{"a"}, actor{Fixed: func(ctx *script.Context) { assert.False(t, ctx.Input().Pressed(input.KeyA)) }})
	s.SetPaused(true)
	g.Tap(input.KeyA)
	s.SetPaused(false)
	g.Run(1)
	assert.Equal(t, []string{"a start", "a Press", "a Release", "a update", "a fixed", "a update"}, d.take())
}

func TestTheCursorRayLeavesTheCameraThroughTheClick(t *testing.T) {
	g, s, _ := play(t)
	var ray math32.Ray
	s.Spawn(scene.At(1, 2, 3), scene.Camera{FieldOfView: math32.Pi / 2}, actor{Update: func(ctx *script.Context) { ray = ctx.CursorRay() }})
	g.Click(math32.Vec2(640, 0)) // the middle of the top edge, 45 degrees up
	assert.InDelta(t, 0, ray.Origin.Distance(math32.Vec3(1, 2, 3)), 1e-5)
	assert.InDelta(t, 0, ray.Direction.Distance(math32.Vec3(0, 1, -1).Normalize()), 1e-5)
}

func TestAScenesResourceHidesTheEngines(t *testing.T) {
	type level int
	g, s, _ := play(t)
	var seen *level
	s.Spawn(actor{Update: func(ctx *script.Context) { seen = script.Resource[level](ctx) }})
	g.Run(1)
	assert.Nil(t, seen)

	outer := engine.SetResource(g.Engine(), level(1))
	g.Run(1)
	assert.Same(t, outer, seen)

	inner := ecs.SetResource(s.World(), level(2))
	g.Run(1)
	assert.Same(t, inner, seen)
}
