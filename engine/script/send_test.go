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
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

type (
	damage struct {
		Amount float32
		From   string
	}
	echo struct{ Copies int }
)

// victim notes its start and its events.
type victim struct {
	Name string
	Then func(*script.Context) `ecs:"shared"` // after damage
}

func (v *victim) note(ctx *script.Context, what string) { (&witness{v.Name}).note(ctx, what) }
func (v *victim) OnStart(ctx *script.Context)           { v.note(ctx, "start") }

func (v *victim) OnDamage(ctx *script.Context, d damage) {
	if own, _ := script.Get[victim](ctx); own.Name != v.Name {
		ctx.Fail(errors.New("the context is another entity's"))
	}
	v.note(ctx, fmt.Sprint(d.Amount, d.From))
	call(v.Then, ctx)
}

func (v *victim) OnJointBreak(ctx *script.Context, b script.JointBreak) {
	v.note(ctx, fmt.Sprint("broke ", b.A, " ", b.B))
}

func (v *victim) OnEcho(ctx *script.Context, e echo) {
	for range e.Copies {
		script.Send(ctx, ctx.Entity(), e)
	}
}

func playVictims(t *testing.T) (*enginetest.Game, *scene.Scene, *diary) {
	t.Helper()
	g, s, d := play(t)
	require.NoError(t, engine.Register[victim](g.Engine(), "victim"))
	return g, s, d
}

func TestEventsReachTheirTargetsInTheOrderSent(t *testing.T) {
	g, s, d := playVictims(t)
	b := s.Spawn(victim{Name: "b"})
	s.Spawn(victim{Name: "a", Then: func(ctx *script.Context) {
		script.Send(ctx, b, damage{3, "a"})
		script.Send(ctx, ctx.Scene().Spawn(victim{Name: "new"}), damage{4, "a"})
		ctx.Scene().Destroy(ctx.Entity())
	}})
	engine.Send(g.Engine(), ecs.None, damage{9, "lost"})
	engine.Broadcast(g.Engine(), "nothing handles a string")
	engine.Broadcast(g.Engine(), damage{1, "x"})
	engine.Broadcast(g.Engine(), damage{2, "y"})
	g.Run(1)
	assert.Equal(t, []string{"b start", "a start", "b 1x", "a 1x", "new start", "b 2y", "new 2y", "b 3a", "new 4a"}, d.take())

	engine.Send(g.Engine(), b, damage{})
	s.Destroy(b)
	s.Spawn(victim{Name: "heir"})
	g.Run(1)
	assert.Equal(t, []string{"heir start"}, d.take())
}

func TestEventsThatNeverEndFailTheFrame(t *testing.T) {
	g, s, d := playVictims(t)
	e := s.Spawn(victim{Name: "a"})
	for _, copies := range []int{1, 1000} {
		engine.Send(g.Engine(), e, echo{copies})
		assert.ErrorContains(t, g.Engine().Frame(), "event script_test.echo: handlers keep answering")
	}
	engine.Send(g.Engine(), e, damage{1, "x"})
	g.Run(1)
	assert.Equal(t, []string{"a start", "a 1x"}, d.take())
}

func TestABrokenJointTellsItsEntityOnce(t *testing.T) {
	g, s, d := playVictims(t)
	load := s.Spawn(scene.Collider{}, scene.Body{})
	s.Spawn(scene.Joint{B: load, BreakForce: 1}, victim{Name: "rope"})
	g.Run(10)
	assert.Equal(t, []string{"rope start", "rope broke none " + load.String()}, d.take())
}

func TestASystemRunsOnceATurnOverItsQuery(t *testing.T) {
	type drift struct{ Speed float32 }
	g, s, d := play(t)
	require.Error(t, engine.AddSystem(g.Engine(), nil))
	require.NoError(t, engine.AddSystem(g.Engine(), func(s *scene.Scene) script.System {
		moving := ecs.NewQuery2(s.World(), ecs.Write[scene.Transform](), ecs.Read[drift]())
		return script.System{
			FixedUpdate: func(ctx *script.Context) {
				for _, row := range moving.All() {
					row.A.Position.X += row.B.Speed * ctx.Delta()
				}
			},
			Update: func(ctx *script.Context) { (&witness{"system"}).note(ctx, ctx.Entity().String()) },
		}
	}))
	e := s.Spawn(drift{2}, witness{"a"})
	require.NoError(t, g.Engine().Advance(0.5))
	assert.InDelta(t, 1, get[scene.Transform](s, e).Position.X, 1e-4)
	lines := d.take()
	assert.Equal(t, []string{"a update", "system none"}, lines[len(lines)-2:])
}

