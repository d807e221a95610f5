package physics_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// A rod of 2 m turns about its middle, by up to a radian and a half in a step, with a thin plate across the way of one tip.
func TestTheTipOfASpinningRodStrikesAThinPlate(t *testing.T) {
	sheet := must(physics.NewMesh([]vec{v3(0, -0.1, -1), v3(0, -0.1, 1), v3(0, 0.1, 1), v3(0, 0.1, -1)}, []uint32{0, 2, 1, 0, 3, 2}))
	for name, rod := range map[string]*physics.Shape{
		"box": box(0.03, 1, 0.03), "capsule": must(physics.NewCapsule(0.03, 2)), "cylinder": must(physics.NewCylinder(0.03, 2)),
		"compound": compound(physics.Part{Shape: box(0.03, 0.5, 0.03), Position: v3(0, 0.5, 0)}, physics.Part{Shape: box(0.03, 0.5, 0.03), Position: v3(0, -0.5, 0)}),
	} {
		for kind, plate := range []*physics.Shape{box(0.005, 0.1, 1), sheet} {
			for spin := float32(10); spin < 90; spin += 7.3 {
				r := newRig(t, weightless)
				r.add(options{Shape: plate, Motion: physics.Static, Position: v3(-0.05, 0.95, 0)})
				b := r.add(options{Shape: rod, Rotation: math32.QuatAxisAngle(v3(0, 0, 1), -1.7), Spin: v3(0, 0, spin)})
				r.step(int(1.7/(spin*dt)) + 2)
				// A dead blow at 0.85 to 1 m from the middle, on an inertia of a third of the mass, leaves 1/(1 + 3·arm²) of the spin.
				assert.InDelta(t, 0.28, r.state(b).Spin.Z/spin, 0.1, "%s on plate %d at %v rad/s", name, kind, spin)
			}
		}
	}
}

func TestASpinningRodMissesWhatIsOutOfReach(t *testing.T) {
	r := newRig(t, weightless)
	r.add(options{Shape: box(0.005, 0.1, 1), Motion: physics.Static, Position: v3(0.8, 0.9, 0)})
	b := r.add(options{Shape: box(0.03, 1, 0.03), Spin: v3(0, 0, 60)})
	r.step(30)
	near(t, v3(-math32.Sin(30), math32.Cos(30), 0), r.state(b).Rotation.Rotate(v3(0, 1, 0)), 0.02)
}

func TestAFastKinematicBodyTakesAlongWhatIsInItsWay(t *testing.T) {
	for _, asleep := range []bool{false, true} {
		for speed := float32(10); speed < 200; speed += 23 {
			t.Run(fmt.Sprint(asleep, speed), func(t *testing.T) {
				r := newRig(t, weightless)
				ball, aside := r.add(options{Shape: sphere(0.05)}), r.add(options{Shape: sphere(0.05), Position: v3(0, 1.2, 0)})
				paddle := r.add(options{Shape: box(0.02, 1, 1), Motion: physics.Kinematic, Position: v3(-5.1, 0, 0)})
				if asleep {
					r.step(60)
				}
				r.ok(r.SetVelocity(paddle, v3(speed, 0, 0)))
				r.step(40)
				assert.Greater(t, r.Position(ball).X, r.Position(paddle).X+0.04)
				assert.InEpsilon(t, speed, r.Velocity(ball).X, 0.02)
				near(t, v3(0, 1.2, 0), r.Position(aside), 1e-6)
			})
		}
	}
}

func TestAFastKinematicBodyPushesNothingThroughAWall(t *testing.T) {
	r := newRig(t, weightless)
	ball := r.add(options{Shape: sphere(0.05)})
	r.add(options{Shape: box(0.01, 2, 2), Motion: physics.Static, Position: v3(0.5, 0, 0)})
	r.add(options{Shape: box(0.02, 1, 1), Motion: physics.Kinematic, Position: v3(-1, 0, 0), Velocity: v3(120, 0, 0)})
	r.step(10)
	assert.InDelta(t, 0.44, r.Position(ball).X, 0.02)
}
