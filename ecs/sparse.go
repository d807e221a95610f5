package ecs

import (
	"fmt"
	"iter"
	"reflect"
	"slices"
)

// Sparse is embedded in a component that is often added and removed:
//
//	type Stunned struct {
//		ecs.Sparse
//		Seconds float32
//	}
//
// Such a component is no part of its entity's archetype, so adding or removing it
// moves no row and leaves the order of iteration as it is. It is used like any other.
// A loop that names it gets shorter chunks: the runs of neighbours that match.
//
// Once an entity has had one, its page keeps room for one in each of its rows, up to 4,096.
type Sparse struct{}

func (Sparse) sparse() {}

func isSparse(typ reflect.Type) bool { return typ.Implements(reflect.TypeFor[interface{ sparse() }]()) }

// A sparseSet says which entities have a sparse component. The values lie in
// columns of the entities' own pages, as others do, with gaps.
//
// Packing them in an array of their own would save memory, but a loop could not
// have them as slices beside other components, and their order would be state.
type sparseSet struct {
	records  []record   // by slot: the world's record if the entity has one, else zero
	present  []*rowSet  // by page id, where the page has a column
	watchers []*journal // those whose matcher names the component
}

// has reports whether the entity at a place has a c.
func (c *component) has(at place) bool {
	return c.column(at.page()) != nil && (c.sparse == nil || c.sparse.present[at.page()].has(at.row()))
}

// presence returns a bit for each row of a block that has a c, or would if it were in use.
func (c *component) presence(pageID uint32, block uint) uint64 {
	switch {
	case c.column(pageID) == nil:
		return 0
	case c.sparse == nil:
		return allBits
	}
	return c.sparse.present[pageID].blocks[block%pageBlocks]
}

// fills reports whether every row of a chunk has a sparse c, and panics if only some do.
func (c *component) fills(chunk Chunk) bool {
	start, end := c.sparse.present[chunk.page.base.page()].run(chunk.start)
	if start < chunk.end && (start > chunk.start || end < chunk.end) {
		panic(fmt.Sprintf("ecs: only some entities of the chunk have the sparse component %v; name it in the query, or read it by entity", c.typ))
	}
	return start < chunk.end
}

// toggleSparse takes c from e, which is at a place, or gives it one for the caller to write.
func (c *component) toggleSparse(e Entity, at place) {
	s := c.sparse
	for _, j := range s.watchers {
		j.saw = j.sees(at)
	}
	if c.has(at) {
		c.detach(at)
		s.records[uint32(e)] = record{}
	} else {
		c.attach(e, at)
	}
	for _, j := range s.watchers {
		switch sees := j.sees(at); {
		case sees && !j.saw:
			j.enter(at)
		case j.saw && !sees:
			j.setOf(at).remove(at.row())
			j.leave(e)
		}
	}
}

// tryAdd is toggleSparse for the usual add, which needs no memory and tells no journal.
// It reports false, having done nothing, for any other.
func (s *sparseSet) tryAdd(e Entity, at place) bool {
	slot, id := uint(uint32(e)), uint(at.page())
	if len(s.watchers) > 0 || slot >= uint(len(s.records)) || s.records[slot].place != 0 || id >= uint(len(s.present)) || s.present[id] == nil {
		return false
	}
	s.present[id].add(at.row())
	s.records[slot] = record{uint32(e >> 32), at}
	return true
}

// attach records that e has a sparse c at a place. The caller writes the value.
func (c *component) attach(e Entity, at place) {
	s := c.sparse
	if c.column(at.page()) == nil {
		c.addColumn(c.world.pages[at.page()])
	}
	if e.Index() >= len(s.records) {
		s.records = setAt(s.records, cap(c.world.records)-1, record{})
	}
	s.present[at.page()].add(at.row())
	s.records[uint32(e)] = record{uint32(e >> 32), at}
}

// detach empties a place of its sparse c. The caller sees to the record.
func (c *component) detach(at place) {
	c.sparse.present[at.page()].remove(at.row())
	c.drop(c.at(at))
}

func (c *component) addColumn(p *page) {
	id := int(p.base.page())
	c.columns = setAt(c.columns, id, c.allocate(cap(p.entities)))
	c.sparse.present = setAt(c.sparse.present, id, &rowSet{page: p})
	if !slices.Contains(p.table.sparse, c) {
		p.table.adopt(c)
	}
}

// adopt readies t for rows that have a sparse c.
func (t *table) adopt(c *component) {
	t.sparse = slices.SortedFunc(slices.Values(append(slices.Clip(t.sparse), c)), byID)
	if t.adult != nil {
		return
	}
	t.hooks = hooks{}
	for _, k := range t.world.hooks {
		t.offer(k)
	}
	for _, j := range c.sparse.watchers {
		if j.component == c {
			j.follow(t)
		}
	}
}

// spawnSparse is spawn for a blueprint. Journals meet the entity once it has all its components.
func (w *World) spawnSparse(blueprint *table) (e Entity, at place) {
	t := blueprint.home
	if t.full() {
		t.nextPage()
	}
	e = w.issue()
	at = t.tail.push(e)
	w.records[uint32(e)] = record{uint32(e >> 32), at}
	for _, c := range blueprint.sparse {
		c.attach(e, at)
	}
	t.enterRows(t.tail, at.row(), at.row()+1)
	return e, at
}

// copySparse gives the row that e is moving to the sparse components of its row in t.
func (t *table) copySparse(e Entity, to, from place) {
	for _, c := range t.sparse {
		if c.has(from) {
			c.attach(e, to)
			c.copy(c.at(to), c.at(from))
		}
	}
}

// vacateSparse is the part of [World.vacate] for sparse components.
func (t *table) vacateSparse(gone Entity, hole, last, to place) {
	for _, c := range t.sparse {
		if c.has(hole) {
			c.detach(hole)
			if to == 0 {
				c.sparse.records[uint32(gone)] = record{}
			}
		}
		if c.has(last) {
			c.attach(t.tail.entities[last.row()], hole)
			c.copy(c.at(hole), c.at(last))
			c.detach(last)
		}
	}
}

// componentsAt visits the components of the entity at a place, by id.
func (w *World) componentsAt(at place) iter.Seq[*component] {
	return func(yield func(*component) bool) {
		t := w.pages[at.page()].table
		for dense, sparse := t.components, t.sparse; len(dense)+len(sparse) > 0; {
			var c *component
			if len(sparse) == 0 || len(dense) > 0 && dense[0].id < sparse[0].id {
				c, dense = dense[0], dense[1:]
			} else {
				c, sparse = sparse[0], sparse[1:]
			}
			if c.has(at) && !yield(c) {
				return
			}
		}
	}
}

// archetypeAt returns the table, or the blueprint, of all the components at a place.
func (w *World) archetypeAt(at place) *table {
	t := w.pages[at.page()].table
	for _, c := range t.sparse {
		if c.has(at) {
			t = t.toggle(c)
		}
	}
	return t
}

// runs visits the runs of rows that have a sparse c, in the order that queries do.
func (c *component) runs() iter.Seq[Chunk] {
	return func(yield func(Chunk) bool) {
		for _, t := range c.world.used {
			for _, p := range t.pages {
				if c.column(p.base.page()) == nil {
					continue
				}
				rows := c.sparse.present[p.base.page()]
				for start, end := rows.run(0); start < end; start, end = rows.run(end) {
					if !yield(Chunk{p, start, end}) {
						return
					}
				}
			}
		}
	}
}
