package ecs

import (
	"fmt"
	"reflect"
	"slices"
	"unsafe"
)

// A component is one world's knowledge of one component type.
type component struct {
	world   *World
	columns []unsafe.Pointer // by page id; nil, or past the end, where the page has none
	records *[]record        // the world's, or those of sparse
	sparse  *sparseSet       // nil unless the type embeds Sparse
	id      int
	layout

	hooks

	written *journal   // writes not yet passed on to readers; nil while there are none
	readers []*journal // one for each open Tracker

	staged               unsafe.Pointer // values of queued adds
	stagedLen, stagedCap int
}

// ComponentTypes returns every type that w has met, in a spawn, an add, a store
// or a query, whether or not an entity has one now. The list only ever grows at
// its end, and must not be modified.
func (w *World) ComponentTypes() []reflect.Type { return slices.Clip(w.types) }

func (w *World) componentOf(typ reflect.Type) *component {
	if c := w.components[typ]; c != nil {
		return c
	}
	checkComponentType(typ)
	w.init()
	c := &component{world: w, records: &w.records, id: len(w.components), layout: layoutOf(typ)}
	if isSparse(typ) {
		c.sparse, w.sparse = &sparseSet{}, append(w.sparse, c)
		c.records = &c.sparse.records
	}
	w.components[typ], w.types = c, append(w.types, typ)
	return c
}

// checkComponentType panics on a pointer, and on the types that reach Spawn and Add
// only by a slip.
func checkComponentType(typ reflect.Type) {
	switch {
	case typ.Kind() == reflect.Pointer:
		panic(fmt.Sprintf("ecs: component type %v is a pointer; use %v, or a struct that holds the pointer", typ, typ.Elem()))
	case typ == reflect.TypeFor[[]any]():
		panic(`ecs: a []any is given as one component; write "..." after the slice`)
	case typ == reflect.TypeFor[Entity]():
		panic("ecs: an Entity is given as a component; use SetParent for a parent, Add to add to it, or a struct that holds it")
	case reflect.PointerTo(typ) == reflect.TypeOf(typ):
		panic("ecs: a reflect.Type is given as a component; pass a value of that type, such as reflect.New(typ).Interface()")
	}
}

// column returns the address of c's first value in a page, or nil.
func (c *component) column(pageID uint32) unsafe.Pointer {
	if uint(pageID) < uint(len(c.columns)) {
		return c.columns[pageID]
	}
	return nil
}

// placeOf returns a place whose page has a column of c exactly if e has a c.
func (c *component) placeOf(e Entity) place {
	if records := *c.records; uint(uint32(e)) < uint(len(records)) && records[uint32(e)].generation == uint32(e>>32) {
		return records[uint32(e)].place
	}
	return 0
}

func byID(a, b *component) int { return a.id - b.id }

// at returns the address of c's value at a place that is known to have one.
func (c *component) at(p place) unsafe.Pointer {
	return unsafe.Add(c.columns[p.page()], uintptr(p.row())*c.size)
}

// stage returns room for the value of a queued add. A full buffer is replaced
// and not copied, as the queue points into it.
func (c *component) stage() unsafe.Pointer {
	if c.stagedLen == c.stagedCap {
		c.stagedLen, c.stagedCap = 0, max(2*c.stagedCap, 4)
		c.staged = c.allocate(c.stagedCap)
	}
	c.stagedLen++
	return unsafe.Add(c.staged, uintptr(c.stagedLen-1)*c.size)
}

// setAt stores v at s[i], lengthening s with zeros if need be.
func setAt[T any](s []T, i int, v T) []T {
	if i >= len(s) {
		s = append(s, make([]T, i+1-len(s))...)
	}
	s[i] = v
	return s
}
