package ecs_test

import (
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEntitiesThatAreNotAliveMiss(t *testing.T) {
	w := ecs.NewWorld()
	s := ecs.StoreOf[health](w)
	stale, freed := w.Spawn(health(1)), w.Spawn(health(2))
	w.Destroy(freed)
	w.Destroy(stale)
	heir := w.Spawn(health(3))
	require.Equal(t, stale.Index(), heir.Index())

	for name, e := range map[string]ecs.Entity{
		"none": ecs.None, "stale": stale, "freed": freed, "not yet issued": freed + 1<<32,
		"no generation": ecs.Entity(freed.Index()), "out of range": ^ecs.None,
	} {
		assert.False(t, w.Alive(e) || s.Has(e) || s.Add(e, 9) || w.Add(e, health(9)) || s.Remove(e) || w.Destroy(e), name)
		assert.Nil(t, s.Read(e), name)
		assert.Nil(t, s.Write(e), name)
		assert.Equal(t, ecs.None, w.Parent(e)|w.FirstChild(e)|w.NextSibling(e), name)
	}
	assert.Equal(t, health(3), *s.Read(heir))
	assert.Equal(t, "1v2 none", heir.String()+" "+ecs.None.String())
}

func TestSpawnCopiesWhatAPointerPointsTo(t *testing.T) {
	w := ecs.NewWorld()
	original := &label{"before"}
	e := w.Spawn(original)
	original.Text = "after"
	assert.Equal(t, &label{"before"}, ecs.StoreOf[label](w).Read(e))
}

func TestMistakesPanicByNameAndLeaveTheWorldUsable(t *testing.T) {
	w, other := ecs.NewWorld(), ecs.NewWorld()
	other.Spawn(health(1))
	read := ecs.Read[health]()
	for _, c := range []struct {
		want    string
		mistake func()
	}{
		{"ecs_test.health is given twice", func() { w.Spawn(health(1), label{}, health(2)) }},
		{"ecs_test.health is given twice", func() { ecs.NewSpawner2[health, health](w) }},
		{"a component is nil", func() { w.Spawn(nil) }},
		{"a component is nil", func() { w.Spawn((*label)(nil)) }},
		{"*ecs_test.label is a pointer", func() { ecs.StoreOf[*label](w) }},
		{"resource type *ecs_test.label is a pointer; pass the ecs_test.label itself", func() { ecs.SetResource(w, &label{}) }},
		{`write "..." after the slice`, func() { w.Spawn([]any{health(1), label{}}) }},
		{"an Entity is given as a component", func() { w.Spawn(other.Spawn(), health(1)) }},
		{"a reflect.Type is given as a component", func() { other.Add(other.Spawn(), reflect.TypeFor[health]()) }},
		{"ecs_test.health twice", func() { ecs.NewQuery2(w, read, read) }},
		{"both required and excluded", func() { ecs.NewQuery1(w, read, ecs.Without[health]()) }},
		{"a hook is nil", func() { ecs.StoreOf[health](w).OnAdd(nil) }},
		{"a hook is nil", func() { w.OnReparent(nil) }},
		{"different worlds", func() {
			for c := range ecs.NewQuery1(other, read).Chunks() {
				ecs.StoreOf[health](w).ReadChunk(c.Chunk)
			}
		}},
	} {
		func() {
			defer func() { assert.Contains(t, recover(), c.want) }()
			c.mistake()
		}()
	}
	assert.Zero(t, w.Len())
	w.Spawn(health(1))
	assert.Equal(t, 1, ecs.NewQuery1(w, read).Len())
}

func TestResources(t *testing.T) {
	w := ecs.NewWorld()
	assert.Nil(t, ecs.Resource[health](w))
	kept := ecs.SetResource(w, health(1))
	ecs.SetResource(w, health(2))
	assert.Equal(t, health(2), *kept)
	assert.Same(t, kept, ecs.Resource[health](w))
	assert.Nil(t, ecs.Resource[int32](w))
	assert.Nil(t, ecs.Resource[health](ecs.NewWorld()))
	ecs.RemoveResource[health](w)
	assert.Nil(t, ecs.Resource[health](w))
}

func TestWorldsRunSideBySide(t *testing.T) {
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			w, entities := populate(500)
			moveIterator(ecs.NewQuery2(w, ecs.Write[position](), ecs.Read[velocity]()))
			assert.Equal(t, position{8, 2}, *ecs.StoreOf[position](w).Read(entities[7]))
		})
	}
	wg.Wait()
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	w, entities := populate(5000)
	labels, positions := ecs.StoreOf[label](w), ecs.StoreOf[position](w)
	spawner := ecs.NewSpawner3[position, velocity, label](w)
	q := ecs.NewQuery2(w, ecs.Write[position](), ecs.Read[velocity]())
	first, second := ecs.NewTracker[position](w), ecs.NewTracker[position](w)
	ecs.SetResource(w, health(0))
	count := 0
	labels.OnAdd(func(ecs.Entity, *label) { count++ })
	labels.OnRemove(func(ecs.Entity, *label) { count-- })
	w.OnReparent(func(_, _, _ ecs.Entity) { *ecs.Resource[health](w)++ })

	frame := func() {
		root := spawner.Spawn(position{}, velocity{}, label{"root"})
		for e := range q.All() {
			if e.Index()%100 == 0 {
				labels.Add(e, label{"marked"})
				labels.Remove(e)
				_ = w.SetParent(spawner.Spawn(position{}, velocity{}, label{}), root)
			}
		}
		first.Ignore(func() { moveChunks(q) })
		for child := range w.Children(root) {
			positions.Write(child).X++
		}
		for below := range w.Descendants(root) {
			labels.Remove(below)
		}
		for e := range first.All() {
			positions.Read(e)
		}
		for c := range second.Chunks() {
			labels.WriteChunk(c.Chunk)
		}
		addAndRemove(ecs.StoreOf[health](w), entities[:100])
		w.Destroy(root)
	}
	frame()
	frame()
	assert.Zero(t, testing.AllocsPerRun(2, frame))
	assert.Zero(t, count)
	assert.Equal(t, health(5*50), *ecs.Resource[health](w))
}

