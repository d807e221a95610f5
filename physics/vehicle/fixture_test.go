package vehicle_test

import (
	"cmp"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/physics/vehicle"
)

const (
	g                = 9.81
	wheelbase, track = 2.6, 1.6
	rideHeight       = 0.3 + vehicle.DefaultRadius
)

var (
	vec      = math32.Vec3
	coast    = vehicle.Input{}
	brake    = vehicle.Input{Brake: 1}
	lossless = opt.Float(0)
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func fourWheels() []vehicle.Wheel {
	return []vehicle.Wheel{
		{Position: vec(-track/2, -0.3, -wheelbase/2)}, {Position: vec(track/2, -0.3, -wheelbase/2)},
		{Position: vec(-track/2, -0.3, wheelbase/2)}, {Position: vec(track/2, -0.3, wheelbase/2)},
	}
}

// setup describes a car on a slab whose top passes through the origin.
type setup struct {
	vehicle.Options
	wheels  []vehicle.Wheel
	chassis physics.BodyOptions
	ground  physics.Surface
	tilt    math32.Quaternion // of both
	hertz   int
}

type rig struct {
	vehicle.Vehicle
	t               testing.TB
	world           *physics.World
	chassis, ground physics.Body
	dt              float32
}

func (s setup) build(t testing.TB) *rig {
	r := &rig{t: t, world: must(physics.NewWorld(physics.Options{Gravity: opt.Of(vec(0, -g, 0))})), dt: 1 / float32(cmp.Or(s.hertz, 60))}
	tilt := s.tilt.OrIdentity()
	r.ground = r.box(vec(2000, 2, 2000), physics.BodyOptions{Motion: physics.Static, Position: tilt.Rotate(vec(0, -1, 0)), Rotation: tilt, Surface: s.ground})
	s.chassis.Mass, s.chassis.Rotation = cmp.Or(s.chassis.Mass, 1200), tilt
	s.chassis.Position = tilt.Rotate(s.chassis.Position.Add(vec(0, rideHeight, 0)))
	r.chassis = r.box(vec(1.7, 0.5, 4), s.chassis)
	if s.wheels == nil {
		s.wheels = fourWheels()
	}
	r.Vehicle = must(vehicle.New(r.chassis, s.wheels, s.Options))
	return r
}

func (r *rig) box(size math32.Vector3, o physics.BodyOptions) physics.Body {
	if o.Shape == nil {
		o.Shape = must(physics.NewBox(size))
	}
	return must(r.world.AddBody(o))
}

func (r *rig) step(in vehicle.Input) {
	if err := cmp.Or(r.Step(r.world, in, r.dt), r.world.Step(r.dt)); err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) run(seconds float32, in vehicle.Input) {
	for range int(seconds/r.dt + 0.5) {
		r.step(in)
	}
}

// launch sets the car rolling along -Z.
func (r *rig) launch(speed float32) {
	require.NoError(r.t, r.world.SetVelocity(r.chassis, vec(0, 0, -speed)))
	for i := range r.Wheels {
		r.Wheels[i].Spin = speed / vehicle.DefaultRadius
	}
}

func (r *rig) at() math32.Vector3 { return r.world.Position(r.chassis) }
func (r *rig) speed() float32     { return r.world.Velocity(r.chassis).Length() }
func (r *rig) up() math32.Vector3 { return r.world.Rotation(r.chassis).Rotate(vec(0, 1, 0)) }

func (r *rig) awake() bool {
	state, _ := r.world.BodyState(r.chassis)
	return state.Awake
}

func atBothRates(t *testing.T, test func(t *testing.T, hertz int)) {
	for _, hertz := range []int{30, 60} {
		t.Run(fmt.Sprint(hertz, "Hz"), func(t *testing.T) { test(t, hertz) })
	}
}
