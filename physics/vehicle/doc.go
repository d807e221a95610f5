// Package vehicle makes a car of one dynamic body, with suspension, tyre friction, drive, brakes and steering.
//
//	car, err := vehicle.New(chassis, []vehicle.Wheel{
//		{Position: math32.Vec3(-0.8, -0.3, -1.3)}, {Position: math32.Vec3(0.8, -0.3, -1.3)},
//		{Position: math32.Vec3(-0.8, -0.3, 1.3)}, {Position: math32.Vec3(0.8, -0.3, 1.3)},
//	}, vehicle.Options{})
//
//	err = car.Step(world, vehicle.Input{Throttle: 1}, dt) // before each world.Step
//
// The chassis faces -Z, with +Y up. Each wheel finds the ground with a raycast. The springs and tyres
// are then solved together by sequential impulses, and act as forces throughout the world's step.
//
// The same calls give the same bits on every machine, and nothing here allocates but an error.
package vehicle
