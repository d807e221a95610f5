package script_test

import (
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

// grate lets sand through, and carries the rest along.
type grate struct {
	Speed float32
	Melts bool
}

type sand struct{}

func (g *grate) OnPreSolve(ctx *script.Context, c *script.PreSolve) {
	_, fine := scene.Get[sand](ctx.Scene(), c.Other)
	c.Disabled, c.Velocity.X = fine || c.Normal.Y > 0, g.Speed
	if g.Melts {
		ctx.Scene().Destroy(c.Other)
	}
}

func playGrates(t *testing.T) (*enginetest.Game, *scene.Scene) {
	g := enginetest.New(t, engine.Options{}, func(e *engine.Engine) error { return engine.Register[grate](e, "grate") })
	return g, g.Engine().Scene()
}

func crate(s *scene.Scene, z float32, more ...any) ecs.Entity {
	return s.Spawn(append(more, scene.At(0, 0.5, z), scene.Collider{Shape: scene.ShapeBox}, scene.Body{})...)
}

func height(s *scene.Scene, e ecs.Entity) float32 { return get[scene.Transform](s, e).Position.Y }

func TestOnPreSolveChangesContacts(t *testing.T) {
	for _, isPart := range []bool{false, true} {
		g, s := playGrates(t)
		early := crate(s, 6)
		ground := floor(s, grate{Speed: 1})
		if isPart {
			require.NoError(t, s.World().SetParent(ground, s.Spawn(scene.Body{Motion: physics.Kinematic})))
		}
		carried, sifted, walker := crate(s, 0), crate(s, 3, sand{}), s.Spawn(scene.At(0, 0.9, -3), scene.Character{})
		g.Run(60)
		assert.InDelta(t, 1, get[scene.Body](s, early).Velocity.X, 0.01)
		assert.InDelta(t, 1, get[scene.Body](s, carried).Velocity.X, 0.01)
		assert.InDelta(t, 1, get[scene.Character](s, walker).Velocity.X, 0.01)
		assert.InDelta(t, 0.5-9.81/2, height(s, sifted), 0.05)

		ecs.StoreOf[grate](s.World()).Remove(ground)
		g.Run(60)
		assert.InDelta(t, 0, get[scene.Body](s, carried).Velocity.X, 0.01)
		state, _ := s.Physics().BodyState(s.BodyOf(ground))
		assert.False(t, state.Hooked)
	}
}

func TestWhatOnPreSolveDestroysGoesAfterTheStep(t *testing.T) {
	g, s := playGrates(t)
	floor(s, grate{Melts: true})
	e := crate(s, 0)
	g.Run(3)
	assert.False(t, s.World().Alive(e))
	assert.Equal(t, 1, s.Physics().Stats().Bodies)
}

func TestAPluginsHookIsAskedAboutWhatIsHooked(t *testing.T) {
	g, s := playGrates(t)
	floor(s)
	s.Physics().AddHook(physics.Hook{Filter: func(physics.Pair) bool { return false }})
	plain, ghost, walker := crate(s, 0), crate(s, 3), s.Spawn(scene.At(0, 0.9, -3), scene.Character{})
	g.Run(60)
	scene.Edit[scene.Collider](s, ghost).Hooked, scene.Edit[scene.Character](s, walker).Hooked = true, true
	g.Run(60)
	assert.InDelta(t, 0.5, height(s, plain), 0.01)
	assert.InDelta(t, 0.5-9.81/2, height(s, ghost), 0.05)
	assert.InDelta(t, 0.9-9.81/2, height(s, walker), 0.2)
}

func TestASpriteJumpsUpThroughALedgeAndDropsBack(t *testing.T) {
	up := math32.Vec3(0, 1, 0)
	for name, spawn := range map[string]func(s *scene.Scene){
		"plain": func(s *scene.Scene) {
			s.Spawn(scene.At(0, 1.9, 0), scene.Sprite{Size: math32.Vec2(4, 0.2)}, scene.Collider{OneWay: up})
		},
		"mirrored": func(s *scene.Scene) {
			s.Spawn(scene.At(0, 1.9, 0).WithScale(math32.Vec3(4, -0.2, 1)), scene.Collider{Shape: scene.ShapeBox, OneWay: up.Neg()})
		},
		"a turned part": func(s *scene.Scene) {
			at := scene.At(0, 1.9, 0).WithScale(math32.Vec3(-0.2, 4, 1))
			at.Rotation = math32.QuatAxisAngle(math32.Vec3(0, 0, 1), math32.Pi/2)
			part := s.Spawn(at, scene.Collider{Shape: scene.ShapeBox, OneWay: math32.Vec3(-1, 0, 0)})
			require.NoError(t, s.World().SetParent(part, s.Spawn(scene.Body{Motion: physics.Kinematic})))
		},
		"changed": func(s *scene.Scene) {
			e := s.Spawn(scene.At(0, 1.9, 0), scene.Sprite{Size: math32.Vec2(4, 0.2)}, scene.Collider{})
			s.BodyOf(e)
			scene.Edit[scene.Collider](s, e).OneWay = up
		},
	} {
		g, s := playGrates(t)
		floor(s)
		spawn(s)
		hero := s.Spawn(scene.At(0, 0.5, 0), scene.Sprite{Size: math32.Vec2(1, 1)}, scene.Collider{}, scene.Body{Velocity: up.Scale(7)})
		g.Run(120)
		require.InDelta(t, 2.5, height(s, hero), 0.01, name)
		dropped, err := s.Physics().DropThrough(s.BodyOf(hero))
		require.NoError(t, err)
		require.True(t, dropped, name)
		g.Run(120)
		assert.InDelta(t, 0.5, height(s, hero), 0.01, name)
	}
}

func TestABadValueFromOnPreSolveNamesItsEntity(t *testing.T) {
	g, s := playGrates(t)
	ground := floor(s, grate{Speed: math32.Sqrt(-1)})
	crate(s, 0)
	err := g.Engine().Frame()
	require.ErrorIs(t, err, physics.ErrInvalid)
	assert.ErrorContains(t, err, "entity "+s.Describe(ground))
	assert.ErrorContains(t, err, "Velocity {NaN 0 0}")
}
