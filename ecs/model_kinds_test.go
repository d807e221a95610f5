package ecs_test

import (
	"iter"
	"strconv"

	"github.com/ingot3d/ingot/ecs"
)

// A kind drives one component type through ints, so that the model test can
// pick types at random.
type kind interface {
	value(n int) any
	holds(e ecs.Entity, n int) bool
	has(e ecs.Entity) bool
	add(e ecs.Entity, n int) bool
	remove(e ecs.Entity) bool
	write(e ecs.Entity, n int) bool
	without() ecs.Filter
	// rewrite loops over a write query, giving each entity the value visit returns.
	rewrite(filter ecs.Filter, chunks bool, visit func(ecs.Entity) int)
	track(filter ecs.Filter) anyTracker
}

type anyTracker interface {
	entities(chunks bool) iter.Seq[ecs.Entity]
	Removed() iter.Seq[ecs.Entity]
	Clear()
	Ignore(func())
	Close()
}

type (
	odd   [23]byte // takes every step of the pointer-free copy
	mixed struct {
		n    int8
		text string
		box  any `ecs:"shared"`
		pair [2]string
	}
)

// newKinds returns types with and without pointers, of awkward sizes, and a tag.
func newKinds(w *ecs.World) []kind {
	return []kind{
		kindOf(w, func(n int) position { return position{float64(n), -float64(n)} }),
		kindOf(w, func(n int) (o odd) {
			for i := range o {
				o[i] = byte(n >> (i % 8))
			}
			return o
		}),
		hookedKind: kindOf(w, func(n int) health { return health(n) }),
		kindOf(w, func(n int) mixed { return mixed{int8(n), strconv.Itoa(n), n, [2]string{"", strconv.Itoa(-n)}} }),
		kindOf(w, func(int) frozen { return frozen{} }),
		kindOf(w, func(int) ecs.Disabled { return ecs.Disabled{} }),
	}
}

type typedKind[T comparable] struct {
	world   *ecs.World
	store   *ecs.Store[T]
	from    func(int) T
	queries map[ecs.Filter]*ecs.Query1[T] // kept, so that they must catch up
}

func kindOf[T comparable](w *ecs.World, from func(int) T) kind {
	return typedKind[T]{w, ecs.StoreOf[T](w), from, map[ecs.Filter]*ecs.Query1[T]{}}
}

func (k typedKind[T]) value(n int) any              { return k.from(n) }
func (k typedKind[T]) has(e ecs.Entity) bool        { return k.store.Has(e) }
func (k typedKind[T]) add(e ecs.Entity, n int) bool { return k.store.Add(e, k.from(n)) }
func (k typedKind[T]) remove(e ecs.Entity) bool     { return k.store.Remove(e) }
func (k typedKind[T]) without() ecs.Filter          { return ecs.Without[T]() }

func (k typedKind[T]) holds(e ecs.Entity, n int) bool {
	p := k.store.Read(e)
	return p != nil && *p == k.from(n)
}

func (k typedKind[T]) write(e ecs.Entity, n int) bool {
	p := k.store.Write(e)
	if p != nil {
		*p = k.from(n)
	}
	return p != nil
}

func (k typedKind[T]) rewrite(filter ecs.Filter, chunks bool, visit func(ecs.Entity) int) {
	if k.queries[filter] == nil {
		k.queries[filter] = ecs.NewQuery1(k.world, ecs.Write[T](), filter)
	}
	if !chunks {
		for e, p := range k.queries[filter].All() {
			*p = k.from(visit(e))
		}
		return
	}
	for c := range k.queries[filter].Chunks() {
		for i, e := range c.Entities() {
			c.A[i] = k.from(visit(e))
		}
	}
}

func (k typedKind[T]) track(filter ecs.Filter) anyTracker {
	return typedTracker[T]{ecs.NewTracker[T](k.world, filter)}
}

type typedTracker[T any] struct{ *ecs.Tracker[T] }

func (t typedTracker[T]) entities(chunks bool) iter.Seq[ecs.Entity] {
	return func(yield func(ecs.Entity) bool) {
		if chunks {
			for c := range t.Chunks() {
				for _, e := range c.Entities() {
					yield(e)
				}
			}
			return
		}
		for e := range t.All() {
			if !yield(e) {
				return
			}
		}
	}
}
