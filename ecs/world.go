package ecs

import (
	"iter"
	"reflect"
	"unsafe"
)

// A World holds entities, their components, their hierarchy and resources. The
// zero value is an empty world, and must not be copied once it has been used.
//
// It belongs to one goroutine at a time. Worlds share nothing with each other.
// The order of iteration and the entities issued depend only on the operations
// made, never on when stores and queries were looked up.
type World struct {
	records []record // by Entity.Index
	free    []Entity // the next entity of each free slot; the last is used first
	alive   int
	scopes  []uint64 // the serial of each open one, outermost first
	begun   uint64   // the last serial

	parallel bool // a parallel loop is running
	restores int  // each one reorders used

	pages  []*page           // by id
	tables map[string]*table // by signature
	used   []*table          // in the order they got their first row, which is the order of iteration
	paged  []*table          // those that have pages, but for nurseries
	bare   *table            // the table with no components

	components map[reflect.Type]*component
	types      []reflect.Type // the keys of components, by id
	sparse     []*component   // those that embed Sparse, by id
	hooks      []*hook
	journals   []*journal
	plans      map[reflect.Type]*plan

	resources      []resource // in the order they were set
	resourceByType map[reflect.Type]unsafe.Pointer

	states                   []*state // in the order they were kept or attached
	beforeSave, afterRestore []func()
	buffers                  bufferSet // the slices and maps that Restore has handed out

	commands  []command
	applied   int // commands already taken from the queue
	replacing int // equals applied while an add runs the remove hooks of the value that it replaces
	forecast  forecast

	tree      tree
	restoring restoreChanges
}

// NewWorld returns an empty world.
func NewWorld() *World {
	w := &World{}
	w.init()
	return w
}

// init readies a zero World. Whatever may be the first to store in one calls it.
func (w *World) init() {
	if w.bare != nil {
		return
	}
	w.records, w.pages = make([]record, 1), []*page{{}}
	w.tables = map[string]*table{}
	w.components = map[reflect.Type]*component{}
	w.plans = map[reflect.Type]*plan{}
	w.resourceByType = map[reflect.Type]unsafe.Pointer{}
	w.bare = w.tableOf(nil)
}

// Len returns the number of living entities.
func (w *World) Len() int { return w.alive }

// Alive reports whether e has been spawned and not yet destroyed. An entity
// destroyed inside a [Scope] is alive until the scope ends.
func (w *World) Alive(e Entity) bool { return w.placeOf(e) != 0 }

// placeOf returns where e is stored, or 0 if it is not alive.
func (w *World) placeOf(e Entity) place {
	if i := uint(uint32(e)); i < uint(len(w.records)) && w.records[i].generation == uint32(e>>32) {
		return w.records[i].place
	}
	return 0
}

// Entities visits every entity, [Disabled] or not, in the order that queries do. The loop is a [Scope].
func (w *World) Entities() iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		defer w.Begin().End()
		for _, t := range w.used {
			for _, p := range t.pages {
				for _, e := range p.entities {
					if !yield(e) {
						return
					}
				}
			}
		}
	}
}

// Spawn creates an entity with the given components, at most one of each type.
// A pointer stands for a copy of the value it points to. It panics on what
// [StoreOf] refuses, such as an [Entity] or a slice of components without its "...".
//
// Go allocates to pass most values as interfaces. For frequent spawns keep a
// [Spawner2] or one of its kin, which are faster and allocate nothing.
//
// Inside a [Scope] the entity and its components can be used at once, but
// queries, trackers and hooks meet it only when the scope ends.
func (w *World) Spawn(components ...any) Entity {
	if w.bare == nil {
		w.init()
	}
	var buf [8]*component
	types, t := buf[:0], w.bare
	for _, value := range components {
		c := w.componentOf(componentValue(value).Type())
		types, t = append(types, c), t.with(c)
	}
	e, at := w.spawn(t)
	for i, c := range types {
		c.set(c.at(at), componentValue(components[i]))
	}
	w.spawned(e, t)
	return e
}

// Add does what [Store.Add] does for each component in turn, taking them as
// [World.Spawn] does. It reports whether e was alive.
func (w *World) Add(e Entity, components ...any) bool {
	if !w.Alive(e) {
		return false
	}
	defer w.Begin().End()
	for _, value := range components {
		v := componentValue(value)
		c := w.componentOf(v.Type())
		c.set(w.queueAdd(e, c), v)
	}
	return true
}

// Destroy removes e and all its descendants. Inside a [Scope] it takes effect at
// the end, on the descendants e has then.
//
// It reports whether this call is the one that destroys e: false if e is not alive,
// or if a destroy of e or of one of its ancestors is already waiting or under way.
//
// Remove hooks run first, children before their parent, while the whole subtree
// can still be read.
func (w *World) Destroy(e Entity) bool {
	at := w.placeOf(e)
	if at == 0 {
		return false
	}
	if len(w.scopes) > 0 {
		return w.queueDestroy(e)
	}
	if p := w.pages[at.page()]; len(p.table.onRemove) == 0 && !w.tree.linked(e) {
		w.vacate(p, at, 0)
		w.release(e)
	} else {
		w.submit(opDestroy, e, nil)
	}
	return true
}

func componentValue(value any) reflect.Value {
	v := reflect.Indirect(reflect.ValueOf(value))
	if !v.IsValid() {
		panic("ecs: a component is nil; pass a value or a pointer to one")
	}
	return v
}

// spawn issues an entity and gives it a row of t, or of t's nursery inside a
// scope. The caller writes every component, then calls spawned.
func (w *World) spawn(t *table) (e Entity, at place) {
	if len(w.scopes) > 0 {
		t = t.nurseryTable()
	}
	if t.full() {
		if t.home != nil { // a blueprint is always full, so other spawns skip this test
			return w.spawnSparse(t)
		}
		t.nextPage()
	}
	e = w.issue()
	at = t.tail.push(e)
	w.records[uint32(e)] = record{uint32(e >> 32), at}
	for _, j := range t.journals {
		j.enter(at)
	}
	return e, at
}

func (w *World) spawned(e Entity, t *table) {
	if len(w.scopes)|len(t.onAdd) != 0 {
		w.submit(opSpawn, e, nil)
	}
}
