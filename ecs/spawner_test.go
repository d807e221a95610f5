package ecs_test

import (
	"slices"
	"testing"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestABatchIsTheSameAsSingleSpawns(t *testing.T) {
	const n = 10_000
	for _, scoped := range []bool{false, true} {
		var orders, hooked, tracked [2][]ecs.Entity
		for i := range orders {
			w, old := populate(3000)
			destroyAll(w, old[100:])
			tracker := ecs.NewTracker[position](w)
			changed(tracker)
			ecs.StoreOf[velocity](w).OnAdd(func(e ecs.Entity, v *velocity) {
				require.Equal(t, velocity{1, 2}, *v)
				require.Zero(t, *ecs.StoreOf[position](w).Read(e), "reused rows start at zero")
				hooked[i] = append(hooked[i], e)
			})
			s, scope := ecs.NewSpawner2[position, velocity](w), w.Begin()
			if !scoped {
				scope.End()
			}
			for range n * (1 - i) {
				s.Spawn(position{}, velocity{1, 2})
			}
			s.SpawnBatch(n*i, func(c moveChunk) {
				for row := range c.Len() {
					c.B[row] = velocity{1, 2}
				}
			})
			scope.End()
			orders[i], tracked[i] = slices.Collect(w.Entities()), changed(tracker)
			assert.Equal(t, n+100, w.Len())
		}
		assert.Len(t, hooked[0], n)
		assert.Equal(t, orders[0], orders[1])
		assert.Equal(t, hooked[0], hooked[1])
		assert.Equal(t, tracked[0], tracked[1])
	}
}

func TestAFillMayChangeTheWorld(t *testing.T) {
	w := ecs.NewWorld()
	s := ecs.NewSpawner1[health](w)
	chunks := 0
	s.SpawnBatch(100, func(c ecs.Chunk1[health]) {
		chunks++
		w.Destroy(c.Entities()[0])
		s.SpawnBatch(2, nil)
	})
	assert.Equal(t, 100+chunks, ecs.NewQuery1(w, ecs.Read[health]()).Len())
	assert.PanicsWithValue(t, "ecs: cannot spawn a batch of -1 entities", func() { s.SpawnBatch(-1, nil) })
}
