package ecs_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAddingToTheVisitedEntityVisitsEachOnce(t *testing.T) {
	w, entities := populate(200)
	w.Add(entities[0], health(0)) // the destination is a table that the loop visits afterwards
	var visited []ecs.Entity
	for e := range ecs.NewQuery1(w, ecs.Read[position]()).All() {
		visited = append(visited, e)
		ecs.StoreOf[health](w).Add(e, health(e.Index()))
	}
	assert.ElementsMatch(t, entities, visited)
	for _, e := range entities {
		assert.Equal(t, health(e.Index()), *ecs.StoreOf[health](w).Read(e))
	}
}

func TestAnAddQueuedAfterADestroyLandsNowhere(t *testing.T) {
	w := ecs.NewWorld()
	doomed, trigger := w.Spawn(position{}), w.Spawn()
	// The hook takes over the slot between the destroy and the add.
	var heir ecs.Entity
	ecs.StoreOf[frozen](w).OnAdd(func(ecs.Entity, *frozen) { heir = w.Spawn(position{}) })

	scope := w.Begin()
	w.Destroy(doomed)
	w.Add(trigger, frozen{})
	w.Add(doomed, health(1))
	w.Destroy(doomed)
	assert.True(t, w.Alive(doomed))
	scope.End()

	require.Equal(t, doomed.Index(), heir.Index())
	assert.True(t, w.Alive(heir))
	assert.False(t, ecs.StoreOf[health](w).Has(heir))
}

func TestASpawnInAScopeIsUsableAtOnce(t *testing.T) {
	w, entities := populate(1)
	positions, q := ecs.StoreOf[position](w), ecs.NewQuery1(w, ecs.Read[position]())

	scope := w.Begin()
	e := w.Spawn(position{X: 1}, velocity{})
	require.NoError(t, w.SetParent(e, entities[0]))
	held := positions.Write(e)
	for range 1000 { // growth must not move what is held
		w.Spawn(position{}, velocity{})
	}
	held.Y = 2
	assert.Equal(t, 1, q.Len())
	scope.End()

	assert.Equal(t, 1002, q.Len())
	assert.Equal(t, position{1, 2}, *positions.Read(e))
	assert.Equal(t, []ecs.Entity{e}, slices.Collect(w.Children(entities[0])))
}

func TestEndClosesTheScopeOfALoopThatPanicked(t *testing.T) {
	w, entities := populate(3)
	assert.Panics(t, func() {
		defer w.Begin().End()
		for e := range ecs.NewQuery1(w, ecs.Read[position]()).All() {
			w.Destroy(e)
			panic("in the loop")
		}
	})
	assert.Equal(t, 2, w.Len())
	w.Destroy(entities[2])
	assert.Equal(t, 1, w.Len())
}

func TestAPanicInAHookLosesNoOtherCommand(t *testing.T) {
	w := ecs.NewWorld()
	root, bad, other := w.Spawn(), w.Spawn(frozen{}), w.Spawn()
	require.NoError(t, w.SetParent(bad, root))
	ecs.StoreOf[frozen](w).OnRemove(func(ecs.Entity, *frozen) { panic("in the hook") })
	assert.Panics(t, func() {
		defer w.Begin().End()
		w.Destroy(root)
		w.Add(other, health(1))
	})
	assert.True(t, ecs.StoreOf[health](w).Has(other))
	assert.NoError(t, w.SetParent(bad, other), "the destroy was abandoned whole")
}

func TestHooksSeeTheWholeEntityAndPairUp(t *testing.T) {
	w := ecs.NewWorld()
	labels, healths := ecs.StoreOf[label](w), ecs.StoreOf[health](w)
	early := w.Spawn(label{"early"}, health(0))
	var log []string
	record := func(verb string) func(ecs.Entity, *label) {
		return func(e ecs.Entity, l *label) { log = append(log, fmt.Sprint(verb, " ", l.Text, " ", *healths.Read(e))) }
	}
	labels.OnAdd(record("add"))
	labels.OnRemove(record("remove"))

	e := ecs.NewSpawner2[label, health](w).Spawn(label{"a"}, 7)
	labels.Add(e, label{"b"})
	labels.Remove(e)
	labels.Remove(e)
	w.Destroy(early)
	assert.Equal(t, []string{"add a 7", "remove a 7", "add b 7", "remove b 7", "remove early 0"}, log)
}

func TestHooksOfDifferentTypesRunInTheOrderRegistered(t *testing.T) {
	w := ecs.NewWorld()
	labels, healths := ecs.StoreOf[label](w), ecs.StoreOf[health](w)
	log := ""
	healths.OnAdd(func(ecs.Entity, *health) { log += "1" })
	labels.OnAdd(func(ecs.Entity, *label) { log += "2" })
	healths.OnAdd(func(ecs.Entity, *health) { log += "3" })
	e := w.Spawn(label{}, health(0))
	healths.OnRemove(func(ecs.Entity, *health) { log += "4" })
	labels.OnRemove(func(ecs.Entity, *label) { log += "5" })
	w.Destroy(e)
	assert.Equal(t, "12345", log)
}

