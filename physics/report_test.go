package physics_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

func TestMovesAreTheSameWheneverTheyAreAskedFor(t *testing.T) {
	var rigs [2]*rig
	var rngs [2]*rand.Rand
	for i := range rigs {
		rigs[i], rngs[i] = newRig(t, physics.Options{}), rand.New(rand.NewPCG(3, 3))
		jumble(rigs[i], 3, 40)
		for x := range 30 { // that fall asleep, and are woken
			rigs[i].add(options{Shape: unitCube, Position: v3(float32(2*x), 50, 0), GravityScale: opt.Float(0)})
		}
	}
	for round := range 100 {
		var early []physics.Move
		for i, r := range rigs {
			if r.step(2); i == 0 {
				early = slices.Clone(r.Moves())
			}
			for range 3 {
				meddle(r, rngs[i])
			}
			r.ok(r.SetUser(slices.Collect(r.Bodies())[round%10], uint64(round)))
			require.Equal(t, early, r.Moves(), "round %d", round)
		}
		assert.NotEmpty(t, early)
	}
}
