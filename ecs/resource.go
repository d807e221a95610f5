package ecs

import (
	"reflect"
	"unsafe"
)

// SetResource stores the world's one value of type T, and returns its address.
// Setting it again overwrites the value at the same address.
func SetResource[T any](w *World, value T) *T {
	p := Resource[T](w)
	if p == nil {
		p = new(T)
		w.resources[reflect.TypeFor[T]()] = unsafe.Pointer(p)
	}
	*p = value
	return p
}

// Resource returns the world's value of type T, or nil if none is set. It costs
// a map look-up; the pointer can be kept until [RemoveResource].
func Resource[T any](w *World) *T {
	return (*T)(w.resources[reflect.TypeFor[T]()])
}

// RemoveResource forgets the world's value of type T, if it has one.
func RemoveResource[T any](w *World) {
	delete(w.resources, reflect.TypeFor[T]())
}
