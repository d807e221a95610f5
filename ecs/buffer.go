package ecs

import (
	"reflect"
	"unsafe"
)

// A buffer is the memory that the last copy made for one slice or map of one
// value, kept for the next copy to the same place. Buffers nest as the value does.
//
// The destination's own slice is never reused: the game may have pointed it at a
// table, or at another component's memory. One arena for all values would be
// smaller, but a slice that the game kept across a restore would then show some
// other entity's data, where with buffers it shows its own field's.
type buffer struct {
	data  unsafe.Pointer
	cap   int
	parts []buffer
}

// A bufferSet holds the buffers of one destination: a world or a snapshot.
type bufferSet map[bufferKey]*buffer

// A bufferKey names a component type, a resource type or kept state.
type bufferKey struct {
	plan  *plan
	owner any
}

// of returns the buffer whose parts are those of all an owner's values.
func (s *bufferSet) of(p *plan, owner any) *buffer {
	if p.buffers == 0 {
		return nil
	}
	key := bufferKey{p, owner}
	b := (*s)[key]
	if b == nil {
		if *s == nil {
			*s = bufferSet{}
		}
		b = &buffer{}
		(*s)[key] = b
	}
	return b
}

// partsOf returns the buffers of the i'th value. A nil buffer has none.
func (b *buffer) partsOf(p *plan, i int) []buffer {
	if b == nil || p.buffers == 0 {
		return nil
	}
	end := (i + 1) * p.buffers
	if end > len(b.parts) {
		b.parts = setAt(b.parts, end-1, buffer{})
	}
	return b.parts[end-p.buffers : end]
}

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// spareBytes is how much unused capacity even an empty slice keeps in a copy, so
// that a queue which is refilled every step does not allocate after each restore.
const spareBytes = 512

// slice returns room for a copy of src, zeroed past its length.
func (b *buffer) slice(elem *layout, src sliceHeader) sliceHeader {
	if b == nil {
		return sliceHeader{elem.allocate(src.len), src.len, src.len}
	}
	n := min(src.cap, 2*src.len+spareBytes/int(max(elem.size, 1)))
	if b.data == nil || b.cap < n {
		b.cap = max(n, 2*b.cap)
		b.data = elem.allocate(b.cap)
	} else if n > src.len {
		spare := unsafe.Add(b.data, uintptr(src.len)*elem.size)
		elem.dropAll(spare, n-src.len)
		elem.zeroDropped(spare, n-src.len)
	}
	return sliceHeader{b.data, src.len, n}
}

// A mapBuffer is what the data of a map's buffer points to.
type mapBuffer struct {
	mapEntry
	entries reflect.Value
	byKey   reflect.Value // a *buffer for each key whose element has needed one
}

// emptyMap returns an empty map with room for n entries.
func (b *buffer) emptyMap(typ reflect.Type, n int) *mapBuffer {
	if b == nil || b.data == nil {
		m := &mapBuffer{entries: reflect.MakeMapWithSize(typ, n), mapEntry: newMapEntry(typ)}
		if b != nil {
			b.data = unsafe.Pointer(m)
		}
		return m
	}
	m := (*mapBuffer)(b.data)
	m.entries.Clear()
	if m.byKey.IsValid() && m.byKey.Len() > 4*n+64 { // mostly keys that are gone
		m.byKey.Clear()
	}
	return m
}

// elemBuffer returns the buffer for the element under m.key.
func (m *mapBuffer) elemBuffer() *buffer {
	if !m.byKey.IsValid() {
		m.byKey = reflect.MakeMap(reflect.MapOf(m.key.Type(), reflect.TypeFor[*buffer]()))
	}
	if b := m.byKey.MapIndex(m.key); b.IsValid() {
		return (*buffer)(b.UnsafePointer())
	}
	b := &buffer{}
	m.byKey.SetMapIndex(m.key, reflect.ValueOf(b))
	return b
}
