package ecs_test

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type moveChunk = ecs.Chunk2[position, velocity]

func moveOne(c moveChunk) {
	pos, vel := c.A, c.B
	for i := range pos {
		pos[i].X += vel[i].X
		pos[i].Y += vel[i].Y
	}
}

func TestAParallelLoopGivesOneResultForAnyNumberOfWorkers(t *testing.T) {
	var want []ecs.Entity
	for _, workers := range []int{1, 0, 3, 64} {
		w, entities := populate(20_000)
		tracker, positions := ecs.NewTracker[position](w), ecs.StoreOf[position](w)
		changed(tracker)
		ecs.NewQuery2(w, ecs.Write[position](), ecs.Read[velocity]()).Parallel(workers, func(c moveChunk) {
			moveOne(c)
			c.Later(func() {
				w.Destroy(c.Entities()[0])
				w.Spawn(health(c.Len()))
			})
		})
		left := 0
		for i, e := range entities {
			if p := positions.Read(e); p != nil {
				require.Equal(t, position{float64(i) + 1, 2}, *p)
				left++
			}
		}
		assert.Less(t, left, len(entities))
		assert.Len(t, changed(tracker), left)
		got := slices.Collect(w.Entities())
		if want == nil {
			want = got
		}
		assert.Equal(t, want, got)
	}
}

func TestAParallelLoopPassesOnAPanicFromAnyWorker(t *testing.T) {
	w, entities := populate(64) // two chunks
	q := ecs.NewQuery2(w, ecs.Write[position](), ecs.Read[velocity]())
	for _, culprit := range []ecs.Entity{entities[0], entities[32]} {
		var both sync.WaitGroup // which also shows that they run at once
		both.Add(2)
		assert.PanicsWithValue(t, "ecs: the world was changed inside a parallel loop; pass the change to Chunk.Later", func() {
			q.Parallel(2, func(c moveChunk) {
				c.Later(func() { t.Error("ran after a panic") })
				both.Done()
				both.Wait()
				if c.Entities()[0] == culprit {
					w.Destroy(culprit)
				}
			})
		})
	}
	var visited atomic.Int64
	q.Parallel(2, func(c moveChunk) { visited.Add(int64(c.Len())) })
	assert.EqualValues(t, 64, visited.Load())
	w.Destroy(entities[0])
	assert.Equal(t, 63, w.Len(), "the scope is closed")
}

func TestAParallelLoopAllocatesNothing(t *testing.T) {
	w, _ := populate(5000)
	q := ecs.NewQuery2(w, ecs.Write[position](), ecs.Read[velocity]())
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 100 {
			q.Parallel(2, moveOne)
		}
	}))
}
