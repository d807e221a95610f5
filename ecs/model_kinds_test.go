package ecs_test

import (
	"iter"
	"reflect"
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
	typ() reflect.Type
	// get is write through a query.
	get(filters []ecs.Filter, e ecs.Entity, n int) bool
	// rewrite loops over a write query, giving each entity the value visit returns.
	rewrite(filters []ecs.Filter, chunks bool, visit func(ecs.Entity) int)
	track(filters []ecs.Filter) anyTracker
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
	sparseMixed struct {
		ecs.Sparse
		mixed
	}
)

// Indices in newKinds.
const (
	healthKind   = 2
	burningKind  = 4
	firstTag     = 6
	disabledKind = 7
)

var (
	hookedKinds = []int{burningKind, healthKind} // in the order of their hooks
	boxedKinds  = []int{3, 5}                    // equal values may hold different pointers
)

func newMixed(n int) mixed {
	return mixed{int8(n), strconv.Itoa(n), n, [2]string{"", strconv.Itoa(-n)}}
}

// newKinds returns types with and without pointers, of awkward sizes, and tags, dense and sparse.
func newKinds(w *ecs.World) []kind {
	return []kind{
		kindOf(w, func(n int) position { return position{float64(n), -float64(n)} }),
		kindOf(w, func(n int) (o odd) {
			for i := range o {
				o[i] = byte(n >> (i % 8))
			}
			return o
		}),
		healthKind: kindOf(w, func(n int) health { return health(n) }),
		kindOf(w, newMixed),
		burningKind: kindOf(w, func(n int) burning { return burning{Damage: int32(n)} }),
		kindOf(w, func(n int) sparseMixed { return sparseMixed{mixed: newMixed(n)} }),
		firstTag:     kindOf(w, func(int) frozen { return frozen{} }),
		disabledKind: kindOf(w, func(int) ecs.Disabled { return ecs.Disabled{} }),
		kindOf(w, func(int) selected { return selected{} }),
	}
}

type typedKind[T comparable] struct {
	world   *ecs.World
	store   *ecs.Store[T]
	from    func(int) T
	queries map[[3]ecs.Filter]*ecs.Query1[T] // kept, so that they must catch up
}

func kindOf[T comparable](w *ecs.World, from func(int) T) kind {
	return typedKind[T]{w, ecs.StoreOf[T](w), from, map[[3]ecs.Filter]*ecs.Query1[T]{}}
}

func (k typedKind[T]) value(n int) any              { return k.from(n) }
func (k typedKind[T]) has(e ecs.Entity) bool        { return k.store.Has(e) }
func (k typedKind[T]) add(e ecs.Entity, n int) bool { return k.store.Add(e, k.from(n)) }
func (k typedKind[T]) remove(e ecs.Entity) bool     { return k.store.Remove(e) }
func (k typedKind[T]) typ() reflect.Type            { return reflect.TypeFor[T]() }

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

func (k typedKind[T]) query(filters []ecs.Filter) *ecs.Query1[T] {
	var key [3]ecs.Filter
	copy(key[:], filters)
	if k.queries[key] == nil {
		k.queries[key] = ecs.NewQuery1(k.world, ecs.Write[T](), key[:]...)
	}
	return k.queries[key]
}

func (k typedKind[T]) get(filters []ecs.Filter, e ecs.Entity, n int) bool {
	p, ok := k.query(filters).Get(e)
	if ok {
		*p = k.from(n)
	}
	return ok
}

func (k typedKind[T]) rewrite(filters []ecs.Filter, chunks bool, visit func(ecs.Entity) int) {
	if !chunks {
		for e, p := range k.query(filters).All() {
			*p = k.from(visit(e))
		}
		return
	}
	for c := range k.query(filters).Chunks() {
		for i, e := range c.Entities() {
			c.A[i] = k.from(visit(e))
		}
	}
}

func (k typedKind[T]) track(filters []ecs.Filter) anyTracker {
	return typedTracker[T]{ecs.NewTracker[T](k.world, filters...)}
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
