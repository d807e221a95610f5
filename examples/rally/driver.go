package main

import (
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/engine/vehicles"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/vehicle"
)

const cruise = 14 // m/s, with nobody at the wheel

// Driver follows the track until the player touches a control.
type Driver struct{ Manual bool }

// OnFixedUpdate works the controls.
func (d *Driver) OnFixedUpdate(ctx *script.Context) {
	in, car, place := ctx.Input(), script.Edit[vehicles.Vehicle](ctx), ctx.Scene().Local(ctx.Entity())
	pedal, steer, pulled := in.ActionAxis("back", "forward"), in.ActionAxis("left", "right"), in.Action("handbrake").Held
	if d.Manual = d.Manual || pedal != 0 || steer != 0 || pulled; !d.Manual {
		ahead := place.Rotation.Conjugate().Rotate(onTrack(bearing(place.Position)+0.16, 0).Sub(place.Position))
		pedal, steer = (cruise-car.State.Speed)/4, 4*math32.Atan2(ahead.X, -ahead.Z)
	}

	car.Input = vehicle.Input{Throttle: pedal, Steer: steer}
	switch speed := car.State.Speed; {
	case pedal*speed < 0 && math32.Abs(speed) > 1: // the pedal against the motion brakes, then reverses
		car.Input.Throttle, car.Input.Brake = 0, math32.Abs(pedal)
	case pedal == 0 && math32.Abs(speed) < 1:
		car.Input.Brake = 1
	}
	if pulled {
		car.Input.HandBrake = 1
	}

	if in.Action("recover").Pressed {
		*script.Edit[scene.Transform](ctx) = startAt(bearing(place.Position))
		body := script.Edit[scene.Body](ctx)
		body.Velocity, body.Spin = math32.Vector3{}, math32.Vector3{}
	}
}
