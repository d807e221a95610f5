package physics_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

func belt(velocity vec) physics.Surface {
	return physics.Surface{Friction: opt.Float(0.4), Velocity: velocity}
}

func TestABeltDragsByFriction(t *testing.T) {
	mesh, _, _ := terrain(20, 1, level)
	quarter := math32.QuatAxisAngle(v3(0, 1, 0), math32.Pi/2) // takes +X to -Z
	for name, shape := range map[string]*physics.Shape{"box": box(10, 1e-3, 10), "mesh": mesh} {
		for _, beltFirst := range []bool{true, false} {
			r := newRig(t, physics.Options{})
			add := [2]options{
				{Shape: shape, Motion: physics.Static, Rotation: quarter, Surface: belt(v3(2, 5, 0))},
				{Shape: unitCube, Position: v3(0, 0.501, 0), Surface: belt(vec{})},
			}
			if !beltFirst {
				add[0], add[1] = add[1], add[0]
			}
			cube, other := r.add(add[0]), r.add(add[1])
			if beltFirst {
				cube = other
			}
			r.step(15) // at μg = 4 m/s²
			assert.InDelta(t, -1, r.Velocity(cube).Z, 0.03, name)
			r.step(105)
			near(t, v3(0, 0, -2), r.Velocity(cube), 0.002)
			near(t, v3(0, 0.5, -3.5), r.Position(cube), 0.03)
		}
	}
}

func TestABallOnABeltRollsAtTwoSeventhsOfItsSpeed(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.ok(r.SetSurface(r.floor(), belt(v3(3.5, 0, 0))))
	ball := r.add(options{Shape: sphere(0.5), Position: v3(0, 0.5, 0)})
	r.step(60)
	near(t, v3(1, 0, 0), r.Velocity(ball), 0.01)
}

func TestTracksDriveTheirBody(t *testing.T) {
	r := newRig(t, physics.Options{})
	r.floor()
	tank := r.add(options{Shape: box(2, 0.5, 1), Position: v3(0, 0.5, 0), Surface: belt(v3(-1, 0, 0))})
	r.step(60)
	near(t, v3(1, 0, 0), r.Velocity(tank), 0.01)
}

func TestABeltWakesAndKeepsAwakeWhatItCarries(t *testing.T) {
	r := newRig(t, physics.Options{})
	floor, cube := r.floor(), r.cube(0, 0.5, 0)
	r.step(60)
	require.False(t, r.state(cube).Awake)
	r.ok(r.SetSurface(floor, belt(v3(0.01, 0, 0)))) // slower than a sleeper
	r.step(600)
	assert.InDelta(t, 0.1, r.Position(cube).X, 0.002)
	r.ok(r.SetSurface(floor, belt(vec{})))
	r.step(60)
	assert.False(t, r.state(cube).Awake)
}

func TestOnePartIsABeltAndCarriesACharacter(t *testing.T) {
	r := newRig(t, physics.Options{})
	slab := box(20, 0.5, 2)
	ground := r.add(options{Motion: physics.Static, Position: v3(0, -0.5, 0), Shape: compound(
		physics.Part{Shape: slab, Position: v3(0, 0, 5)},
		physics.Part{Shape: slab, Rotation: math32.QuatAxisAngle(v3(0, 1, 0), math32.Pi), Surface: opt.Of(belt(v3(2, 0, 0)))},
	)})
	carried, left := r.cube(10, 0.5, 0), r.cube(10, 0.5, 5)
	rider, walker, bystander := r.person(v3(0, 0, 1), vec{}), r.person(v3(0, 0, -1), v3(-2, 0, 0)), r.person(v3(0, 0, 5), vec{})
	r.step(60)
	near(t, v3(2, 0, 0), r.Velocity(carried), 0.01)
	assert.False(t, r.state(left).Awake)
	near(t, v3(2, 0, 1), r.feet(rider), 0.05)
	near(t, v3(0, 0, -1), r.feet(walker), 0.05)
	near(t, v3(0, 0, 5), r.feet(bystander), 0.01)

	r.ok(r.Jump(rider, 5))
	r.step(30)
	near(t, v3(3, 1.25, 1), r.feet(rider), 0.05)

	r.ok(r.SetShape(ground, compound(physics.Part{Shape: box(20, 0.5, 9), Surface: opt.Of(belt(v3(0, 0, 1)))})))
	r.step(30)
	near(t, v3(-2, 0, 1), r.Velocity(walker), 0.01)
}
