package physics_test

import (
	"testing"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

func TestTheBallLands(t *testing.T) {
	world, _ := physics.NewWorld(physics.Options{})
	slab, _ := physics.NewBox(math32.Vec3(20, 1, 20))
	round, _ := physics.NewSphere(0.5)
	floor, _ := world.AddBody(physics.BodyOptions{Shape: slab, Motion: physics.Static})
	ball, _ := world.AddBody(physics.BodyOptions{Shape: round, Position: math32.Vec3(0, 5, 0), Listen: physics.ListenTouch})

	landed := false
	for range 120 {
		if err := world.Step(1.0 / 60); err != nil {
			t.Fatal(err)
		}
		for _, c := range world.Contacts() {
			landed = landed || c.Kind == physics.Enter && c.Other(ball) == floor
		}
	}
	if y := world.Position(ball).Y; !landed || math32.Abs(y-1) > 0.01 {
		t.Errorf("landed is %v, at a height of %v", landed, y)
	}
}
