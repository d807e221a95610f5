package ecs_test

import (
	"slices"
	"testing"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTrackersAreExactIndependentAndOrdered(t *testing.T) {
	w, entities := populate(10_000)
	positions := ecs.StoreOf[position](w)
	eager, lazy := ecs.NewTracker[position](w), ecs.NewTracker[position](w)
	assert.Equal(t, entities, changed(eager))
	assert.Equal(t, entities, changed(lazy))

	positions.Write(entities[9000])
	positions.Read(entities[1])
	ecs.StoreOf[velocity](w).Write(entities[2])
	for range ecs.NewQuery2(w, ecs.Read[position](), ecs.Write[velocity]()).All() {
	}
	assert.Equal(t, entities[9000:9001], changed(eager))
	positions.Write(entities[3])
	assert.Equal(t, entities[3:4], changed(eager))
	assert.Empty(t, changed(eager))
	assert.Equal(t, []ecs.Entity{entities[3], entities[9000]}, changed(lazy))
}

func TestTrackerChunksAreRunsOfChanges(t *testing.T) {
	w, entities := populate(8192)
	positions, tracker := ecs.StoreOf[position](w), ecs.NewTracker[position](w)
	changed(tracker)
	// Rows 4096 on share a page. The runs start, end and cross at its blocks' edges.
	want := [][2]int{{4096, 4097}, {4100, 4160}, {4161, 4400}, {4416, 4480}, {4544, 4545}, {8100, 8192}}
	for _, run := range slices.Backward(want) {
		for _, e := range entities[run[0]:run[1]] {
			positions.Write(e)
		}
	}
	var got [][2]int
	for c := range tracker.Chunks() {
		first := int(c.A[0].X)
		got = append(got, [2]int{first, first + c.Len()})
		assert.Equal(t, entities[first:first+len(c.A)], c.Entities())
		assert.Equal(t, c.A, positions.ReadChunk(c.Chunk))
	}
	assert.Equal(t, want, got)
}

func TestIgnoreHidesOnlyASystemsOwnWrites(t *testing.T) {
	w, e := populate(4)
	positions := ecs.StoreOf[position](w)
	physics, drawing := ecs.NewTracker[position](w), ecs.NewTracker[position](w)
	changed(physics)
	changed(drawing)

	positions.Write(e[0])
	physics.Ignore(func() {
		positions.Write(e[0])
		positions.Write(e[1])
	})
	positions.Write(e[2])
	assert.Equal(t, []ecs.Entity{e[0], e[2]}, changed(physics))
	assert.Equal(t, e[:3], changed(drawing))
}

func TestWritesDuringATrackerLoopComeNextTime(t *testing.T) {
	w, entities := populate(100)
	positions, tracker := ecs.StoreOf[position](w), ecs.NewTracker[position](w)
	visits := 0
	for e := range tracker.All() {
		visits++
		positions.Write(e)
	}
	assert.Equal(t, 100, visits)

	for range tracker.Chunks() {
		break
	}
	assert.Equal(t, entities[32:], changed(tracker), "the break left all but the first page")
}

func TestRemovalsWaitOutABreakAndAReturn(t *testing.T) {
	w, e := populate(4)
	positions, tracker := ecs.StoreOf[position](w), ecs.NewTracker[position](w)
	w.Destroy(e[3])
	assert.Empty(t, slices.Collect(tracker.Removed()), "recording had not begun")

	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 10_000 {
			positions.Remove(e[1])
			positions.Add(e[1], position{})
		}
	}), "repeats do not pile up")
	w.Destroy(e[0])
	for range tracker.Removed() {
		break
	}
	changed(tracker)
	assert.Equal(t, e[1:2], slices.Collect(tracker.Removed()))
	assert.Equal(t, e[1:2], changed(tracker), "it is back")
}

func TestATrackerMayBeClosedAnywhere(t *testing.T) {
	w, entities := populate(100)
	tracker := ecs.NewTracker[position](w)
	for range tracker.All() {
		tracker.Close()
		break
	}
	tracker.Close()
	next := ecs.NewTracker[position](w)
	next.Ignore(next.Close)
	last := ecs.NewTracker[position](w)
	tracker.Close()

	require.Equal(t, entities, changed(last))
	ecs.StoreOf[position](w).Write(entities[0])
	assert.Empty(t, changed(tracker))
	assert.Equal(t, entities[:1], changed(last))
}