func TestHooksMayChangeTheWorld(t *testing.T) {
	w := ecs.NewWorld()
	healths := ecs.StoreOf[health](w)
	healths.OnAdd(func(e ecs.Entity, h *health) {
		w.Add(e, label{"tagged"})
		*h *= 2 // still valid: the add waits
	})
	healths.OnRemove(func(e ecs.Entity, h *health) {
		w.Destroy(e)
		w.Spawn(position{X: float64(*h)})
	})
	e := w.Spawn(health(4))
	assert.True(t, ecs.StoreOf[label](w).Has(e))
	w.Destroy(e)

	left := slices.Collect(w.Entities())
	require.Len(t, left, 1)
	assert.Equal(t, &position{X: 8}, ecs.StoreOf[position](w).Read(left[0]))
}

func TestASecondEndLeavesLaterScopesOpen(t *testing.T) {
	w, entities := populate(3)
	outer := w.Begin()
	inner := w.Begin() // which the outer one closes
	outer.End()
	ecs.StoreOf[position](w).OnRemove(func(ecs.Entity, *position) {
		outer.End()
		assert.Error(t, w.Save(&ecs.Snapshot{}), "the hook is still a scope")
	})
	q := ecs.NewQuery1(w, ecs.Write[position]())
	for e, p := range q.All() {
		if e == entities[0] {
			w.Destroy(e)
			outer.End()
			require.True(t, w.Alive(e))
		}
		p.Y++
	}
	for _, p := range q.All() {
		assert.InDelta(t, 1, p.Y, 0)
	}

	first, second := w.Begin(), w.Begin()
	inner.End()
	w.Destroy(entities[1])
	second.End()
	assert.Equal(t, 2, w.Len())
	first.End()
	assert.Equal(t, 1, w.Len())
}

func TestOnlyOneDestroyReportsTrue(t *testing.T) {
	w := ecs.NewWorld()
	root, child, lone := w.Spawn(health(1)), w.Spawn(health(1)), w.Spawn()
	require.NoError(t, w.SetParent(child, root))
	healths, calls := ecs.StoreOf[health](w), 0
	healths.OnRemove(func(e ecs.Entity, _ *health) {
		calls++
		assert.False(t, w.Destroy(e) || healths.Remove(e), "it is going already")
	})
	var s ecs.Snapshot
	require.NoError(t, w.Save(&s))
	for _, inScope := range []bool{true, true, false} {
		scope := w.Begin()
		if !inScope {
			scope.End()
		}
		got := []bool{w.Destroy(lone), w.Destroy(root), w.Destroy(child), w.Destroy(root), w.Destroy(lone)}
		scope.End()
		assert.Equal(t, []bool{true, true, false, false, false}, got)
		assert.Zero(t, w.Len())
		require.NoError(t, w.Restore(&s))
	}
	assert.Equal(t, 6, calls)
}

func TestRemoveReportsTheSameInAScopeAsOutside(t *testing.T) {
	for _, inScope := range []bool{false, true} {
		w := ecs.NewWorld()
		e, healths, labels := w.Spawn(health(1)), ecs.StoreOf[health](w), ecs.StoreOf[label](w)
		if inScope {
			w.Begin()
		}
		assert.Equal(t, []bool{false, true, false}, []bool{labels.Remove(e), healths.Remove(e), healths.Remove(e)})
		w.Add(e, label{}, health(2))
		assert.Equal(t, []bool{true, false}, []bool{labels.Remove(e), labels.Remove(e)})
		w.Destroy(e)
		assert.False(t, healths.Remove(e))
	}
}

func TestARemovedHookIsNeverCalledAgain(t *testing.T) {
	for name, register := range map[string]func(*ecs.World, func()) func(){
		"add": func(w *ecs.World, f func()) func() {
			return ecs.StoreOf[health](w).OnAdd(func(ecs.Entity, *health) { f() })
		},
		"remove": func(w *ecs.World, f func()) func() {
			return ecs.StoreOf[health](w).OnRemove(func(ecs.Entity, *health) { f() })
		},
		"reparent": func(w *ecs.World, f func()) func() { return w.OnReparent(func(_, _, _ ecs.Entity) { f() }) },
	} {
		w, log := ecs.NewWorld(), ""
		var removeA, removeB func()
		removeA = register(w, func() {
			log += "a"
			removeA()
			removeB()
			removeA()
		})
		removeB = register(w, func() { log += "b" })
		register(w, func() { log += "c" })
		removeD := register(w, func() { log += "d" })
		live := func(components ...any) {
			e := w.Spawn(components...)
			require.NoError(t, w.SetParent(e, w.Spawn()))
			w.Destroy(e)
		}
		live(health(1))
		removeD()
		live(health(1))
		live(health(1), label{}) // a table made since
		assert.Equal(t, "acdcc", log, name)
	}
}
