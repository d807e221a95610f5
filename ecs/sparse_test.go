package ecs_test

import (
	"slices"
	"testing"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASparseComponentMovesNoRow(t *testing.T) {
	w, entities := populate(100)
	fires, positions := ecs.StoreOf[burning](w), ecs.StoreOf[position](w)
	before := positions.Read(entities[3])
	fires.Add(entities[3], burning{Damage: 1})
	assert.Same(t, before, positions.Read(entities[3]))
	assert.Equal(t, entities, slices.Collect(w.Entities()))

	q := ecs.NewQuery2(w, ecs.Write[position](), ecs.Read[burning]())
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 5 {
			addAndRemoveSparse(fires, entities[4:])
			burnAll(q)
		}
	}))
	assert.Equal(t, 3+15.0, before.X)
}

func TestChunksAreRunsThatAgreeOnSparseComponents(t *testing.T) {
	w, entities := populate(8192)
	fires := ecs.StoreOf[burning](w)
	// Rows 4096 on share a page. The runs start, end and cross at its blocks' edges.
	want := [][2]int{{4096, 4097}, {4100, 4160}, {4161, 4400}, {4416, 4480}, {4544, 4545}, {8100, 8192}}
	for _, run := range want {
		for i := run[0]; i < run[1]; i++ {
			fires.Add(entities[i], burning{Damage: int32(i)})
		}
	}
	for access, visits := range map[ecs.Access[burning]]int{ecs.Read[burning](): 457, ecs.Read[burning]().Optional(): 8192} {
		q := ecs.NewQuery2(w, ecs.Read[position](), access)
		var chunks, parallel [][2]int
		record := func(runs *[][2]int, c ecs.Chunk2[position, burning]) {
			assert.Equal(t, c.B, fires.ReadChunk(c.Chunk))
			if first := int(c.A[0].X); c.B != nil {
				*runs = append(*runs, [2]int{first, first + len(c.B)})
			}
		}
		for c := range q.Chunks() {
			record(&chunks, c)
		}
		q.Parallel(2, func(c ecs.Chunk2[position, burning]) { c.Later(func() { record(&parallel, c) }) })
		assert.Equal(t, want, chunks)
		assert.Equal(t, want, parallel)
		for e, row := range q.All() {
			visits--
			require.True(t, row.B == fires.Read(e) && (row.B == nil || float64(row.B.Damage) == row.A.X))
		}
		assert.Zero(t, visits)
	}
}

func TestReadChunkRefusesASparseComponentThatOnlySomeHave(t *testing.T) {
	w, entities := populate(3)
	w.Add(entities[1], burning{})
	for c := range ecs.NewQuery1(w, ecs.Read[position]()).Chunks() {
		assert.Panics(t, func() { ecs.StoreOf[burning](w).ReadChunk(c.Chunk) })
	}
}

type chasing struct {
	ecs.Sparse
	target ecs.Entity
	path   []int
	cache  *int `ecs:"transient"`
}

func TestSparseReferencesAreClonedAndRedirected(t *testing.T) {
	w, e := populate(3)
	chasers := ecs.StoreOf[chasing](w)
	chasers.Add(e[0], chasing{target: e[1]})
	chasers.Add(e[2], chasing{target: e[1]})
	chasers.Remove(e[2])
	m, err := w.Clone(ecs.CloneOptions{}, e...)
	require.NoError(t, err)
	assert.Equal(t, m.CopyOf(e[1]), chasers.Read(m.CopyOf(e[0])).target)

	tracker := ecs.NewTracker[chasing](w)
	tracker.Clear()
	var met []ecs.Entity
	w.Redirect(func(old ecs.Entity) ecs.Entity {
		met = append(met, old)
		return m.Rewrite(old)
	})
	assert.Equal(t, []ecs.Entity{e[1], m.CopyOf(e[1])}, met)
	assert.Equal(t, e[:1], changed(tracker))
}

func TestSparseComponentsRollBackWithoutAllocating(t *testing.T) {
	w, e := populate(100)
	chasers, tracker := ecs.StoreOf[chasing](w), ecs.NewTracker[chasing](w)
	chasers.Add(e[1], chasing{path: []int{1}})
	chasers.Add(e[2], chasing{path: []int{2}})
	s := save(t, w)
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		for range 5 {
			chasers.Write(e[1]).path[0]++
			chasers.Add(e[3], chasing{})
			tracker.Removed()
			tracker.Clear()
			if w.Restore(s) != nil || w.Save(s) != nil {
				t.Fail()
			}
		}
	}))
	assert.Equal(t, []int{1}, chasers.Read(e[1]).path)
	assert.Equal(t, e[3:4], slices.Collect(tracker.Removed()))
	assert.Equal(t, e[1:2], changed(tracker))

	type uncopyable struct {
		ecs.Sparse
		Pointer *int
	}
	w.Add(e[0], uncopyable{})
	require.ErrorIs(t, w.Save(s), ecs.ErrNotCloneable)
}

func TestSparseComponentsAreHashedComparedAndStored(t *testing.T) {
	var codec ecs.Codec
	a, e := populate(3)
	b, _ := populate(3)
	cache := new(1)
	a.Add(e[1], frozen{}, chasing{path: []int{1}})
	b.Add(e[1], chasing{path: []int{2}, cache: cache})
	tracker := ecs.NewTracker[chasing](b)
	tracker.Clear()
	ecs.StoreOf[frozen](b)
	load(t, &codec, b, store(t, &codec, a))
	assert.Equal(t, chasing{path: []int{1}, cache: cache}, *ecs.StoreOf[chasing](b).Read(e[1]))
	assert.Equal(t, e[1:2], changed(tracker), "its value differs, in a table that is new here")

	b.Add(e[0], selected{})
	ecs.StoreOf[selected](b).Remove(e[0])
	assert.Equal(t, codec.Hash(save(t, a)), codec.Hash(save(t, b)))
	ecs.StoreOf[chasing](b).Write(e[1]).path[0] = 3
	d, _ := codec.Compare(save(t, a), save(t, b))
	assert.Equal(t, "entity 2v1: ecs_test.chasing.path[0]: 1 != 3", d.String())
}
