package vehicle_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/physics/vehicle"
)

func TestBrakesHoldItOnASlopeWithoutCreep(t *testing.T) {
	atBothRates(t, func(t *testing.T, hertz int) {
		for _, tilt := range []math32.Quaternion{math32.QuatEuler(0.3, 0, 0), math32.QuatEuler(0, 0, 0.45), math32.QuatEuler(-0.2, 0, 0.2)} {
			for _, in := range []vehicle.Input{brake, {HandBrake: 1}} {
				r := setup{hertz: hertz, tilt: tilt}.build(t)
				r.run(4, in)
				assert.False(t, r.awake())
				parked := r.at()
				for range 20 * hertz { // in a wind, which keeps it awake
					require.NoError(t, r.world.ApplyForce(r.chassis, vec(100, 0, 100)))
					r.step(in)
				}
				assert.InDelta(t, 0, r.at().Distance(parked), 0.003, "%v %v", tilt, in)
			}
		}
	})
}

func TestReleasedOnASlopeItWakesAndRolls(t *testing.T) {
	r := setup{tilt: math32.QuatEuler(0.2, 0, 0), Options: vehicle.Options{RollingResistance: lossless}}.build(t)
	r.run(3, brake)
	require.False(t, r.awake())
	r.run(2, coast)
	assert.InEpsilon(t, 2*g*math.Sin(0.2)/1.04, r.speed(), 0.01)
}

func TestAParkedVehicleFallsWhenItsGroundGoes(t *testing.T) {
	r := setup{}.build(t)
	r.run(2, brake)
	require.False(t, r.awake())
	require.NoError(t, r.world.RemoveBody(r.ground))
	r.run(1, brake)
	assert.InEpsilon(t, g, r.speed(), 0.01)
	assert.Zero(t, r.Wheels[0].Ground)
}

func TestItRidesPlatformsAndBelts(t *testing.T) {
	atBothRates(t, func(t *testing.T, hertz int) {
		for _, velocity := range []math32.Vector3{vec(1, 0.3, -1), vec(0.01, 0, 0)} {
			r := setup{hertz: hertz}.build(t)
			r.run(2, brake)
			require.NoError(t, r.world.SetMotion(r.ground, physics.Kinematic))
			require.NoError(t, r.world.SetVelocity(r.ground, velocity))
			r.run(3, brake)
			from := r.at()
			r.run(5, brake)
			assert.InDelta(t, 0, r.at().Distance(from.AddScaled(velocity, 5)), 0.005)
			assert.InDelta(t, 0, r.Speed, 0.005)
		}
		r := setup{hertz: hertz, ground: physics.Surface{Velocity: vec(1, 0, 2)}}.build(t)
		r.run(3, brake)
		assert.InDelta(t, 0, r.world.Velocity(r.chassis).Distance(vec(1, 0, 2)), 0.005)
	})
}

func TestDrivingOffARaftKeepsMomentum(t *testing.T) {
	atBothRates(t, func(t *testing.T, hertz int) {
		r := setup{hertz: hertz, ground: physics.Surface{Friction: opt.Float(0)}, chassis: physics.BodyOptions{Position: vec(0, 0.4, 0)}}.build(t)
		raft := r.box(vec(6, 0.4, 40), physics.BodyOptions{Mass: 2400, Position: vec(0, 0.2, 0)})
		r.run(2, brake)
		require.Zero(t, r.world.Stats().Awake)
		r.run(1.5, vehicle.Input{Throttle: 1})
		assert.Greater(t, r.speed(), float32(5))
		assert.InEpsilon(t, r.speed()/2, r.world.Velocity(raft).Z, 0.01)
	})
}

func TestItsWeightStaysOnASprungDeck(t *testing.T) {
	r := setup{chassis: physics.BodyOptions{Position: vec(0, 2.1, 0)}}.build(t)
	deck := r.box(vec(4, 0.2, 6), physics.BodyOptions{Mass: 300, Position: vec(0, 2, 0)})
	must(r.world.AddJoint(physics.JointOptions{Kind: physics.JointSlider, B: deck, Axis: vec(0, 1, 0), Spring: physics.Spring{Mass: 1500, Hertz: 1, Damping: 0.7}}))
	for range 3 {
		r.run(6, brake)
		assert.InEpsilon(t, g/(4*math.Pi*math.Pi), 2-r.world.Position(deck).Y, 0.03)
		assert.InDelta(t, rideHeight+0.1, r.at().Y-r.world.Position(deck).Y, 0.005)
		assert.False(t, r.awake())
		require.NoError(t, r.world.Wake(deck))
	}
}

func TestItCrossesLightPlanksWithoutFlingingThem(t *testing.T) {
	atBothRates(t, func(t *testing.T, hertz int) {
		r := setup{hertz: hertz, Options: vehicle.Options{TopSpeed: 5}}.build(t)
		var planks []physics.Body
		for i, mass := range []float32{0.5, 5, 50, 200} {
			planks = append(planks, r.box(vec(3, 0.08, 0.8), physics.BodyOptions{Mass: mass, Position: vec(0, 0.04, -4-2*float32(i))}))
		}
		var fastest float32
		for range 5 * hertz {
			r.step(vehicle.Input{Throttle: 1})
			for _, plank := range planks {
				fastest = max(fastest, r.world.Velocity(plank).Length())
			}
		}
		assert.Less(t, fastest, float32(2))
		assert.Less(t, r.at().Z, float32(-18))
	})
}

func TestWheelsPassWhatTheChassisPasses(t *testing.T) {
	for _, filter := range []physics.Filter{{Layers: 2}, {Mask: opt.Of(physics.Layers(2))}} {
		r := setup{chassis: physics.BodyOptions{Filter: physics.Filter{Mask: opt.Of(physics.Layers(1))}}}.build(t)
		r.box(vec(9, 0.2, 9), physics.BodyOptions{Motion: physics.Static, Filter: filter})
		r.step(coast)
		assert.Equal(t, r.ground, r.Wheels[0].Ground)
	}
}

func TestATyreFeelsTheSurfaceOfTheTriangleUnderIt(t *testing.T) {
	// The road is two quads. The one with X below 0 has the given friction, and the other 0.6.
	stop := func(x, friction float32) float32 {
		r := setup{chassis: physics.BodyOptions{Position: vec(x, 0, 0)}, Options: vehicle.Options{NoABS: true}}.build(t)
		road := must(physics.NewHeightField(make([]float32, 6), physics.HeightFieldOptions{Columns: 3, Scale: vec(20, 1, 400), Origin: vec(-20, 0, -300)}))
		road = must(road.WithSurfaces([]physics.Surface{{Friction: opt.Of(friction)}, {}}, []uint8{0, 0, 1, 1}))
		require.NoError(t, r.world.RemoveBody(r.ground))
		r.box(vec(0, 0, 0), physics.BodyOptions{Shape: road, Motion: physics.Static})
		r.run(1, coast)
		r.launch(10)
		r.run(6, brake)
		return -r.at().Z
	}
	for _, ice := range []float32{0.03, 0.1} {
		assert.InEpsilon(t, 10*10/(2*math.Sqrt(float64(vehicle.DefaultFriction*ice))*g), stop(-10, ice), 0.02)
	}
	assert.Equal(t, stop(10, 0.6), stop(10, 0.03), "ice beside the road makes no difference")
}
