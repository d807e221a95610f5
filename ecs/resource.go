package ecs

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
	"unsafe"
)

type resource struct {
	typ   reflect.Type
	value unsafe.Pointer
}

// SetResource stores the world's one value of type T, and returns its address.
// Setting it again overwrites the value at the same address.
//
// As with a component, T may not be a pointer, and [World.Save] and [World.CloneAll]
// fail on a T that [CheckCloneable] refuses. To keep a service or the like that
// copies should share, put it in a struct, in a field tagged `ecs:"shared"`.
func SetResource[T any](w *World, value T) *T {
	p := (*T)(w.ensureResource(reflect.TypeFor[T]()))
	*p = value
	return p
}

// Resource returns the world's value of type T, or nil if none is set. It costs
// a map look-up; the pointer can be kept until [RemoveResource].
func Resource[T any](w *World) *T {
	return (*T)(w.resourceByType[reflect.TypeFor[T]()])
}

// RemoveResource forgets the world's value of type T, if it has one.
func RemoveResource[T any](w *World) {
	typ := reflect.TypeFor[T]()
	delete(w.resourceByType, typ)
	w.resources = slices.DeleteFunc(w.resources, func(r resource) bool { return r.typ == typ })
}

// Resources visits the type of each resource, with a pointer to it, in the order they were set.
func (w *World) Resources() iter.Seq2[reflect.Type, any] {
	return func(yield func(reflect.Type, any) bool) {
		for _, r := range slices.Clone(w.resources) {
			if !yield(r.typ, reflect.NewAt(r.typ, r.value).Interface()) {
				return
			}
		}
	}
}

// SetResource is [SetResource] for a type known only at run time. It takes a value as [World.Spawn] does.
func (w *World) SetResource(value any) {
	v := componentValue(value)
	reflect.NewAt(v.Type(), w.ensureResource(v.Type())).Elem().Set(v)
}

func (w *World) ensureResource(typ reflect.Type) unsafe.Pointer {
	value := w.resourceByType[typ]
	if value == nil {
		if typ.Kind() == reflect.Pointer {
			panic(fmt.Sprintf("ecs: resource type %v is a pointer; pass the %v itself, or a struct that holds the pointer", typ, typ.Elem()))
		}
		w.init()
		value = reflect.New(typ).UnsafePointer()
		w.putResource(resource{typ, value})
	}
	return value
}

func (w *World) putResource(r resource) {
	w.resourceByType[r.typ], w.resources = r.value, append(w.resources, r)
}

// checkResources makes the plans that copyResource needs.
func (w *World) checkResources(resources []resource) error {
	for _, r := range resources {
		if _, err := w.planOf(r.typ); err != nil {
			return err
		}
	}
	return nil
}

func (w *World) copyResource(deep *copier, typ reflect.Type, dst, src unsafe.Pointer) {
	deep.copyValue(w.plans[typ], dst, src, typ)
}
