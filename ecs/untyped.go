package ecs

import (
	"iter"
	"reflect"
)

// Components visits the type of each of e's components, with a pointer to it as
// from [World.Read], in the order of [World.ComponentTypes]. The loop is a [Scope].
func (w *World) Components(e Entity) iter.Seq2[reflect.Type, any] {
	return func(yield func(reflect.Type, any) bool) {
		at := w.placeOf(e)
		if at == 0 {
			return
		}
		defer w.Begin().End()
		for c := range w.componentsAt(at) {
			if !yield(c.typ, reflect.NewAt(c.typ, c.at(at)).Interface()) {
				return
			}
		}
	}
}

// Read is [Store.Read] for a type known only at run time. It returns a pointer to
// e's component of that type, or nil.
func (w *World) Read(e Entity, typ reflect.Type) any {
	c, at := w.components[typ], w.placeOf(e)
	if c == nil || !c.has(at) {
		return nil
	}
	return reflect.NewAt(typ, c.at(at)).Interface()
}

// Write is like [World.Read], and marks the component as changed.
func (w *World) Write(e Entity, typ reflect.Type) any {
	value := w.Read(e, typ)
	if c := w.components[typ]; value != nil && c.written != nil {
		c.written.mark(w.placeOf(e))
	}
	return value
}

// Remove is [Store.Remove] for a type known only at run time.
func (w *World) Remove(e Entity, typ reflect.Type) bool {
	if c := w.components[typ]; c != nil {
		return c.remove(e)
	}
	return false
}
