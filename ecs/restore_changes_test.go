package ecs_test

import (
	"slices"
	"testing"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRestoreReportsOnlyWhatDiffers(t *testing.T) {
	w, e := populate(10_000)
	positions, tracker := ecs.StoreOf[position](w), ecs.NewTracker[position](w)
	tracker.Removed()
	var s ecs.Snapshot
	require.NoError(t, w.Save(&s))

	positions.Write(e[5000]).Y++
	w.Add(e[1], frozen{})
	w.Add(e[2], ecs.Disabled{})
	w.Destroy(e[3])
	spawned := w.Spawn(position{})
	tracker.Clear()
	positions.Write(e[9999]) // in another row than the saved one
	require.NoError(t, w.Restore(&s))
	assert.Equal(t, []ecs.Entity{spawned}, slices.Collect(tracker.Removed()))
	assert.Equal(t, []ecs.Entity{e[2], e[3], e[5000], e[9999]}, changed(tracker))

	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 5 {
			w.Destroy(e[3])
			positions.Write(e[9999]).X++
			if w.Restore(&s) != nil {
				t.Fail()
			}
			for range tracker.Removed() {
			}
			for range tracker.All() {
			}
		}
	}))
}

func TestRestoreComparesSlicesAndMapsByContentAndSharedPointersByAddress(t *testing.T) {
	type inventory struct {
		count int
		rows  [2][]int
		named map[string][]int
		icon  *int `ecs:"shared"`
	}
	w, icon := ecs.NewWorld(), new(1)
	e := w.Spawn(inventory{1, [2][]int{nil, {1, 2}}, map[string][]int{"a": {3}}, icon})
	tracker := ecs.NewTracker[inventory](w)
	var s ecs.Snapshot
	require.NoError(t, w.Save(&s))
	for i, edit := range []func(*inventory){
		func(*inventory) {},
		func(v *inventory) { v.count++ },
		func(v *inventory) { v.rows[0] = []int{} },
		func(v *inventory) { v.rows[1][1]++ },
		func(v *inventory) { v.named["a"][0]++ },
		func(v *inventory) { v.named = map[string][]int{"b": {3}} },
		func(v *inventory) { v.icon = new(1) },
	} {
		edit(ecs.StoreOf[inventory](w).Write(e))
		tracker.Clear()
		require.NoError(t, w.Restore(&s))
		assert.Len(t, changed(tracker), min(i, 1), "edit %d", i)
	}
}

func TestRestoreReportsParentsThatDiffer(t *testing.T) {
	w, e := populate(5)
	require.NoError(t, w.SetParent(e[1], e[0]))
	require.NoError(t, w.SetParent(e[2], e[0]))
	require.NoError(t, w.SetParent(e[3], e[0]))
	var s ecs.Snapshot
	require.NoError(t, w.Save(&s))
	require.NoError(t, w.SetParent(e[1], ecs.None))
	require.NoError(t, w.SetParent(e[4], e[1]))
	w.Destroy(e[2])
	require.NoError(t, w.SetParent(w.Spawn(), e[0]))

	var got [][3]ecs.Entity
	w.OnRestoreParent(func(child, from, to ecs.Entity) { got = append(got, [3]ecs.Entity{child, from, to}) })
	require.NoError(t, w.Restore(&s))
	require.NoError(t, w.Restore(&s))
	assert.Equal(t, [][3]ecs.Entity{{e[1], ecs.None, e[0]}, {e[2], ecs.None, e[0]}, {e[4], e[1], ecs.None}}, got)
}
