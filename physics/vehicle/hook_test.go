package vehicle_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/physics"
)

func TestWheelsReachThroughWhatAHookRefuses(t *testing.T) {
	for _, hook := range []physics.Hook{
		{Filter: func(physics.Pair) bool { return false }},
		{Modify: func(c *physics.PreContact) { c.Disabled = true }},
	} {
		r := setup{}.build(t)
		r.box(vec(9, 0.1, 9), physics.BodyOptions{Motion: physics.Static, Position: vec(0, 0.2, 0), Hooked: true})
		r.world.AddHook(hook)
		r.run(3, brake)
		assert.InDelta(t, rideHeight, r.at().Y, 0.005)
		assert.Equal(t, r.ground, r.Wheels[0].Ground)
	}
}

func TestAHookChangesTheGroundUnderWheels(t *testing.T) {
	r := setup{}.build(t)
	require.NoError(t, r.world.SetHooked(r.ground, true))
	r.world.AddHook(physics.Hook{Modify: func(c *physics.PreContact) { c.Velocity.X = 1 }})
	r.run(3, brake)
	assert.InDelta(t, 1, r.world.Velocity(r.chassis).X, 0.01)
}

func TestItJumpsUpThroughAOneWayDeckAndStandsOnIt(t *testing.T) {
	r := setup{}.build(t)
	r.box(vec(9, 0.1, 9), physics.BodyOptions{Motion: physics.Static, Position: vec(0, 1.95, 0), OneWay: vec(0, 1, 0)})
	for _, jump := range []struct{ speed, lands float32 }{{5.2, 0}, {7.5, 2}} { // the first only gets its chassis through
		require.NoError(t, r.world.SetVelocity(r.chassis, vec(0, jump.speed, 0)))
		r.run(5, brake)
		assert.InDelta(t, jump.lands+rideHeight, r.at().Y, 0.005)
	}
}
