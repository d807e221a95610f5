package vehicle_test

import (
	"fmt"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/physics/vehicle"
)

func Example() {
	world, _ := physics.NewWorld(physics.Options{})
	slab, _ := physics.NewBox(math32.Vec3(400, 2, 400))
	_, _ = world.AddBody(physics.BodyOptions{Shape: slab, Motion: physics.Static, Position: math32.Vec3(0, -1, 0)})

	shell, _ := physics.NewBox(math32.Vec3(1.7, 0.6, 4))
	chassis, _ := world.AddBody(physics.BodyOptions{Shape: shell, Mass: 1200, Position: math32.Vec3(0, 0.65, 0)})
	car, _ := vehicle.New(chassis, []vehicle.Wheel{
		{Position: math32.Vec3(-0.8, -0.3, -1.3)}, {Position: math32.Vec3(0.8, -0.3, -1.3)},
		{Position: math32.Vec3(-0.8, -0.3, 1.3)}, {Position: math32.Vec3(0.8, -0.3, 1.3)},
	}, vehicle.Options{})

	for range 120 {
		_ = car.Step(world, vehicle.Input{Throttle: 1}, 1.0/60)
		_ = world.Step(1.0 / 60)
	}
	fmt.Printf("%.0f m/s after two seconds\n", car.Speed)
	// Output: 10 m/s after two seconds
}
