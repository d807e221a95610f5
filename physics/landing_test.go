package physics_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// limbs makes a 40 kg torso with a chain of three limbs along its X.
func limbs(r *rig, limb *physics.Shape, kind physics.JointKind, at vec, turn math32.Quaternion) (joints []physics.Joint) {
	last := r.add(options{Shape: box(0.25, 0.15, 0.2), Mass: 40, Position: at, Rotation: turn})
	along := turn.Mul(math32.QuatAxisAngle(v3(0, 0, 1), math32.Pi/2))
	for i, mass := range []float32{4, 2, 1.3} {
		x := 0.25 + 0.3*float32(i)
		next := r.add(options{Shape: limb, Mass: mass, Position: at.Add(turn.Rotate(v3(x+0.15, 0, 0))), Rotation: along})
		joints = append(joints, r.join(joint{Kind: kind, A: last, B: next, Anchor: opt.Of(at.Add(turn.Rotate(v3(x, 0, 0)))), Axis: turn.Rotate(v3(0, 0, 1))}))
		last = next
	}
	return joints
}

func TestAHardLandingLeavesJointsClosed(t *testing.T) {
	for _, height := range []float32{3, 9} {
		for _, kind := range []physics.JointKind{physics.JointBall, physics.JointHinge} {
			t.Run(fmt.Sprint(height, kind), func(t *testing.T) {
				rng := rand.New(rand.NewPCG(1, 5))
				var worst float32
				for i := range 20 {
					r, turn := newRig(t, physics.Options{}), scatter(rng, 3)
					if i < 8 {
						turn = v3(0, 0, float32(i/2-2)*math32.Pi/2)
					}
					r.floor()
					limb := []*physics.Shape{must(physics.NewCapsule(0.05, 0.3)), box(0.04, 0.15, 0.04)}[i%2]
					joints := limbs(r, limb, kind, v3(0, height+float32(i)/50, 0), math32.QuatEuler(turn.X, turn.Y, turn.Z))
					var widest float32
					for range 220 {
						r.step(1)
						for _, j := range joints {
							s, _ := r.JointState(j)
							widest = max(widest, s.AnchorA.Distance(s.AnchorB))
						}
					}
					worst = max(worst, widest)
				}
				assert.Less(t, worst, float32(0.04))
			})
		}
	}
}
