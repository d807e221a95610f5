package physics_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/physics"
)

func TestWhatCrossesASensorWithinAStepEntersAndExits(t *testing.T) {
	ball, gate := sphere(0.05), box(0.05, 1, 30)
	for name, c := range map[string][2]options{
		"fast balls":        {{Shape: ball, Fast: true}, {Shape: gate, Motion: physics.Static, Sensor: true}},
		"boxes":             {{Shape: box(0.05, 0.05, 0.05)}, {Shape: gate, Motion: physics.Kinematic, Sensor: true}},
		"kinematic bullets": {{Shape: ball, Motion: physics.Kinematic}, {Shape: gate, Motion: physics.Static, Sensor: true}},
		"sensor bullets":    {{Shape: ball, Sensor: true}, {Shape: gate, Motion: physics.Static}},
	} {
		r := newRig(t, weightless)
		r.add(c[1])
		for i := range 25 { // the last five pass above
			c[0].Position, c[0].Velocity = v3(-3, 1.06*float32(i/20), float32(i)), v3(20+2.1*float32(i), 0, 0)
			r.add(c[0])
		}
		r.step(30)
		counts := map[physics.ContactKind]int{}
		for _, e := range r.take() {
			counts[e.Kind]++
			assert.LessOrEqual(t, counts[physics.Exit], counts[physics.Enter])
		}
		assert.Equal(t, map[physics.ContactKind]int{physics.Enter: 20, physics.Exit: 20}, counts, name)
	}
}
