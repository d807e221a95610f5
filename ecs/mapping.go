package ecs

import "iter"

// A Mapping pairs the entities of one clone with their copies.
type Mapping struct {
	originals, copies []Entity
	dense             []uint32            // by slot: 1 + the index in originals
	sparse            map[Entity]uint32   // the same, for a small part of a large world
	within            *World              // set if the copies share the originals' world
	identity          bool                // of a snapshot
	redirect          func(Entity) Entity // with identity, for World.Redirect
}

// Len returns the number of entities that were copied.
func (m *Mapping) Len() int { return len(m.copies) }

// CopyOf returns the copy of an entity, or [None] if it was not cloned.
func (m *Mapping) CopyOf(original Entity) Entity {
	if m.redirect != nil && original != None {
		return m.redirect(original)
	}
	if m.identity {
		return original
	}
	if i := m.position(original); i != 0 {
		return m.copies[i-1]
	}
	return None
}

// Rewrite returns what a reference to e becomes in a copied component: e's copy
// if it has one, e itself if it lives in the copies' world, and otherwise [None].
func (m *Mapping) Rewrite(e Entity) Entity {
	if c := m.CopyOf(e); c != None {
		return c
	}
	if m.within != nil && m.within.Alive(e) {
		return e
	}
	return None
}

// All visits each original and its copy, in the order the copies were spawned.
func (m *Mapping) All() iter.Seq2[Entity, Entity] {
	return func(yield func(original, clone Entity) bool) {
		for i, original := range m.originals {
			if !yield(original, m.copies[i]) {
				return
			}
		}
	}
}

// newMapping indexes originals, which belong to a world of so many slots, and
// drops all but the first mention of each.
func newMapping(originals []Entity, slots int) *Mapping {
	m := &Mapping{originals: originals[:0]}
	if slots <= 16*len(originals) {
		m.dense = make([]uint32, slots)
	} else {
		m.sparse = make(map[Entity]uint32, len(originals))
	}
	for _, e := range originals {
		if m.position(e) != 0 {
			continue
		}
		m.originals = append(m.originals, e)
		if m.dense != nil {
			m.dense[uint32(e)] = uint32(len(m.originals))
		} else {
			m.sparse[e] = uint32(len(m.originals))
		}
	}
	m.copies = make([]Entity, len(m.originals))
	return m
}

// position returns 1 + the index of e among the originals, or 0.
func (m *Mapping) position(e Entity) uint32 {
	if uint(uint32(e)) >= uint(len(m.dense)) {
		return m.sparse[e]
	}
	if i := m.dense[uint32(e)]; i != 0 && m.originals[i-1] == e {
		return i
	}
	return 0
}
