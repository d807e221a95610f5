package ecs

import (
	"cmp"
	"slices"
)

// A removalList holds the entities that have left a journal. Repeats are dropped
// only when it is read or full, so that a removal costs one append.
type removalList struct {
	entities []Entity
}

func (r *removalList) add(e Entity) {
	if len(r.entities) == cap(r.entities) {
		r.tidy()
		r.entities = slices.Grow(r.entities, len(r.entities))
	}
	r.entities = append(r.entities, e)
}

// tidy drops repeats, and puts the lowest entity last.
func (r *removalList) tidy() {
	slices.SortFunc(r.entities, func(a, b Entity) int { return cmp.Compare(b, a) })
	r.entities = slices.Compact(r.entities)
}

// pop takes the last entity, or returns None.
func (r *removalList) pop() Entity {
	n := len(r.entities) - 1
	if n < 0 {
		return None
	}
	e := r.entities[n]
	r.entities = r.entities[:n]
	return e
}
