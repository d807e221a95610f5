package scene_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

func TestAnImpulseAndAWriteToTheBodyBothCount(t *testing.T) {
	for name, test := range map[string]struct {
		act  func(r rig, e ecs.Entity, kept *ecs.Store[scene.Body], push func())
		want math32.Vector3
	}{
		"push, then write": {func(r rig, e ecs.Entity, _ *ecs.Store[scene.Body], push func()) {
			push()
			scene.Edit[scene.Body](r.Scene, e).Velocity.Y = 5
		}, vec(10, 5, 0)},
		"push, then clamp": {func(r rig, e ecs.Entity, _ *ecs.Store[scene.Body], push func()) {
			push()
			body, _ := scene.Get[scene.Body](r.Scene, e)
			scene.Edit[scene.Body](r.Scene, e).Velocity.X = min(body.Velocity.X, 4)
		}, vec(4, 0, 0)},
		"write, then push": {func(r rig, e ecs.Entity, _ *ecs.Store[scene.Body], push func()) {
			scene.Edit[scene.Body](r.Scene, e).Velocity.X = 3
			push()
		}, vec(13, 0, 0)},
		"through a kept store": {func(_ rig, e ecs.Entity, kept *ecs.Store[scene.Body], push func()) {
			push()
			kept.Write(e).Velocity.Y = 5
		}, vec(10, 5, 0)},
		"push, then rebuild": {func(r rig, e ecs.Entity, _ *ecs.Store[scene.Body], push func()) {
			push()
			scene.Edit[scene.Collider](r.Scene, e).Shape = scene.ShapeSphere
		}, vec(10, 0, 0)},
	} {
		r := newRig(t)
		e := r.Spawn(scene.Collider{}, scene.Body{Mass: 1, GravityScale: opt.Float(0)})
		handle, kept := r.BodyOf(e), ecs.StoreOf[scene.Body](r.World())
		r.steps(1)
		test.act(r, e, kept, func() { require.NoError(t, r.Physics().ApplyImpulse(handle, vec(10, 0, 0))) })
		r.steps(1)
		assert.InDelta(t, 0, kept.Read(e).Velocity.Distance(test.want), 1e-4, name)
	}
}

func TestASyncShowsAnImpulseToAQuery(t *testing.T) {
	r := newRig(t)
	e := r.Spawn(scene.Collider{}, scene.Body{Mass: 2})
	handle := r.BodyOf(e)
	require.NoError(t, r.Sync())
	require.Equal(t, handle, r.BodyOf(e))
	require.NoError(t, r.Physics().ApplyImpulse(handle, vec(10, 0, 0)))
	require.NoError(t, r.Sync())
	near(t, vec(5, 0, 0), ecs.StoreOf[scene.Body](r.World()).Read(e).Velocity, 1e-5)
}

func TestLendingPhysicsWritesNothingByItself(t *testing.T) {
	r := newRig(t)
	locked := scene.Body{Velocity: vec(1, 2, 3), Locks: physics.LockX}
	e := r.Spawn(scene.Collider{}, locked)
	require.NoError(t, r.Sync())
	r.Physics()
	body, _ := scene.Get[scene.Body](r.Scene, e)
	assert.Equal(t, locked, body)
}

func TestPhysicsHasWhatWasJustSpawned(t *testing.T) {
	r := newRig(t)
	scope := r.World().Begin() // as in a handler
	lift := r.Spawn(scene.Collider{}, scene.Body{Motion: physics.Kinematic})
	hill := r.Spawn(scene.At(9, 0, 0), scene.Collider{Shape: scene.ShapeHeightField})
	hit, ok := r.Physics().CastRay(math32.Ray{Origin: vec(0, 5, 0), Direction: vec(0, -1, 0)}, 10, physics.QueryFilter{})
	require.True(t, ok)
	assert.InDelta(t, 4.5, hit.Distance, 1e-4)

	// Neither was finished: one is placed, not driven, and the other is not refused.
	r.transform(lift).Position.Y = 50
	r.World().Add(hill, scene.HeightField{Columns: 2, Heights: make([]float32, 4)})
	scope.End()
	require.NoError(t, r.Sync())
	state, _ := r.Physics().BodyState(r.BodyOf(lift))
	assert.Equal(t, vec(0, 50, 0), state.Position)

	r.Spawn(scene.Collider{Shape: scene.ShapeSphere, Radius: -1})
	r.Physics()
	assert.Error(t, r.Sync())
}
