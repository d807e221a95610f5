package ecs

import (
	"reflect"
	"unsafe"
)

// A Store reaches the components of type T in one world, by entity.
//
// A pointer or slice it returns is valid until the next Add, Remove or Destroy
// in that world takes effect, which inside a [Scope] is not before the end.
type Store[T any] struct {
	_ [0]*T // forbids converting between stores of different types
	c component
}

// StoreOf returns w's store for T, the same one on every call. It costs a map
// look-up, so keep the result. T may be any type but a pointer, or one that is
// more likely a slip in a call of [World.Spawn]: a bare [Entity] or a []any. To store
// one of those, put it in a struct.
func StoreOf[T any](w *World) *Store[T] {
	// A component can be met through reflection first, so it is allocated
	// untyped. A Store has the same layout.
	return (*Store[T])(unsafe.Pointer(w.componentOf(reflect.TypeFor[T]())))
}

// Has reports whether e is alive and has a T.
func (s *Store[T]) Has(e Entity) bool {
	return s.c.column(s.c.placeOf(e).page()) != nil
}

// Read returns e's T, or nil if it has none or is not alive. No [Tracker] learns
// of a write through the pointer.
func (s *Store[T]) Read(e Entity) *T {
	// Written out in full to stay within the compiler's budget for inlining.
	if records := *s.c.records; uint(uint32(e)) < uint(len(records)) {
		r := records[uint32(e)]
		if id := uint(r.place >> pageShift); r.generation == uint32(e>>32) && id < uint(len(s.c.columns)) && s.c.columns[id] != nil {
			return (*T)(unsafe.Add(s.c.columns[id], uintptr(r.place%maxPageRows)*unsafe.Sizeof(*new(T))))
		}
	}
	return nil
}

// Write is like [Store.Read], and marks the component as changed.
func (s *Store[T]) Write(e Entity) *T {
	at := s.c.placeOf(e)
	column := s.c.column(at.page())
	if column == nil {
		return nil
	}
	if j := s.c.written; j != nil {
		j.mark(at)
	}
	return (*T)(unsafe.Add(column, uintptr(at.row())*unsafe.Sizeof(*new(T))))
}

// ReadChunk returns the T of each entity in a chunk, or nil if they have none.
// It gives a loop over chunks the components that its query does not name.
//
// It panics if T is [Sparse] and only some of the entities have one. That cannot happen
// if the query or tracker requires or excludes T, or fetches it as optional.
func (s *Store[T]) ReadChunk(c Chunk) []T {
	if c.page == nil {
		return nil
	}
	if c.page.table.world != s.c.world {
		panic("ecs: the chunk and the store belong to different worlds")
	}
	column := s.c.column(c.page.base.page())
	if column == nil || s.c.sparse != nil && !s.c.fills(c) {
		return nil
	}
	return unsafe.Slice((*T)(column), c.end)[c.start:]
}

// WriteChunk is like [Store.ReadChunk], and marks the components as changed.
func (s *Store[T]) WriteChunk(c Chunk) []T {
	values := s.ReadChunk(c)
	if values != nil {
		s.c.markRows(c.page, c.start, c.end)
	}
	return values
}

// Add gives e a T, and reports whether e was alive. A T that it already has is
// replaced, which runs the remove hooks on the old value and the add hooks on the
// new. Inside a [Scope] it takes effect at the end.
func (s *Store[T]) Add(e Entity, value T) bool {
	c, w := &s.c, s.c.world
	at := w.placeOf(e)
	switch {
	case at == 0:
		return false
	case c.sparse != nil && len(w.scopes)|len(c.onAdd) == 0 && c.sparse.tryAdd(e, at):
		*(*T)(c.at(at)) = value
	case len(w.scopes) > 0 || len(c.onAdd) > 0 || c.has(at):
		*(*T)(w.queueAdd(e, c)) = value
		if len(w.scopes) == 0 {
			w.flush()
		}
	default:
		*(*T)(c.at(w.toggle(at, c))) = value
	}
	return true
}

// Remove takes away e's T, and reports whether there was one to take.
//
// Inside a [Scope] it takes effect at the end, and the answer allows for the
// changes that wait ahead of it: true after an Add, and false after another Remove
// or a Destroy of e or of one of its ancestors.
func (s *Store[T]) Remove(e Entity) bool { return s.c.remove(e) }

func (c *component) remove(e Entity) bool {
	w := c.world
	at := w.placeOf(e)
	switch {
	case at == 0:
		return false
	case len(w.scopes) > 0:
		return w.queueRemove(e, c, c.has(at))
	case !c.has(at):
		return false
	case len(c.onRemove) > 0:
		w.submit(opRemove, e, c)
	case c.sparse != nil && len(c.sparse.watchers) == 0:
		c.sparse.present[at.page()].remove(at.row())
		c.sparse.records[uint32(e)] = record{}
		c.drop(c.at(at))
	default:
		w.toggle(at, c)
	}
	return true
}
