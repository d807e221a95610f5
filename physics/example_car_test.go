package physics_test

import (
	"fmt"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// A car of 1,000 kg that faces -Z, is driven at the back and steers at the front.
func Example_car() {
	world, _ := physics.NewWorld(physics.Options{})
	slab, _ := physics.NewBox(math32.Vec3(400, 2, 400))
	_, _ = world.AddBody(physics.BodyOptions{Shape: slab, Motion: physics.Static, Position: math32.Vec3(0, -1, 0)})

	// No joint runs from a wheel straight to the chassis, so a layer keeps them apart.
	const carLayer physics.Layers = 2
	ofCar := physics.Filter{Layers: carLayer, Mask: opt.Of(^carLayer)}
	shell, _ := physics.NewBox(math32.Vec3(1.6, 0.4, 3.6))
	tire, _ := physics.NewCylinder(0.4, 0.2)
	knob, _ := physics.NewSphere(0.3) // as large as fits in the wheel, for a steady inertia
	chassis, _ := world.AddBody(physics.BodyOptions{Shape: shell, Mass: 1000, Position: math32.Vec3(0, 0.7, 0), Filter: ofCar})

	right, up := math32.Vec3(1, 0, 0), math32.Vec3(0, 1, 0)
	var springs, steering, driven []physics.Joint
	for _, at := range []math32.Vector3{{X: -0.9, Z: -1.3}, {X: 0.9, Z: -1.3}, {X: -0.9, Z: 1.3}, {X: 0.9, Z: 1.3}} {
		at.Y = 0.4
		last := chassis
		// attach hangs one more body on the last.
		attach := func(body physics.BodyOptions, joint physics.JointOptions) physics.Joint {
			body.Position, body.Mass, body.Filter = at, 20, ofCar
			joint.A = last
			joint.B, _ = world.AddBody(body)
			last = joint.B
			j, _ := world.AddJoint(joint)
			return j
		}
		hub := physics.BodyOptions{Shape: knob}
		springs = append(springs, attach(hub, physics.JointOptions{
			Kind: physics.JointSlider, Axis: up, Limit: opt.Of(physics.Range{Min: -0.2, Max: 0.2}),
			Spring: physics.Spring{Mass: 1000 / 4, Hertz: 2, Damping: 0.7},
		}))
		if at.Z < 0 {
			steering = append(steering, attach(hub, physics.JointOptions{Kind: physics.JointHinge, Axis: up, Limit: opt.Of(physics.Range{Min: -0.6, Max: 0.6})}))
		}
		wheel := physics.BodyOptions{
			Shape: tire, Rotation: math32.QuatAxisAngle(math32.Vec3(0, 0, 1), math32.Pi/2), Surface: physics.Surface{Friction: opt.Float(1.5)},
		}
		if axle := attach(wheel, physics.JointOptions{Kind: physics.JointHinge, Axis: right}); at.Z > 0 {
			driven = append(driven, axle)
		}
	}
	drive := func(speed, angle float32, seconds int) {
		for _, j := range driven {
			_ = world.SetJointMotor(j, physics.Motor{Speed: -speed / 0.4, MaxForce: 600})
		}
		for range 60 * seconds {
			for _, j := range steering {
				state, _ := world.JointState(j)
				_ = world.SetJointMotor(j, physics.Motor{Speed: 10 * (angle - state.Position), MaxForce: 2000})
			}
			_ = world.Step(1.0 / 60)
		}
	}

	drive(0, 0, 2)
	spring, _ := world.JointState(springs[0])
	fmt.Printf("it sags %.0f cm\n", 100*spring.Position) // g/(2π·Hertz)²
	drive(10, 0, 6)
	fmt.Printf("it reaches %.1f m/s\n", -world.Velocity(chassis).Z)
	drive(5, 0.1, 5)
	fmt.Printf("it turns on a radius of %.0f m\n", world.Velocity(chassis).Length()/world.Spin(chassis).Y) // 2.6 m/tan 0.1
	// Output:
	// it sags 6 cm
	// it reaches 10.0 m/s
	// it turns on a radius of 27 m
}