func TestNoSystemRunsOnASceneThatClosedInThatFrame(t *testing.T) {
	g, _, _ := play(t)
	runs := 0
	require.NoError(t, engine.AddSystem(g.Engine(), func(s *scene.Scene) script.System {
		run := func(*script.Context) {
			runs++
			s.Close()
		}
		return script.System{FixedUpdate: run, Update: run}
	}))
	require.ErrorContains(t, g.Engine().Advance(0.1), "the running scene is closed")
	assert.Equal(t, 1, runs)
}

func TestAPartAndItsBodyBothHearOfAContactThatBeginsOnIt(t *testing.T) {
	g, s, _ := play(t)
	ground := floor(s)
	body := s.Spawn(scene.At(0, 2, 0), scene.Body{})
	foot, head := s.Spawn(scene.At(0, -1, 0), scene.Collider{}, toucher{}), s.Spawn(scene.Collider{}, toucher{})
	require.NoError(t, errors.Join(s.World().SetParent(head, body), s.World().SetParent(foot, body)))
	g.Run(40)
	require.Len(t, get[toucher](s, foot).Entered, 1, "a part's script alone makes its body listen")

	s.World().Add(body, toucher{})
	scene.Edit[scene.Body](s, body).Velocity = math32.Vec3(0, 5, 0)
	g.Run(10)
	want := []script.Collision{{Other: ground, Part: foot, OtherPart: ground}}
	for _, e := range []ecs.Entity{foot, body} {
		exits := get[toucher](s, e).Exited
		require.Len(t, exits, 1)
		exits[0].Points = nil
		assert.Equal(t, want, exits)
	}
	assert.Zero(t, get[toucher](s, head))
}

func TestACharacterHearsOfASensor(t *testing.T) {
	g, s, _ := play(t)
	gate := s.Spawn(scene.At(1, 0, 0), scene.Collider{Sensor: true})
	e := s.Spawn(scene.Character{Walk: math32.Vec3(9, 0, 0)}, toucher{})
	g.Run(20)
	require.Len(t, get[toucher](s, e).Exited, 1)
	assert.Equal(t, gate, get[toucher](s, e).Exited[0].Other)
}

func TestAskingForItsBodyInOnDestroyLeavesNoneBehind(t *testing.T) {
	g, s, _ := play(t)
	e := s.Spawn(scene.Collider{}, scene.Body{}, actor{Destroy: func(ctx *script.Context) { ctx.Body() }})
	g.Run(1)
	s.Destroy(e)
	g.Run(1)
	assert.Zero(t, s.Physics().Stats().Bodies)
}

func TestASteadyFrameOfJointsAndCharactersAllocatesNothing(t *testing.T) {
	g, s, _ := play(t)
	floor(s)
	s.Spawn(scene.At(0, 0.9, 0), scene.Character{Walk: math32.Vec3(1, 0, 0)})
	body := s.Spawn(scene.At(0, 9, 0), scene.Body{}, scene.Joint{Kind: physics.JointHinge, Motor: physics.Motor{Speed: 1, MaxForce: 1e4}},
		actor{Fixed: func(ctx *script.Context) { script.Edit[scene.Joint](ctx).Motor.Speed += 0.01 }})
	require.NoError(t, s.World().SetParent(s.Spawn(scene.Collider{}), body))
	g.Run(30)
	assert.Zero(t, testing.AllocsPerRun(2, func() { g.Run(30) }))
}

func TestAnEventThatNoHandlerCouldTakeFailsTheFrame(t *testing.T) {
	g, s, _ := playVictims(t)
	engine.Send(g.Engine(), s.Spawn(victim{}), &damage{})
	assert.ErrorContains(t, g.Engine().Frame(), "*script_test.damage can reach no handler")
	engine.Broadcast[any](g.Engine(), damage{})
	assert.ErrorContains(t, g.Engine().Frame(), "can reach no handler")

	type unheard struct{}
	engine.Broadcast(g.Engine(), unheard{})
	assert.NoError(t, g.Engine().Frame())
}
