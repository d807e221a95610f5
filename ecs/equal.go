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
	return s.sameEntries(x, y)
}

// A mapIndex holds a map's elements by pointer, since reflection allocates to look up any other kind.
type mapIndex struct {
	mapEntry
	byKey reflect.Value
	elems reflect.Value // a slice, which byKey points into
}

// sameEntries compares two maps of one length.
func (s *step) sameEntries(x, y reflect.Value) bool {
	index := s.takeIndex(y.Len())
	defer func() { s.indexes = append(s.indexes, index) }()
	for i, entries := 0, y.MapRange(); entries.Next(); i++ {
		index.key.SetIterKey(entries)
		index.elems.Index(i).SetIterValue(entries)
		index.byKey.SetMapIndex(index.key, index.elems.Index(i).Addr())
	}
	for entries := x.MapRange(); entries.Next(); {
		index.key.SetIterKey(entries)
		index.elem.SetIterValue(entries)
		other := index.byKey.MapIndex(index.key)
		if !other.IsValid() || !s.elem.sameValues(addressOf(index.elem), other.UnsafePointer(), s.elem.size, 1) {
			return false
		}
	}
	return true
}

// takeIndex returns an empty index with room for n elements.
func (s *step) takeIndex(n int) mapIndex {
	var index mapIndex
	if last := len(s.indexes) - 1; last >= 0 {
		index, s.indexes = s.indexes[last], s.indexes[:last]
		index.byKey.Clear()
	} else {
		index.mapEntry = newMapEntry(s.typ)
		index.byKey = reflect.MakeMap(reflect.MapOf(s.typ.Key(), reflect.PointerTo(s.typ.Elem())))
	}
	if !index.elems.IsValid() || index.elems.Len() < n {
		index.elems = reflect.MakeSlice(reflect.SliceOf(s.typ.Elem()), 2*n, 2*n)
	}
	return index
}
