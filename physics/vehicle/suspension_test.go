package vehicle_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/physics/vehicle"
)

// omegaSquared is for a bounce of 1.5 Hz.
const omegaSquared = 4 * math.Pi * math.Pi * 1.5 * 1.5

func TestAnyMassSettlesAtItsRideHeightAndSleeps(t *testing.T) {
	atBothRates(t, func(t *testing.T, hertz int) {
		for _, mass := range []float32{2, 1200, 60000} {
			r := setup{hertz: hertz, chassis: physics.BodyOptions{Mass: mass, Position: vec(0, 0.5, 0)}}.build(t)
			r.run(4, coast)
			assert.InDelta(t, rideHeight, r.at().Y, 0.002)
			assert.InEpsilon(t, mass*g/4, r.Wheels[0].Load, 0.01)
			assert.False(t, r.awake())
		}
	})
}

func TestAxlesShareTheWeightByTheLeverRule(t *testing.T) {
	shape := must(physics.NewCompound([]physics.Part{{Shape: must(physics.NewBox(vec(1.7, 0.5, 4)))}}, physics.CompoundOptions{CenterOfMass: opt.Of(vec(0, 0, -0.5))}))
	r := setup{chassis: physics.BodyOptions{Shape: shape}}.build(t)
	r.run(2, coast)
	assert.InEpsilon(t, 1200*g*(wheelbase/2+0.5)/wheelbase/2, r.Wheels[0].Load, 0.005)
	assert.InDelta(t, 0, r.up().Z, 1e-4, "it stands level")
}

func TestCargoLowersItByHookesLawAsFarAsTheStops(t *testing.T) {
	const omega = 2 * math.Pi * 2
	for cargo, sag := range map[float32]float64{600: 600 * g / (1200 * omega * omega), 2000: 0.04} {
		r := setup{Options: vehicle.Options{Hertz: 2, Travel: 0.04}}.build(t)
		for range 240 {
			require.NoError(t, r.world.ApplyForce(r.chassis, vec(0, -cargo*g, 0)))
			r.step(coast)
		}
		assert.InDelta(t, rideHeight-sag, r.at().Y, 0.001, cargo)
	}
}

func TestItBouncesAtItsFrequencyAndDampingRatio(t *testing.T) {
	atBothRates(t, func(t *testing.T, hertz int) {
		const zeta = 0.2
		r := setup{hertz: hertz, Options: vehicle.Options{Hertz: 1, Damping: opt.Float(zeta)}, chassis: physics.BodyOptions{Position: vec(0, 0.15, 0)}}.build(t)
		r.run(0.7, coast)
		var peak, when float32
		for i := range hertz * 6 / 10 {
			if r.step(coast); r.at().Y > peak {
				peak, when = r.at().Y, 0.7+float32(i+1)*r.dt
			}
		}
		damped := math.Sqrt(1 - zeta*zeta)
		assert.InEpsilon(t, 1/damped, when, 0.05)
		assert.InEpsilon(t, 0.15*math.Exp(-2*math.Pi*zeta/damped), peak-rideHeight, 0.15)
	})
}

func TestTheHardStopCatchesAFall(t *testing.T) {
	atBothRates(t, func(t *testing.T, hertz int) {
		r := setup{hertz: hertz, chassis: physics.BodyOptions{Position: vec(0, 10, 0)}}.build(t)
		lowest := r.at().Y
		for range 5 * hertz {
			r.step(brake)
			lowest = min(lowest, r.at().Y)
		}
		assert.InDelta(t, rideHeight-0.6*vehicle.DefaultRadius, lowest, 0.02)
		assert.InDelta(t, 0, r.at().Distance(vec(0, rideHeight, 0)), 0.02)
	})
}

func TestAntiRollAddsItsShareOfStiffness(t *testing.T) {
	for _, bar := range []float32{0, 1, 3} {
		r := setup{Options: vehicle.Options{Hertz: 1.5, AntiRoll: opt.Of(bar), Friction: opt.Float(0)}}.build(t)
		for range 180 {
			require.NoError(t, r.world.ApplyTorque(r.chassis, vec(0, 0, 1000)))
			r.step(coast)
		}
		// With no grip the loads stay upright, so their lever shortens as the chassis leans.
		stiffness := 1200*omegaSquared*track*track/4*float64(1+bar) - 1200*g*rideHeight
		assert.InEpsilon(t, 1000/stiffness, -r.up().X, 0.03, bar)
	}
}

func TestACrateOnTheRoofLowersItAndBothSleep(t *testing.T) {
	atBothRates(t, func(t *testing.T, hertz int) {
		r := setup{hertz: hertz, Options: vehicle.Options{Hertz: 1.5}}.build(t)
		r.box(vec(1, 1, 1), physics.BodyOptions{Mass: 600, Position: vec(0, rideHeight+0.75, 0)})
		r.run(4, brake)
		assert.InDelta(t, 0.5*g/omegaSquared, rideHeight-r.at().Y, 0.003)
		assert.Zero(t, r.world.Stats().Awake)
	})
}
