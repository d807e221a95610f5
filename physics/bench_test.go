package physics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// Its B/op is the size of an empty world.
func BenchmarkEmptyWorld(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		_, _ = physics.NewWorld(physics.Options{})
	}
}

func BenchmarkQueries(b *testing.B) {
	r, rng := newRig(b, physics.Options{}), rand.New(rand.NewPCG(1, 1))
	jumble(r, 1, 1000)
	r.step(240)
	b.Run("ray", func(b *testing.B) {
		for b.Loop() {
			r.CastRay(math32.Ray{Origin: v3(0, 20, 0), Direction: down.Add(scatter(rng, 0.4))}, 100, anything)
		}
	})
	b.Run("capsule", func(b *testing.B) {
		for b.Loop() {
			_, _, _ = r.CastShape(physics.Probe{Shape: assortment[2], Position: v3(0, 20, 0)}, down.Add(scatter(rng, 0.4)), 100, anything)
		}
	})
}
