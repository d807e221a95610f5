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

func TestStoppingDistance(t *testing.T) {
	const speed, radius = 20, vehicle.DefaultRadius
	atBothRates(t, func(t *testing.T, hertz int) {
		for name, c := range map[string]struct {
			setup
			slowing float64
			locked  bool
		}{
			"locked":      {setup{Options: vehicle.Options{NoABS: true, BrakeTorque: opt.Float(1e5)}}, g * math.Sqrt(1.5*0.6), true},
			"locked, ice": {setup{Options: vehicle.Options{NoABS: true}, ground: physics.Surface{Friction: opt.Float(0.05)}}, g * math.Sqrt(1.5*0.05), true},
			"ABS":         {setup{Options: vehicle.Options{BrakeTorque: opt.Float(1e5)}}, 0.95 * g * math.Sqrt(1.5*0.6) / 1.04, false},
			"by torque": {
				setup{Options: vehicle.Options{BrakeTorque: opt.Float(1500), WheelInertia: 2, RollingResistance: lossless}},
				1500 / radius / (1200 + 4*2/(radius*radius)), false,
			},
		} {
			c.hertz = hertz
			r := c.build(t)
			r.launch(speed)
			r.run(1, brake)
			assert.Equal(t, c.locked, r.Wheels[2].Spin == 0 && r.Wheels[2].Sliding, name)
			if c.locked {
				assert.InEpsilon(t, r.speed(), r.Wheels[2].Slip.Y, 0.02, name)
			}
			r.run(9, brake)
			assert.InEpsilon(t, speed*speed/(2*c.slowing), -r.at().Z, 0.02, name)
			assert.InDelta(t, 0, r.at().X, 0.05, name)
			assert.False(t, r.awake(), name)
		}
	})
}

func TestDriveFallsInALineToTheTopSpeed(t *testing.T) {
	atBothRates(t, func(t *testing.T, hertz int) {
		for _, throttle := range []float32{1, -1} {
			r := setup{hertz: hertz, Options: vehicle.Options{TopSpeed: 30, RollingResistance: lossless}}.build(t)
			r.run(5, vehicle.Input{Throttle: throttle})
			assert.InEpsilon(t, 30*(1-math.Exp(-5*6/1.04/30)), throttle*r.Speed, 0.015)
			assert.InEpsilon(t, r.Speed/vehicle.DefaultRadius, r.Wheels[0].Spin, 0.02)
			assert.InDelta(t, 0, r.at().X, 0.05)
		}
	})
}

func TestOnIceOnlyTractionControlKeepsTheWheelsFromSpinning(t *testing.T) {
	for _, off := range []bool{false, true} {
		r := setup{Options: vehicle.Options{NoTractionControl: off}, ground: physics.Surface{Friction: opt.Float(0.02)}}.build(t)
		r.run(2, vehicle.Input{Throttle: 1})
		assert.InEpsilon(t, 2*g*math.Sqrt(1.5*0.02), r.speed(), 0.1)
		assert.Equal(t, off, r.Wheels[0].Sliding && r.Wheels[0].Slip.Y < -5)
	}
}

func TestRollingResistanceIsTheGroundsIfThatIsMore(t *testing.T) {
	r := setup{ground: physics.Surface{RollingResistance: 0.2}}.build(t)
	r.launch(10)
	r.run(2, coast)
	assert.InEpsilon(t, 10-2*0.2*g/1.04, r.speed(), 0.01)
}

func TestTurningCircle(t *testing.T) {
	atBothRates(t, func(t *testing.T, hertz int) {
		for _, steer := range []float32{1, -0.3} {
			r := setup{hertz: hertz, Options: vehicle.Options{TopSpeed: 2}}.build(t)
			in := vehicle.Input{Throttle: 0.5, Steer: steer}
			r.run(3, in)
			path := math32.EmptyBox3()
			for range 50 * hertz {
				r.step(in)
				axle := r.at().Add(r.world.Rotation(r.chassis).Rotate(vec(0, 0, wheelbase/2)))
				path.Min, path.Max = path.Min.Min(axle), path.Max.Max(axle)
			}
			radius := wheelbase / math.Tan(float64(steer)*vehicle.DefaultMaxSteer) // negative to the left
			assert.InEpsilon(t, 2*math.Abs(radius), path.Max.X-path.Min.X, 0.02)
			assert.InEpsilon(t, radius, (path.Max.X+path.Min.X)/2, 0.1)
			assert.InEpsilon(t, math.Atan(wheelbase/(radius+track/2)), r.Wheels[0].Steer, 1e-4)
			assert.InEpsilon(t, math.Atan(wheelbase/(radius-track/2)), r.Wheels[1].Steer, 1e-4)
		}
	})
}

