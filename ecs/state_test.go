package ecs_test

import (
	"testing"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type inventory struct {
	Items  []string
	Grid   [2][]int
	ByName map[string][]int
}

func newInventory() inventory {
	return inventory{
		Items: []string{"key", "rope"}, Grid: [2][]int{{1}, {}},
		ByName: map[string][]int{"a": {1}, "b": make([]int, 300), "c": nil},
	}
}

// attachInt attaches *value, and appends each call to log.
func attachInt(t *testing.T, w *ecs.World, name string, value *int, log *[]string) {
	t.Helper()
	require.NoError(t, ecs.Attach(w, name, ecs.Attachment[int]{
		Save:    func(into *int) { *into, *log = *value, append(*log, "save "+name) },
		Restore: func(from *int) { *value, *log = *from, append(*log, "restore "+name) },
	}))
}

func TestSnapshotsCoverKeptAndAttachedState(t *testing.T) {
	w, kept, a, b := ecs.NewWorld(), newInventory(), 1, 2
	var log []string
	w.AfterRestore(func() { log = append(log, "after") })
	attachInt(t, w, "b", &b, &log)
	attachInt(t, w, "a", &a, &log)
	require.NoError(t, ecs.Keep(w, "kept", &kept))
	w.BeforeSave(func() { w.Spawn(); log = append(log, "before") })

	var s ecs.Snapshot
	require.NoError(t, w.Save(&s))
	kept.Items[0], kept.ByName["a"][0], a, b = "lost", 9, 9, 9
	require.NoError(t, w.Restore(&s))
	assert.Equal(t, newInventory(), kept)
	assert.Equal(t, []int{1, 2, 1}, []int{a, b, w.Len()})
	assert.Equal(t, []string{"before", "save b", "save a", "restore b", "restore a", "after"}, log)
	assert.Nil(t, ecs.Resource[inventory](w))
}

func TestStateAddedAfterASnapshotStartsOver(t *testing.T) {
	w, kept, attached := ecs.NewWorld(), newInventory(), 5
	var s ecs.Snapshot
	require.NoError(t, w.Save(&s))
	require.NoError(t, ecs.Keep(w, "kept", &kept))
	attachInt(t, w, "attached", &attached, new([]string))
	for range 2 {
		kept.Items[0] = "lost"
		require.NoError(t, w.Restore(&s))
		assert.Equal(t, newInventory(), kept)
		assert.Zero(t, attached)
	}
}

func TestKeepAndAttachRefuseMisuse(t *testing.T) {
	var w ecs.World
	nothing := func(*int) {}
	require.NoError(t, ecs.Keep(&w, "a", new(1)))
	require.ErrorContains(t, ecs.Keep(&w, "a", new(1)), `"a"`)
	require.ErrorContains(t, ecs.Attach(&w, "a", ecs.Attachment[int]{Save: nothing, Restore: nothing}), `"a"`)
	require.ErrorIs(t, ecs.Keep(&w, "b", &leaky{}), ecs.ErrNotCloneable)
	require.ErrorContains(t, ecs.Keep[int](&w, "b", nil), "nil")
	require.ErrorContains(t, ecs.Attach(&w, "b", ecs.Attachment[int]{Save: nothing}), "Restore")
}

func TestRestoreWritesThroughNoSliceOrMapOfTheGame(t *testing.T) {
	w := ecs.NewWorld()
	store := ecs.StoreOf[inventory](w)
	a, b := w.Spawn(newInventory()), w.Spawn(inventory{Items: []string{"b", "b"}})
	var s ecs.Snapshot
	require.NoError(t, w.Save(&s))
	table := inventory{Items: []string{"x", "y"}, ByName: map[string][]int{"a": {7}}}
	for range 3 {
		*store.Write(b) = *store.Read(a)
		*store.Write(a) = table
		require.NoError(t, w.Restore(&s))
		assert.Equal(t, newInventory(), *store.Read(a))
		assert.Equal(t, inventory{Items: []string{"b", "b"}}, *store.Read(b))
		assert.Equal(t, inventory{Items: []string{"x", "y"}, ByName: map[string][]int{"a": {7}}}, table)
	}
}

func TestRollingBackSlicesAndMapsAllocatesNothing(t *testing.T) {
	w, kept, queue := ecs.NewWorld(), newInventory(), make([]int, 0, 8)
	require.NoError(t, ecs.Keep(w, "kept", &kept))
	require.NoError(t, ecs.Keep(w, "queue", &queue))
	ecs.SetResource(w, newInventory())
	first, tracker := w.Spawn(newInventory()), ecs.NewTracker[inventory](w)
	for range 100 {
		w.Spawn(newInventory())
	}
	var s ecs.Snapshot
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 5 {
			err := w.Save(&s)
			tracker.Clear()
			w.Destroy(first)
			queue = append(queue, 1, 2, 3)
			if err != nil || w.Restore(&s) != nil {
				t.Fail()
			}
		}
	}))
}
