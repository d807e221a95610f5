package ecs

import (
	"errors"
	"reflect"
	"slices"
	"unsafe"
)

// A Snapshot is the state of one world at one moment: its entities, components,
// hierarchy and resources, and what [Keep] and [Attach] add. The zero value is
// empty, and ready for [World.Save]. It can be restored any number of times,
// before or after any other.
type Snapshot struct {
	world     *World
	records   []record
	free      []Entity
	alive     int
	nodes     []node
	tables    []savedTable // in the order of iteration
	sparse    []savedSparse
	resources []savedResource
	states    []savedState // a prefix of the world's
	buffers   bufferSet
	mapping   Mapping
}

type savedTable struct {
	table    *table
	entities []Entity         // its capacity is that of the columns too
	columns  []unsafe.Pointer // in the order of table.components
}

type savedResource struct {
	resource
	saved unsafe.Pointer
}

var errInScope = errors.New("ecs: cannot save or restore a snapshot inside a loop, hook or scope")

// Save records w's state in s, reusing its memory: with no [Cloner] in the world,
// a ring of snapshots allocates nothing once it has grown.
//
// Components and resources are copied as [CheckCloneable] describes. It is an error,
// which leaves s unchanged, if a value cannot be copied or a [Scope] is open.
func (w *World) Save(s *Snapshot) error {
	w.init()
	if len(w.scopes) > 0 {
		return errInScope
	}
	for _, hook := range w.beforeSave {
		hook()
	}
	if err := w.checkSnapshot(); err != nil {
		return err
	}
	if s.world != w {
		*s = Snapshot{}
	}
	s.world, s.alive, s.mapping = w, w.alive, Mapping{identity: true}
	s.records = append(s.records[:0], w.records...)
	s.free = append(s.free[:0], w.free...)
	s.nodes = append(s.nodes[:0], w.tree.nodes...)
	deep := copier{mapping: &s.mapping, buffers: &s.buffers}
	s.tables = slices.Grow(s.tables[:0], len(w.used))[:len(w.used)] // spare ones keep their columns
	for i, t := range w.used {
		s.tables[i].save(t, &deep)
	}
	w.saveSparse(s, &deep)
	s.resources = resize(s.resources, len(w.resources))
	for i, r := range w.resources {
		kept := &s.resources[i]
		if kept.typ != r.typ {
			kept.saved = reflect.New(r.typ).UnsafePointer()
		}
		kept.resource = r
		w.copyResource(&deep, r.typ, kept.saved, r.value)
	}
	w.saveStates(s, &deep)
	return nil
}

// Restore returns w to the state saved in s, down to the order of iteration and
// the entities that it will issue next. So an Entity spawned since is issued
// again, and must not be kept outside the world.
//
// Restore never writes through a slice or map that the game made. It gives each
// field one of its own, which the next Restore overwrites: to keep the contents
// outside the world, or in a shared or transient field, copy them.
//
// Stores, queries, spawners and trackers stay valid, and each resource has the
// address it had when saved. Trackers report what differs, on top of what they had
// yet to report. No hook runs but those of [World.OnRestoreParent], and then
// those of [World.AfterRestore].
//
// It is an error, which leaves w unchanged, if s was not taken of w or a
// [Scope] is open.
func (w *World) Restore(s *Snapshot) error {
	switch {
	case len(w.scopes) > 0:
		return errInScope
	case s.world == nil:
		return errors.New("ecs: cannot restore an empty snapshot; fill it with World.Save")
	case s.world != w:
		return errors.New("ecs: cannot restore a snapshot of another world; use CloneAll to copy between worlds")
	}
	w.noteChanges(s)
	w.alive = s.alive
	w.records = append(w.records[:0], s.records...)
	w.free = append(w.free[:0], s.free...)
	w.tree.nodes = append(w.tree.nodes[:0], s.nodes...)
	w.emptySparse()
	w.emptyTables()
	deep := copier{mapping: &s.mapping, buffers: &w.buffers}
	for i := range s.tables {
		s.tables[i].restore(&deep)
	}
	for i := range s.sparse {
		s.sparse[i].restore(&deep)
	}
	w.reviewSeen()
	clear(w.resourceByType)
	w.resources = resize(w.resources, 0)
	for _, r := range s.resources {
		w.putResource(r.resource)
		w.copyResource(&deep, r.typ, r.value, r.saved)
	}
	w.restoreStates(s, &deep)
	w.reportParents()
	for _, hook := range w.afterRestore {
		hook()
	}
	return nil
}

func (w *World) checkSnapshot() error {
	if len(w.scopes) > 0 {
		return errInScope
	}
	for _, t := range w.used {
		if len(t.tail.entities) == 0 {
			continue
		}
		for _, c := range t.components {
			if _, err := w.planOf(c.typ); err != nil {
				return err
			}
		}
	}
	if err := w.checkSparse(); err != nil {
		return err
	}
	return w.checkResources(w.resources)
}

// emptyTables makes every table unused, so that a replay ranks them as a world
// that never ran ahead would. Their pages stay, so saved places remain true.
func (w *World) emptyTables() {
	for _, t := range w.used {
		for _, p := range t.pages {
			for _, c := range t.pointerful {
				c.dropAll(c.at(p.base), len(p.entities))
			}
			p.entities = p.entities[:0]
		}
		t.tail = w.pages[0]
	}
	w.used = w.used[:0]
	w.restores++
}

func (s *savedTable) save(t *table, deep *copier) {
	if n := t.len(); s.table != t || cap(s.entities) < n {
		*s = savedTable{table: t, entities: make([]Entity, 0, n+n/8)}
		for _, c := range t.components {
			s.columns = append(s.columns, c.allocate(cap(s.entities)))
		}
	}
	for i, c := range t.components {
		c.dropAll(s.columns[i], len(s.entities))
	}
	s.entities = s.entities[:0]
	for _, p := range t.pages {
		if len(p.entities) == 0 {
			break
		}
		for i, c := range t.components {
			c.copyDeep(deep, unsafe.Add(s.columns[i], uintptr(len(s.entities))*c.size), c.at(p.base), p.entities)
		}
		s.entities = append(s.entities, p.entities...)
	}
}

func (s *savedTable) restore(deep *copier) {
	t := s.table
	t.nextPage()
	for done := 0; done < len(s.entities); done += len(t.tail.entities) {
		if t.full() {
			t.nextPage()
		}
		p := t.tail
		n := min(cap(p.entities), len(s.entities)-done)
		p.entities = append(p.entities, s.entities[done:done+n]...)
		for i, c := range t.components {
			c.copyDeep(deep, c.at(p.base), unsafe.Add(s.columns[i], uintptr(done)*c.size), p.entities)
		}
	}
}

// copyDeep copies the entities' values, side by side, of a component whose plan has been made.
func (c *component) copyDeep(deep *copier, dst, src unsafe.Pointer, entities []Entity) {
	c.copyAll(dst, src, len(entities))
	p := c.world.plans[c.typ]
	if deep.idle(p) {
		return
	}
	b := deep.buffers.of(p, c)
	for i, e := range entities {
		deep.deepenInto(p, unsafe.Add(dst, uintptr(i)*c.size), b.partsOf(p, e.Index()))
	}
}

// resize returns s with n elements, keeping those it has and zeroing the rest.
func resize[T any](s []T, n int) []T {
	if n <= len(s) {
		clear(s[n:])
		return s[:n]
	}
	return slices.Grow(s, n-len(s))[:n]
}
