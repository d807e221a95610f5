package vehicle

import (
	"cmp"
	"fmt"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

type vec = math32.Vector3

// Vehicle is the wheels of one chassis. It holds no pointer, and the world holds nothing of it,
// so a copy is a snapshot, and there is nothing to remove.
type Vehicle struct {
	State

	chassis physics.Body
	options Options
	count   int
	mounts  [MaxWheels]mount

	radius             float32 // the mean
	travel, omega      float32 // of the suspension; omega is in radians a second
	pivot, wheelbase   float32 // the Z of the axle that it turns about, and the distance to the farthest steered wheel
	driven, handBraked float32 // how many wheels are
}

// mount is a Wheel with its defaults filled in.
type mount struct {
	position                    vec
	radius                      float32
	steered, driven, handBraked bool
	opposite                    int // the wheel across its anti-roll bar, or itself
}

// New returns a vehicle with 1 to [MaxWheels] wheels. To tune one that is in use, make another and give it the [State].
// An error wraps [physics.ErrInvalid].
func New(chassis physics.Body, wheels []Wheel, options Options) (Vehicle, error) {
	if len(wheels) == 0 || len(wheels) > MaxWheels {
		return Vehicle{}, fmt.Errorf("%w: a vehicle has %d wheels, and must have from 1 to %d", physics.ErrInvalid, len(wheels), MaxWheels)
	}
	if err := options.check(); err != nil {
		return Vehicle{}, err
	}
	front, back := wheels[0].Position.Z, wheels[0].Position.Z
	for i := range wheels {
		if err := wheels[i].check(); err != nil {
			return Vehicle{}, fmt.Errorf("wheel %d: %w", i, err)
		}
		front, back = math32.Min(front, wheels[i].Position.Z), math32.Max(back, wheels[i].Position.Z)
	}
	v := Vehicle{chassis: chassis, options: options, count: len(wheels)}
	for i, w := range wheels {
		steered := w.Steered.Or(w.Position.Z < front+(back-front)/3)
		m := mount{w.Position, cmp.Or(w.Radius, DefaultRadius), steered, w.Driven.Or(true), w.HandBraked.Or(!steered), opposite(wheels, i)}
		v.mounts[i] = m
		v.radius += m.radius / float32(v.count)
		if m.driven {
			v.driven++
		}
		if m.handBraked {
			v.handBraked++
		}
	}
	v.travel = cmp.Or(options.Travel, 0.6*v.radius)
	v.omega = cmp.Or(2*math32.Pi*options.Hertz, math32.Sqrt(earthGravity/(0.55*v.travel)))
	v.findPivot(math32.Lerp(front, back, 0.5))
	return v, nil
}

// opposite returns the farthest wheel on the same axle as wheel i, or i if there is none.
func opposite(wheels []Wheel, i int) int {
	found, track := i, float32(0)
	for j := range wheels {
		if apart := wheels[j].Position.Sub(wheels[i].Position).Abs(); apart.X > track && apart.Z < 0.1*apart.X {
			found, track = j, apart.X
		}
	}
	return found
}

// WheelPose returns where wheel i is in the chassis's frame, and how it is turned. Its axle is along X.
func (v *Vehicle) WheelPose(i int) (math32.Vector3, math32.Quaternion) {
	return v.mounts[:v.count][i].position.Add(vec{Y: v.Wheels[i].Compression}), v.Wheels[i].Rotation()
}

// Step sets the forces of the wheels for the world's next step, which must be of the same dt.
// A chassis that is asleep wakes when the input changes, or its ground moves or goes.
// One that is not dynamic is left alone. After an error in the arguments, nothing has changed.
func (v *Vehicle) Step(world *physics.World, input Input, dt float32) error {
	input, err := input.clamped()
	if err := cmp.Or(err, checkRange("the time step", dt, 0, 1)); err != nil {
		return err
	}
	chassis, ok := world.BodyState(v.chassis)
	if !ok {
		return fmt.Errorf("%w: the vehicle's chassis, %v", physics.ErrNotFound, v.chassis)
	}
	if dt < 1e-6 || chassis.Motion != physics.Dynamic {
		return nil
	}
	s := step{Vehicle: *v, world: world, body: chassis, dt: dt, up: chassis.Rotation.Rotate(vec{Y: 1})}
	err = s.run(input)
	v.State = s.State
	return err
}
