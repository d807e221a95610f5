package physics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

func TestATumblingBodyStaysOutOfTheGround(t *testing.T) {
	var corners []vec
	for i := range 8 {
		corners = append(corners, v3(float32(i&1)-0.5, float32(i>>1&1)-0.5, float32(i>>2)-0.5))
	}
	cubeDepth := func(up vec) float32 { return up.Abs().Dot(v3(0.5, 0.5, 0.5)) }
	for name, c := range map[string]struct {
		shape *physics.Shape
		depth func(up vec) float32 // of its lowest point, below its centre
	}{
		"box":      {unitCube, cubeDepth},
		"hull":     {must(physics.NewHull(corners, physics.HullOptions{})), cubeDepth},
		"sphere":   {sphere(1), func(vec) float32 { return 1 }},
		"capsule":  {must(physics.NewCapsule(0.3, 1.6)), func(up vec) float32 { return 0.3 + 0.5*math32.Abs(up.Y) }},
		"cylinder": {must(physics.NewCylinder(0.5, 1)), func(up vec) float32 { return 0.5 * (math32.Abs(up.Y) + math32.Vec2(up.X, up.Z).Length()) }},
	} {
		r, rng := newRig(t, physics.Options{}), rand.New(rand.NewPCG(4, 4))
		r.add(options{Shape: box(1000, 1, 100), Motion: physics.Static, Position: v3(0, -1, 0)})
		var bodies []physics.Body
		for i := range 60 {
			turn := scatter(rng, 3)
			bodies = append(bodies, r.add(options{
				Shape: c.shape, Position: v3(float32(30*(i-30)), 1+float32(i)/3, 0), Rotation: math32.QuatEuler(turn.X, turn.Y, turn.Z),
				Velocity: v3(0, 0, 15*rng.Float32()), Spin: scatter(rng, 8),
			}))
		}
		var deepest float32
		for range 240 {
			r.step(1)
			for _, b := range bodies {
				s := r.state(b)
				deepest = max(deepest, c.depth(s.Rotation.Conjugate().Rotate(v3(0, 1, 0)))-s.Position.Y)
			}
		}
		assert.Less(t, deepest, float32(0.035), name)
	}
}

func TestASpinningBitStaysOutOfAMesh(t *testing.T) {
	r, rng := newRig(t, physics.Options{}), rand.New(rand.NewPCG(5, 5))
	mesh, _, _ := terrain(60, 2, level)
	r.add(options{Shape: mesh, Motion: physics.Static})
	pill := must(physics.NewCapsule(0.05, 0.22))
	var bodies []physics.Body
	for i := range 100 {
		bodies = append(bodies, r.add(options{
			Shape: pill, Position: v3(float32(i%10*4-20), 0.3+rng.Float32(), float32(i/10*4-20)),
			Velocity: v3(0, -5, 0).Add(scatter(rng, 3)), Spin: scatter(rng, 80), Surface: physics.Surface{Restitution: 0.3},
		}))
	}
	var deepest float32
	for range 90 {
		r.step(1)
		for _, b := range bodies {
			s := r.state(b)
			deepest = max(deepest, 0.05+0.06*math32.Abs(s.Rotation.Rotate(v3(0, 1, 0)).Y)-s.Position.Y)
		}
	}
	assert.Less(t, deepest, float32(0.03))
}

func TestABodyThatJustClearsALedgeIsNotTurned(t *testing.T) {
	for i := range 20 {
		r := newRig(t, weightless)
		r.add(options{Shape: box(5, 1, 5), Motion: physics.Static, Position: v3(-5, -1, 0)})
		// Its rear edge passes 5 cm beyond the ledge's, at 45 degrees.
		velocity, back := v3(12, -12, 0), 1+float32(i)/100
		b := r.add(options{Shape: unitCube, Position: v3(0.55-back, 0.5+back, 0), Velocity: velocity})
		r.step(15)
		near(t, velocity, r.Velocity(b), 1e-3)
	}
}

func TestABlowDoesNotDriveACubeIntoTheGround(t *testing.T) {
	for i := range 8 {
		r := newRig(t, physics.Options{})
		r.floor()
		// It stands on one edge, with the other 5 cm up, where the hammer falls.
		cube := r.add(options{Shape: unitCube, Position: v3(0, 0.525, 0), Rotation: math32.QuatEuler(0, 0, 0.05)})
		r.add(options{Shape: sphere(0.3), Mass: 2000, Position: v3(0.4, 1.36+float32(i)/500, 0), Velocity: v3(0, -25, 0)})
		for range 10 {
			r.step(1)
			s := r.state(cube)
			assert.Less(t, s.Rotation.Conjugate().Rotate(v3(0, 0.5, 0)).Abs().Dot(v3(1, 1, 1))-s.Position.Y, float32(0.03))
		}
	}
}
