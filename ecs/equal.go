package ecs

import (
	"reflect"
	"slices"
	"unsafe"
)

func sameBytes(a, b unsafe.Pointer, size uintptr) bool {
	return unsafe.String((*byte)(a), size) == unsafe.String((*byte)(b), size)
}

// sameValues reports whether n values that lie side by side are surely those that
// a snapshot holds. It compares bits, and looks into the slices and maps that a
// snapshot copies. It may say no for equal values, as for a Cloner's own pointers.
func (p *plan) sameValues(a, b unsafe.Pointer, size uintptr, n int) bool {
	if sameBytes(a, b, size*uintptr(n)) {
		return true
	}
	if !slices.ContainsFunc(p.steps, step.holdsCopies) {
		return false
	}
	for i := range uintptr(n) {
		if !p.sameParts(unsafe.Add(a, i*size), unsafe.Add(b, i*size), size) {
			return false
		}
	}
	return true
}

func (s step) holdsCopies() bool {
	return s.kind == stepSlice || s.kind == stepMap || s.kind == stepArray
}

func (p *plan) sameParts(a, b unsafe.Pointer, size uintptr) bool {
	var done uintptr
	sameUpTo := func(end uintptr) bool {
		return done == end || sameBytes(unsafe.Add(a, done), unsafe.Add(b, done), end-done)
	}
	for i := range p.steps {
		if s := &p.steps[i]; s.holdsCopies() {
			if !sameUpTo(s.offset) || !s.sameElements(unsafe.Add(a, s.offset), unsafe.Add(b, s.offset)) {
				return false
			}
			done = s.offset + s.typ.Size()
		}
	}
	return sameUpTo(size)
}

func (s *step) sameElements(a, b unsafe.Pointer) bool {
	size := s.typ.Elem().Size()
	if s.kind == stepArray {
		return s.elem.sameValues(a, b, size, s.typ.Len())
	}
	x, y := reflect.NewAt(s.typ, a).Elem(), reflect.NewAt(s.typ, b).Elem()
	if x.IsNil() != y.IsNil() || x.Len() != y.Len() {
		return false
	}
	if s.kind == stepSlice || x.Len() == 0 {
		return s.elem.sameValues(x.UnsafePointer(), y.UnsafePointer(), size, x.Len())
	}
	ours, theirs := reflect.New(s.typ.Elem()), reflect.New(s.typ.Elem())
	for entries := x.MapRange(); entries.Next(); {
		other := y.MapIndex(entries.Key())
		if !other.IsValid() {
			return false
		}
		ours.Elem().SetIterValue(entries)
		theirs.Elem().Set(other)
		if !s.elem.sameValues(ours.UnsafePointer(), theirs.UnsafePointer(), size, 1) {
			return false
		}
	}
	return true
}