func TestNoTurnIsHarderThanFrictionAllows(t *testing.T) {
	r := setup{Options: vehicle.Options{NoSteeringAssist: true}, ground: physics.Surface{Friction: opt.Float(0.24)}}.build(t)
	r.launch(25)
	r.run(1, vehicle.Input{Steer: 0.3})
	before := r.world.Velocity(r.chassis)
	r.run(0.5, vehicle.Input{Steer: 0.3})
	assert.InEpsilon(t, 0.6*g, r.world.Velocity(r.chassis).Distance(before)/0.5, 0.05)
}

// skid is the angle between where the rear axle points and where it goes.
func (r *rig) skid() float32 {
	turn := r.world.Rotation(r.chassis)
	v := turn.Conjugate().Rotate(r.world.VelocityAt(r.chassis, r.at().Add(turn.Rotate(vec(0, 0, wheelbase/2)))))
	return math32.Abs(math32.Atan2(v.X, max(-v.Z, 3)))
}

func TestADriverWithAKeyboardNeitherSpinsNorOverturnsIt(t *testing.T) {
	rearDriven := fourWheels()
	rearDriven[0].Driven, rearDriven[1].Driven = opt.Of(false), opt.Of(false)
	atBothRates(t, func(t *testing.T, hertz int) {
		for layout, wheels := range [][]vehicle.Wheel{fourWheels(), rearDriven} {
			for _, speed := range []float32{8, 20, 40} {
				for _, in := range []vehicle.Input{{}, {Throttle: 1}, {Brake: 1}} {
					r := setup{hertz: hertz, wheels: wheels}.build(t)
					r.launch(speed)
					var skid, lean, turned float32
					for i := range 4 * hertz {
						pedals := in
						if i < hertz/2 {
							pedals = coast
						}
						pedals.Steer = float32(1 - i/hertz%2*2)
						r.step(pedals)
						skid, lean, turned = max(skid, r.skid()), max(lean, math32.Acos(r.up().Y)), max(turned, -r.world.Spin(r.chassis).Y*r.speed())
					}
					assert.Less(t, skid, float32(0.25), "%d %v %v", layout, speed, in)
					assert.Less(t, lean, float32(0.12), "%d %v %v", layout, speed, in)
					assert.Greater(t, turned, float32(0.5*g), "%d %v %v", layout, speed, in)
				}
			}
		}
	})
}

func TestTheHandBrakeLocksTheRearAndSwingsItOut(t *testing.T) {
	r := setup{}.build(t)
	r.launch(15)
	r.run(0.8, vehicle.Input{Steer: 1, HandBrake: 1})
	assert.Zero(t, r.Wheels[2].Spin)
	assert.Greater(t, r.Wheels[0].Spin, float32(5))
	assert.Greater(t, r.skid(), float32(0.5))
}

func TestThreeAxlesAndThreeWheelsDrive(t *testing.T) {
	six := append(fourWheels(), vehicle.Wheel{Position: vec(-0.8, -0.3, 0.5)}, vehicle.Wheel{Position: vec(0.8, -0.3, 0.5)})
	three := fourWheels()[1:]
	three[0].Position = vec(0, -0.3, -1.9)
	for _, wheels := range [][]vehicle.Wheel{six, three} {
		r := setup{wheels: wheels}.build(t)
		r.run(1, coast)
		require.InDelta(t, rideHeight, r.at().Y, 1e-3)
		r.run(3, vehicle.Input{Throttle: 0.3, Steer: 0.3})
		assert.Greater(t, r.at().X, float32(1))
		r.run(4, brake)
		assert.False(t, r.awake())
	}
}

func TestWheelPoseRollsForwardsAndSteersRight(t *testing.T) {
	r := setup{}.build(t)
	r.Wheels[1] = vehicle.WheelState{Compression: 0.1, Steer: math32.Pi / 2, Angle: math32.Pi / 2}
	position, rotation := r.WheelPose(1)
	assert.InDelta(t, 0, position.Distance(vec(0.8, -0.2, -1.3)), 1e-6)
	assert.InDelta(t, 0, rotation.Rotate(vec(0, 1, 0)).Distance(vec(1, 0, 0)), 1e-6, "its top has rolled to the car's right")
}
