package ecs

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
)

const (
	pageShift   = 12
	maxPageRows = 1 << pageShift
	minPageRows = 32
	maxPages    = 1 << (32 - pageShift)
)

// A table stores the entities of one archetype: those with the same set of
// components. Its rows are packed into pages, all full but the tail.
//
// One growing slice for each column would copy every value at each doubling and
// leave up to half of it unused. Pages never move, waste at most one page, and
// let a row's address fit in 32 bits.
type table struct {
	tail     *page      // the last page in use; page 0 of the world before the first row
	journals []*journal // those that follow this table
	edges    []*table   // by component id: the table with that one added or removed

	// Rows may have these too. A page gets its column of one when a row first does.
	sparse []*component // by id

	// The components that take space, by whether they hold pointers.
	plain, pointerful []*component

	hooks // empty in a nursery

	world      *World
	components []*component // by id
	pages      []*page      // kept when they empty
	rank       int          // index in World.used
	disabled   bool         // it has the component Disabled

	// A nursery holds what was spawned into a table during a scope. It has the
	// same columns, so stores work on it, but no query, journal or hook sees it.
	nursery *table
	adult   *table // in a nursery, its table

	// A blueprint is an archetype that names sparse components. It has no rows: what is
	// spawned from it goes to the table of the others.
	home *table // in a blueprint, that table
}

// A page is a run of rows, with one array for each component. The arrays are
// found through component.columns.
type page struct {
	entities []Entity
	table    *table
	base     place    // of row 0
	number   int      // index in table.pages
	later    []func() // from Chunk.Later, during a parallel loop
}

// tableOf returns the table for components, which are sorted by id.
func (w *World) tableOf(components []*component) *table {
	var signature []byte
	for _, c := range components {
		signature = binary.AppendUvarint(signature, uint64(c.id))
	}
	t := w.tables[string(signature)]
	if t == nil {
		t = &table{world: w, tail: w.pages[0], components: components}
		for _, c := range components {
			t.disabled = t.disabled || c.typ == reflect.TypeFor[Disabled]()
			switch {
			case c.sparse != nil:
				t.sparse = append(t.sparse, c)
			case len(c.pointers) > 0:
				t.pointerful = append(t.pointerful, c)
			case c.size > 0:
				t.plain = append(t.plain, c)
			}
		}
		if len(t.sparse) > 0 {
			t.home = w.tableOf(slices.DeleteFunc(slices.Clone(components), func(c *component) bool { return c.sparse != nil }))
		}
		for _, k := range w.hooks {
			t.offer(k)
		}
		w.tables[string(signature)] = t
	}
	return t
}

func (t *table) has(c *component) bool { return slices.Contains(t.components, c) }

func (t *table) len() int {
	n := 0
	for _, p := range t.pages {
		n += len(p.entities)
	}
	return n
}

// with returns the table that has c as well, for building an archetype.
func (t *table) with(c *component) *table {
	to := t.toggle(c)
	if len(to.components) < len(t.components) {
		panic(fmt.Sprintf("ecs: component %v is given twice; an entity holds one of each type", c.typ))
	}
	return to
}

// toggle returns the table without c if t has it, and the one with c otherwise.
func (t *table) toggle(c *component) *table {
	if c.id < len(t.edges) && t.edges[c.id] != nil {
		return t.edges[c.id]
	}
	components := slices.Clone(t.components)
	i, found := slices.BinarySearchFunc(components, c, byID)
	if found {
		components = slices.Delete(components, i, i+1)
	} else {
		components = slices.Insert(components, i, c)
	}
	t.edges = setAt(t.edges, c.id, t.world.tableOf(components))
	return t.edges[c.id]
}

func (t *table) nurseryTable() *table {
	t.world.checkSerial()
	if t.nursery == nil {
		t.nursery = &table{
			world: t.world, tail: t.world.pages[0],
			components: t.components, plain: t.plain, pointerful: t.pointerful, adult: t,
		}
		if t.home != nil {
			t.nursery.home, t.nursery.sparse = t.home.nurseryTable(), t.sparse
		}
	}
	return t.nursery
}

func (t *table) full() bool { return len(t.tail.entities) == cap(t.tail.entities) }

// nextPage moves the tail, which is full, to an empty page.
func (t *table) nextPage() {
	next := t.tail.number + 1
	if t.tail.table == nil {
		next = 0
		t.firstUse()
	}
	if next == len(t.pages) {
		t.addPage()
	}
	t.tail = t.pages[next]
}

// firstUse shows t to queries. Ranking tables here, and not when
// they are made, keeps look-ups from affecting the order of iteration.
func (t *table) firstUse() {
	if t.adult != nil {
		return
	}
	w := t.world
	t.rank = len(w.used)
	w.used = append(w.used, t)
}

// addPage doubles the table's capacity, up to a full page at a time.
func (t *table) addPage() {
	w, id := t.world, len(t.world.pages)
	if id == maxPages {
		panic("ecs: the world has used all of its 1,048,575 pages; it has too many archetypes or entities")
	}
	if len(t.pages) == 0 && t.adult == nil {
		w.paged = append(w.paged, t)
		for _, j := range w.journals {
			j.follow(t)
		}
	}
	rows := minPageRows
	if n := len(t.pages); n > 1 {
		rows = min(2*cap(t.pages[n-1].entities), maxPageRows)
	}
	p := &page{entities: make([]Entity, 0, rows), table: t, base: place(id) << pageShift, number: len(t.pages)}
	for _, c := range t.components {
		c.columns = setAt(c.columns, id, c.allocate(rows))
	}
	w.pages = append(w.pages, p)
	t.pages = append(t.pages, p)
	for _, j := range t.journals {
		j.cover(p)
	}
}

// push appends a row to a page that has room.
func (p *page) push(e Entity) place {
	row := len(p.entities)
	p.entities = p.entities[:row+1]
	p.entities[row] = e
	return p.base | place(row)
}
