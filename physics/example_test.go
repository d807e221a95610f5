package physics_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

func TestTheREADMEShowsATestThatRuns(t *testing.T) {
	_, test, found := strings.Cut(string(must(os.ReadFile("readme_test.go"))), "\n)\n\n")
	require.True(t, found)
	require.Contains(t, string(must(os.ReadFile("README.md"))), test)
}

// A door on a hinge, opened by a motor until it meets its limit.
func ExampleWorld_AddJoint() {
	world, _ := physics.NewWorld(physics.Options{})
	leaf, _ := physics.NewBox(math32.Vec3(0.8, 2, 0.04))
	door, _ := world.AddBody(physics.BodyOptions{Shape: leaf, Mass: 20, Position: math32.Vec3(0.4, 1, 0)})
	hinge, _ := world.AddJoint(physics.JointOptions{
		Kind: physics.JointHinge, B: door, Anchor: opt.Of(math32.Vec3(0, 1, 0)), Axis: math32.Vec3(0, 1, 0),
		Limit: opt.Of(physics.Range{Max: math32.Pi / 2}), Motor: physics.Motor{Speed: 1, MaxForce: 30},
	})
	for range 180 {
		_ = world.Step(1.0 / 60)
	}
	state, _ := world.JointState(hinge)
	fmt.Printf("%.0f°\n", state.Position*180/math32.Pi)
	// Output: 90°
}

func ExampleWorld_AddCharacter() {
	world, _ := physics.NewWorld(physics.Options{})
	slab, _ := physics.NewBox(math32.Vec3(20, 1, 20))
	_, _ = world.AddBody(physics.BodyOptions{Shape: slab, Motion: physics.Static})
	player, _ := world.AddCharacter(physics.CharacterOptions{Position: math32.Vec3(0, 2, 0)})
	_ = world.SetWalk(player, math32.Vec3(3, 0, 0))
	for range 60 {
		_ = world.Step(1.0 / 60)
	}
	state, _ := world.CharacterState(player)
	fmt.Printf("%.1f m, grounded: %v\n", world.Position(player).X, state.Grounded)
	// Output: 3.0 m, grounded: true
}

func ExampleWorld_CastRay() {
	world, _ := physics.NewWorld(physics.Options{})
	round, _ := physics.NewSphere(1)
	_, _ = world.AddBody(physics.BodyOptions{Shape: round, Position: math32.Vec3(0, 0, -10), User: 42})
	hit, ok := world.CastRay(math32.Ray{Direction: math32.Vec3(0, 0, -1)}, 100, physics.QueryFilter{})
	fmt.Println(ok, hit.User, hit.Distance)
	// Output: true 42 9
}

// Rolling back and stepping again gives the same bits.
func ExampleWorld_Save() {
	world, _ := physics.NewWorld(physics.Options{})
	round, _ := physics.NewSphere(1)
	_, _ = world.AddBody(physics.BodyOptions{Shape: round})

	var before physics.Snapshot
	world.Save(&before)
	_ = world.Step(1.0 / 60)
	first := world.Hash()
	_ = world.Restore(&before)
	_ = world.Step(1.0 / 60)
	fmt.Println(world.Hash() == first)
	// Output: true
}
