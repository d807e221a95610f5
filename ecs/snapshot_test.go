package ecs_test

import (
	"slices"
	"testing"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASnapshotSharesNothingWithTheWorld(t *testing.T) {
	w, mesh := ecs.NewWorld(), new(7)
	dead := w.Spawn()
	w.Destroy(dead)
	saved := func() nested {
		n := newNested(dead, mesh, dead)
		n.cache = mesh
		return n
	}
	e := w.Spawn(saved())
	kept := ecs.SetResource(w, saved())
	var s ecs.Snapshot
	require.NoError(t, w.Save(&s))
	for range 2 {
		for _, n := range []*nested{ecs.StoreOf[nested](w).Write(e), kept} {
			n.twigs[0].twigs[0].target, n.byName["a"][0], n.threat[e], *n.boxed.target = e, e, 1, e
		}
		ecs.RemoveResource[nested](w)
		ecs.SetResource(w, health(1))
		require.NoError(t, w.Restore(&s))
		assert.Equal(t, saved(), *ecs.StoreOf[nested](w).Read(e))
		assert.Equal(t, saved(), *kept)
		assert.Same(t, kept, ecs.Resource[nested](w))
		assert.Nil(t, ecs.Resource[health](w))
	}
}

func TestAnAbandonedFutureLeavesNoTraceInTheOrder(t *testing.T) {
	var orders [2][]ecs.Entity
	for i := range orders {
		w, entities := populate(100)
		q := ecs.NewQuery1(w, ecs.Read[position]())
		w.Destroy(entities[7])
		if i == 1 {
			var s ecs.Snapshot
			require.NoError(t, w.Save(&s))
			w.Spawn(position{}, frozen{})
			w.Spawn(position{}, health(1))
			w.Destroy(entities[0])
			require.Equal(t, 100, q.Len())
			require.NoError(t, w.Restore(&s))
		}
		w.Spawn(position{}, health(1))
		w.Spawn(position{}, frozen{})
		for e := range q.All() {
			orders[i] = append(orders[i], e)
		}
	}
	assert.Len(t, orders[0], 101)
	assert.Equal(t, orders[0], orders[1])
}

func TestSnapshotsRefuseMisuse(t *testing.T) {
	w, entities := populate(3)
	var s ecs.Snapshot
	require.ErrorContains(t, w.Restore(&s), "empty")
	require.NoError(t, w.Save(&s))
	require.ErrorContains(t, ecs.NewWorld().Restore(&s), "another world")
	for range w.Entities() {
		require.ErrorContains(t, w.Save(&s), "inside a loop")
		require.ErrorContains(t, w.Restore(&s), "inside a loop")
	}
	w.Spawn(leaky{})
	require.ErrorIs(t, w.Save(&s), ecs.ErrNotCloneable)
	require.NoError(t, w.Restore(&s))
	assert.Equal(t, entities, slices.Collect(w.Entities()))
}

func TestSavingAndRestoringAllocateNothing(t *testing.T) {
	w, entities := populate(5000)
	w.Add(entities[0], label{"a"}, links{child: entities[1]})
	ecs.SetResource(w, health(1))
	var s ecs.Snapshot
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 5 {
			if w.Save(&s) != nil || w.Restore(&s) != nil {
				t.Fail()
			}
		}
	}))
}
