package ecs

import (
	"fmt"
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
	without         bool
	includeDisabled bool
}

// With keeps the entities that have a T.
func With[T any]() Filter { return Filter{typ: reflect.TypeFor[T]()} }

// Without keeps the entities that have no T.
func Without[T any]() Filter { return Filter{typ: reflect.TypeFor[T](), without: true} }

// A matcher decides which tables a query or a journal covers.
type matcher struct {
	with, without []*component
	disabled      bool // it covers disabled entities too
}

func newMatcher(w *World, terms []term, filters []Filter) matcher {
	var m matcher
	for _, t := range terms {
		m.disabled = m.disabled || t.component.typ == reflect.TypeFor[Disabled]()
		if !t.optional {
			m.with = append(m.with, t.component)
		}
	}
	for _, f := range filters {
		m.disabled = m.disabled || f.includeDisabled || f.typ == reflect.TypeFor[Disabled]()
		switch {
		case f.typ == nil:
		case f.without:
			m.without = append(m.without, w.componentOf(f.typ))
		default:
			m.with = append(m.with, w.componentOf(f.typ))
		}
	}
	for _, c := range m.without {
		if slices.Contains(m.with, c) {
			panic(fmt.Sprintf("ecs: component %v is both required and excluded, so nothing can match", c.typ))
		}
	}
	return m
}

func (m *matcher) matches(t *table) bool {
	for _, c := range m.with {
		if !t.has(c) {
			return false
		}
	}
	return (m.disabled || !t.disabled) && !slices.ContainsFunc(m.without, t.has)
}
