package ecs

import (
	"reflect"
	"slices"
)

// An Access names a component of a query and says what the loop does with it.
// Make one with [Read] or [Write].
type Access[T any] struct {
	write, optional bool
}

// Read declares that a query only reads T. No [Tracker] learns of a write made
// in spite of that.
func Read[T any]() Access[T] { return Access[T]{} }

// Write declares that a query writes T. A loop marks every T as changed, a chunk
// at a time as it gets there. To change a few among many, declare [Read] and call
// [Store.Write] on those few.
func Write[T any]() Access[T] { return Access[T]{write: true} }

// Optional lets the query visit entities that have no T as well. Their row has a
// nil pointer for it, and their chunk a nil slice.
func (a Access[T]) Optional() Access[T] {
	a.optional = true
	return a
}

// A term is an Access without its type.
type term struct {
	component       *component
	write, optional bool
}

func (a Access[T]) term(w *World) term { return term{&StoreOf[T](w).c, a.write, a.optional} }

// A Filter narrows a query or a tracker by a component that it does not fetch.
// The zero Filter lets everything through.
type Filter struct {
	typ             reflect.Type
	anyOf           *[]Filter // a pointer, so that filters can be compared
	without         bool
	includeDisabled bool
}

// With keeps the entities that have a T.
func With[T any]() Filter { return Filter{typ: reflect.TypeFor[T]()} }

// Without keeps the entities that have no T.
func Without[T any]() Filter { return Filter{typ: reflect.TypeFor[T](), without: true} }

// WithType is [With] for a type known only at run time.
func WithType(typ reflect.Type) Filter { return Filter{typ: mustBeType(typ)} }

// WithoutType is [Without] for a type known only at run time.
func WithoutType(typ reflect.Type) Filter { return Filter{typ: mustBeType(typ), without: true} }

// Or keeps the entities that pass any of the filters, and so none if there are no
// filters. It panics on [IncludeDisabled], which belongs to the whole query.
func Or(filters ...Filter) Filter {
	if slices.Contains(filters, IncludeDisabled()) {
		panic("ecs: IncludeDisabled is given to Or; give it to the query or tracker itself")
	}
	return Filter{anyOf: new(slices.Clone(filters))}
}

func mustBeType(typ reflect.Type) reflect.Type {
	if typ == nil {
		panic("ecs: a component's reflect.Type is nil")
	}
	return typ
}
