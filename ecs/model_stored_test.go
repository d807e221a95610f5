package ecs_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/require"
)

// play makes random changes that depend only on the seed and on w's state.
func play(w *ecs.World, seed uint64, steps int) {
	kinds, rng := newKinds(w), rand.New(rand.NewPCG(seed, 3))
	for range steps {
		entities := append(slices.Collect(w.Entities()), ecs.None)
		e, k, n := entities[rng.IntN(len(entities))], kinds[rng.IntN(len(kinds))], rng.IntN(1<<20)
		switch rng.IntN(10) {
		case 0, 1, 2:
			w.Spawn(k.value(n))
		case 3, 4, 5:
			k.add(e, n)
		case 6, 7:
			k.remove(e)
		case 8:
			w.Destroy(e)
		default:
			_ = w.SetParent(e, entities[rng.IntN(len(entities))])
		}
	}
}

func TestEveryKindOfCopyGoesOnLikeTheOriginal(t *testing.T) {
	for seed := range uint64(30) {
		var codec ecs.Codec
		original, rolledBack := ecs.NewWorld(), ecs.NewWorld()
		play(original, seed, 10*int(seed))
		play(rolledBack, seed, 10*int(seed))
		s := save(t, rolledBack)
		play(rolledBack, seed+100, 200)
		require.NoError(t, rolledBack.Restore(s))

		// This one meets the types, and makes tables, in another order.
		decoded, kinds := ecs.NewWorld(), newKinds(original)
		for _, k := range slices.Backward(kinds) {
			decoded.Spawn(k.value(1))
		}
		play(decoded, seed+200, 100)
		load(t, &codec, decoded, store(t, &codec, original))

		cloned := ecs.NewWorld()
		_, err := original.CloneAll(ecs.CloneOptions{Into: cloned})
		require.NoError(t, err)

		play(original, seed+300, 200)
		for name, w := range map[string]*ecs.World{"rolled back": rolledBack, "decoded": decoded, "cloned": cloned} {
			play(w, seed+300, 200)
			require.Equal(t, slices.Collect(original.Entities()), slices.Collect(w.Entities()), "%s, seed %d", name, seed)
			d, differs := codec.Compare(save(t, original), save(t, w))
			require.False(t, differs, "%s, seed %d: %v", name, seed, d)
		}
	}
}