func TestComponentTypesListsEachTypeOnceInTheOrderMet(t *testing.T) {
	w := ecs.NewWorld()
	assert.Empty(t, w.ComponentTypes())
	e := w.Spawn(velocity{}, position{})
	ecs.StoreOf[health](w)
	w.Add(e, position{}, label{})
	w.Destroy(e)
	assert.Equal(t, []reflect.Type{
		reflect.TypeFor[velocity](), reflect.TypeFor[position](), reflect.TypeFor[health](), reflect.TypeFor[label](),
	}, w.ComponentTypes())
}

func TestAZeroWorldWorksWhateverIsDoneFirst(t *testing.T) {
	source := ecs.NewWorld()
	source.Spawn()
	for name, first := range map[string]func(*ecs.World){
		"spawn":    func(w *ecs.World) { w.Destroy(w.Spawn()) },
		"spawner":  func(w *ecs.World) { w.Destroy(ecs.NewSpawner1[label](w).Spawn(label{})) },
		"query":    func(w *ecs.World) { assert.Zero(t, ecs.NewQuery1(w, ecs.Read[label]()).Len()) },
		"tracker":  func(w *ecs.World) { assert.Empty(t, changed(ecs.NewTracker[health](w))) },
		"resource": func(w *ecs.World) { ecs.SetResource(w, health(1)) },
		"misses": func(w *ecs.World) {
			ecs.RemoveResource[health](w)
			assert.False(t, w.Destroy(1) || w.Add(1, label{}) || w.SetParent(1, 2) == nil)
			assert.Empty(t, slices.Collect(w.Entities()))
		},
		"clone into": func(w *ecs.World) {
			_, err := source.CloneAll(ecs.CloneOptions{Into: w})
			require.NoError(t, err)
		},
		"rollback": func(w *ecs.World) {
			var s ecs.Snapshot
			require.NoError(t, w.Save(&s))
			w.Spawn()
			require.NoError(t, w.Restore(&s))
		},
	} {
		var w ecs.World
		first(&w)
		e := w.Spawn(health(2))
		assert.Positive(t, e.Index(), name)
		assert.Equal(t, new(health(2)), ecs.StoreOf[health](&w).Read(e), name)
	}
}
