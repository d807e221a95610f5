package main

import (
	"math/rand/v2"

	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

const (
	dropHeight   = 2.5 // of the lowest copies, in metres
	columnHeight = 36  // takes a little over four seconds to land
	drag         = 1.1 // holds the fall to about 9 m/s, so the heap is not blown apart
	goldenAngle  = 2.39996323
)

// pour stacks count copies in a column above the origin, and returns about how
// far from it the heap will reach.
func pour(s *scene.Scene, pieces []piece, count int) (reach float32) {
	var gap float32
	for _, p := range pieces {
		gap = max(gap, 2.02*p.radius)
	}
	layers := int(columnHeight / gap)
	perLayer := max((count+layers-1)/layers, 1)

	random := rand.New(rand.NewPCG(1, 2))
	for i := range count {
		p, layer := pieces[random.IntN(len(pieces))], float32(i/perLayer)
		at := seed(i%perLayer, perLayer, layer).Scale(gap)
		at.Y = dropHeight + layer*gap

		rotation := math32.QuatAxisAngle(randomVector(random).Normalize(), 2*math32.Pi*random.Float32())
		s.Spawn(
			scene.Transform{
				Position: at.Sub(rotation.Rotate(p.center.Scale(p.scale))),
				Rotation: rotation,
				Scale:    math32.Vec3(p.scale, p.scale, p.scale),
			},
			p.model,
			scene.Collider{Surface: physics.Surface{Friction: opt.Float(0.9), RollingResistance: 0.25}},
			scene.Body{
				Mass: 1, LinearDamping: drag, AngularDamping: 0.6,
				Velocity: math32.Vec3(0, -4, 0), Spin: randomVector(random).Scale(4),
			},
			Flash{}, Tally{},
		)
	}
	return 1.2 + 0.55*math32.Pow(float32(count), 0.36)
}

// seed returns the nth of a layer's places, which lie at least 1 apart on Vogel's
// sunflower spiral. Each layer is turned further than the last.
func seed(n, perLayer int, turn float32) math32.Vector3 {
	radius := 0.65 * math32.Sqrt(float32(n)+0.5)
	if perLayer == 1 {
		radius = 0.2
	}
	sin, cos := math32.Sincos(goldenAngle*float32(n) + turn)
	return math32.Vec3(cos*radius, 0, sin*radius)
}

func randomVector(random *rand.Rand) math32.Vector3 {
	return math32.Vec3(random.Float32()-0.5, random.Float32()-0.5, random.Float32()-0.5).Scale(2)
}
