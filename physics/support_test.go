package physics_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

func TestASupportedBodyHoversAndSleeps(t *testing.T) {
	world := must(physics.NewWorld(physics.Options{}))
	ball := must(world.AddBody(physics.BodyOptions{Shape: must(physics.NewSphere(1)), Mass: 2}))
	for range 60 {
		require.NoError(t, world.Support(ball, world.Gravity().Scale(-2), math32.Vector3{}))
		require.NoError(t, world.Step(1.0/60))
	}
	state, _ := world.BodyState(ball)
	assert.False(t, state.Awake)
	assert.InDelta(t, 0, state.Position.Y, 1e-5)
	assert.ErrorIs(t, world.Support(0, math32.Vector3{}, math32.Vector3{}), physics.ErrNotFound)
	assert.ErrorContains(t, world.Support(ball, math32.Vector3{}, math32.Vec3(math32.NaN(), 0, 0)), "torque")
}

func TestInverseMassOfABall(t *testing.T) {
	world := must(physics.NewWorld(physics.Options{}))
	ball := must(world.AddBody(physics.BodyOptions{Shape: must(physics.NewSphere(1)), Mass: 2, Locks: physics.LockZ}))
	linear, angular := world.InverseMass(ball)
	assert.Equal(t, math32.Vec3(0.5, 0.5, 0), linear)
	assert.InEpsilon(t, 1/(0.4*2), angular[4], 1e-4) // I = 2/5 m r²

	require.NoError(t, world.SetMotion(ball, physics.Static))
	linear, angular = world.InverseMass(ball)
	assert.Zero(t, linear)
	assert.Zero(t, angular)
}

func TestSurfaceAtIsThatOfThePartHit(t *testing.T) {
	world, ball := must(physics.NewWorld(physics.Options{})), must(physics.NewSphere(1))
	pair := must(physics.NewCompound([]physics.Part{
		{Shape: ball}, {Shape: ball, Position: math32.Vec3(3, 0, 0), Surface: opt.Of(physics.Surface{Friction: opt.Float(0.1)})},
	}, physics.CompoundOptions{}))
	must(world.AddBody(physics.BodyOptions{Shape: pair, Surface: physics.Surface{Friction: opt.Float(2)}}))
	for x, want := range map[float32]float32{0: 2, 3: 0.1} {
		hit, _ := world.CastRay(math32.Ray{Origin: math32.Vec3(x, 5, 0), Direction: math32.Vec3(0, -1, 0)}, 9, physics.QueryFilter{})
		assert.Equal(t, opt.Float(want), world.SurfaceAt(hit).Friction)
	}
	assert.Zero(t, world.SurfaceAt(physics.Hit{}))
}
