package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
)

type sentry struct{ Starts, Steps, Knocks, Exits int }

type knock struct{}

func (s *sentry) OnStart(*script.Context)                           { s.Starts++ }
func (s *sentry) OnFixedUpdate(*script.Context)                     { s.Steps++ }
func (s *sentry) OnKnock(*script.Context, knock)                    { s.Knocks++ }
func (s *sentry) OnCollisionExit(*script.Context, script.Collision) { s.Exits++ }

func TestADisabledSubtreeIsOutOfTheGameUntilItIsEnabled(t *testing.T) {
	g := enginetest.New(t, engine.Options{}, func(e *engine.Engine) error { return engine.Register[sentry](e, "sentry") })
	s := g.Engine().Scene()
	group := s.Spawn()
	floor := s.Spawn(scene.Collider{Shape: scene.ShapeBox, Size: math32.Vec3(9, 1, 9)}, sentry{})
	require.NoError(t, s.World().SetParent(floor, group))
	box := s.Spawn(scene.At(0, 1, 0), scene.Collider{}, scene.Body{}, sentry{})
	g.Run(10)

	s.SetEnabled(group, false)
	late := s.Spawn(sentry{})
	require.NoError(t, s.World().SetParent(late, group))
	engine.Send(g.Engine(), floor, knock{})
	engine.Broadcast(g.Engine(), knock{})
	g.Run(60)
	assert.False(t, s.Enabled(floor))
	assert.Zero(t, s.BodyOf(floor))
	assert.Equal(t, sentry{Starts: 1, Steps: 10, Exits: 1}, enginetest.Get[sentry](g, floor))
	assert.Equal(t, sentry{}, enginetest.Get[sentry](g, late))
	assert.Equal(t, sentry{Starts: 1, Steps: 70, Knocks: 1, Exits: 1}, enginetest.Get[sentry](g, box))
	assert.InDelta(t, 1-4.9, enginetest.Get[scene.Transform](g, box).Position.Y, 0.2, "it has fallen for a second")

	s.SetEnabled(box, false)
	s.SetEnabled(floor, false)
	s.SetEnabled(group, true)
	stopped := enginetest.Get[scene.Transform](g, box)
	g.Run(5)
	assert.False(t, s.Enabled(floor), "it is disabled in its own right")
	assert.Equal(t, sentry{Starts: 1, Steps: 5}, enginetest.Get[sentry](g, late))
	assert.Equal(t, stopped, enginetest.Get[scene.Transform](g, box))

	s.SetEnabled(box, true)
	s.SetEnabled(floor, true)
	g.Run(1)
	assert.InDelta(t, -10, enginetest.Get[scene.Body](g, box).Velocity.Y, 0.4, "it goes on at the speed that it had")
	assert.NotZero(t, s.BodyOf(floor))
	assert.Equal(t, sentry{Starts: 1, Steps: 11, Exits: 1}, enginetest.Get[sentry](g, floor))
}

func TestADisabledPartLeavesItsBodyAndADisabledJointLetsGo(t *testing.T) {
	g := enginetest.New(t, engine.Options{}, nil)
	s := g.Engine().Scene()
	whole := s.Spawn(scene.Collider{}, scene.Body{})
	part, joint := s.Spawn(scene.At(2, 0, 0), scene.Collider{}), s.Spawn(scene.Joint{B: whole})
	require.NoError(t, s.World().SetParent(part, whole))
	for _, enabled := range []bool{true, false, true} {
		s.SetEnabled(part, enabled)
		s.SetEnabled(joint, enabled)
		g.Run(1)
		state, _ := s.Physics().BodyState(s.BodyOf(whole))
		assert.InDelta(t, map[bool]float32{true: 2000, false: 1000}[enabled], state.Mass, 1)
		assert.Equal(t, enabled, s.JointOf(joint) != 0)
	}
}
