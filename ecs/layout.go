package ecs

import (
	"reflect"
	"unsafe"
)

// A layout says how to allocate, copy and drop values of a type that is known
// only at run time, without hiding any pointer from the garbage collector.
type layout struct {
	size     uintptr
	pointers []uintptr // offsets of the words that hold pointers
	typ      reflect.Type
}

func layoutOf(typ reflect.Type) layout {
	return layout{size: typ.Size(), pointers: appendPointers(nil, typ, 0), typ: typ}
}

func appendPointers(offsets []uintptr, typ reflect.Type, at uintptr) []uintptr {
	switch typ.Kind() {
	case reflect.Pointer, reflect.UnsafePointer, reflect.Map, reflect.Chan, reflect.Func, reflect.String, reflect.Slice:
		return append(offsets, at)
	case reflect.Interface:
		return append(offsets, at, at+unsafe.Sizeof(at))
	case reflect.Struct:
		for field := range typ.Fields() {
			offsets = appendPointers(offsets, field.Type, at+field.Offset)
		}
	case reflect.Array:
		each := appendPointers(nil, typ.Elem(), 0)
		for i := 0; len(each) > 0 && i < typ.Len(); i++ {
			for _, offset := range each {
				offsets = append(offsets, at+uintptr(i)*typ.Elem().Size()+offset)
			}
		}
	default:
	}
	return offsets
}

// allocate returns typed memory for n values. It is never nil, even for size 0.
func (l *layout) allocate(n int) unsafe.Pointer {
	return reflect.MakeSlice(reflect.SliceOf(l.typ), n, n).UnsafePointer()
}

func (l *layout) set(dst unsafe.Pointer, v reflect.Value) {
	reflect.NewAt(l.typ, dst).Elem().Set(v)
}

// copy copies one value. The pointers go first, as pointers, so that the
// collector's write barrier sees them; the bytes then rewrite them unchanged.
func (l *layout) copy(dst, src unsafe.Pointer) {
	for _, offset := range l.pointers {
		*(*unsafe.Pointer)(unsafe.Add(dst, offset)) = *(*unsafe.Pointer)(unsafe.Add(src, offset))
	}
	copy(unsafe.Slice((*byte)(dst), l.size), unsafe.Slice((*byte)(src), l.size))
}

// drop lets go of what a value points to. Its other bytes stay: a row is always
// written in full before it is read again.
func (l *layout) drop(value unsafe.Pointer) {
	for _, offset := range l.pointers {
		*(*unsafe.Pointer)(unsafe.Add(value, offset)) = nil
	}
}

// copyAll copies n values that lie side by side.
func (l *layout) copyAll(dst, src unsafe.Pointer, n int) {
	size := uintptr(n) * l.size
	if len(l.pointers) == 0 {
		copy(unsafe.Slice((*byte)(dst), size), unsafe.Slice((*byte)(src), size))
		return
	}
	for at := uintptr(0); at < size; at += l.size {
		l.copy(unsafe.Add(dst, at), unsafe.Add(src, at))
	}
}

// dropAll drops n values that lie side by side.
func (l *layout) dropAll(first unsafe.Pointer, n int) {
	for i := 0; i < n && len(l.pointers) > 0; i++ {
		l.drop(unsafe.Add(first, uintptr(i)*l.size))
	}
}

// zeroDropped zeroes n values whose pointers are nil already, as those of unused
// rows are, so that the collector need not be told.
func (l *layout) zeroDropped(first unsafe.Pointer, n int) {
	clear(unsafe.Slice((*byte)(first), uintptr(n)*l.size))
}
