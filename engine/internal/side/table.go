// Package side keeps run-time state beside an ECS world instead of in it, so
// that components stay plain data which can be copied, compared and saved.
package side

import "github.com/ingot3d/ingot/ecs"

const pageSize = 1024

// Table holds one T for each entity slot. It ignores generations: its owner
// clears a slot when the entity goes. The zero Table is empty.
type Table[T any] struct {
	pages []*[pageSize]T
}

// Get returns e's value, which is zero if it was never set.
func (t *Table[T]) Get(e ecs.Entity) (value T) {
	i := uint(e.Index())
	if page := i / pageSize; page < uint(len(t.pages)) && t.pages[page] != nil {
		return t.pages[page][i%pageSize]
	}
	return value
}

// At returns the address of e's value, which never changes.
func (t *Table[T]) At(e ecs.Entity) *T {
	i := e.Index()
	for len(t.pages) <= i/pageSize {
		t.pages = append(t.pages, nil)
	}
	page := &t.pages[i/pageSize]
	if *page == nil {
		*page = new([pageSize]T)
	}
	return &(*page)[i%pageSize]
}

// Clear zeroes every value, and keeps the memory.
func (t *Table[T]) Clear() {
	for _, page := range t.pages {
		if page != nil {
			clear(page[:])
		}
	}
}

// Gather is Get for each of many entities. Values must be as long.
func (t *Table[T]) Gather(values []T, entities []ecs.Entity) {
	pages := t.pages
	values = values[:len(entities)]
	for n, e := range entities {
		var value T
		if i := uint(e.Index()); i/pageSize < uint(len(pages)) && pages[i/pageSize] != nil {
			value = pages[i/pageSize][i%pageSize]
		}
		values[n] = value
	}
}
