package physics_test

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/physics/vehicle"
)

// A car crosses rough ground, runs into a character that yields and a crate, swerves and skids to a stop.
func TestGoldenDrive(t *testing.T) {
	r := newRig(t, physics.Options{})
	_, field, corner := terrain(60, 2, func(x, z float32) float32 { return 0.1 * math32.Sin(x/2) * math32.Cos(z/3) })
	r.add(options{Shape: field, Motion: physics.Static, Position: corner})
	chassis := r.add(options{Shape: box(0.85, 0.3, 2), Mass: 1200, Position: v3(0, 0.8, 30)})
	car := must(vehicle.New(chassis, []vehicle.Wheel{
		{Position: v3(-0.8, -0.3, -1.3)}, {Position: v3(0.8, -0.3, -1.3)}, {Position: v3(-0.8, -0.3, 1.3)}, {Position: v3(0.8, -0.3, 1.3)},
	}, vehicle.Options{}))
	person := r.yielder(v3(0.3, 0.1, 22), rough)
	r.add(options{Shape: unitCube, Mass: 40, Position: v3(-0.6, 0.6, 16)})

	sum := sha256.New()
	for _, input := range []vehicle.Input{{Throttle: 1}, {Throttle: 1}, {Throttle: 0.5, Steer: 0.6}, {HandBrake: 1, Steer: -1}, {Brake: 1}} {
		for range 80 {
			r.ok(car.Step(r.World, input, dt))
			r.step(1)
			fmt.Fprint(sum, car.State, r.Hash())
		}
	}
	require.Less(t, r.Position(chassis).Z, float32(15))
	require.Less(t, r.Position(person).Z, float32(20))
	assert.Equal(t, goldenDrive, fmt.Sprintf("%.8x", sum.Sum(nil)))
}
