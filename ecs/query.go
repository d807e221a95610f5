package ecs

import (
	"fmt"
	"slices"
	"unsafe"
)

//go:generate go run ../tools/cmd/genecs -dir .

// A Chunk is a run of entities that have the same components, [Sparse] ones aside,
// stored side by side. It is valid during the turn of the loop that yields it.
type Chunk struct {
	page       *page
	start, end int
}

// Len returns the number of entities. No loop yields an empty chunk.
func (c Chunk) Len() int { return c.end - c.start }

// Entities returns the entity of each row. The slice must not be modified.
func (c Chunk) Entities() []Entity {
	if c.page == nil {
		return nil
	}
	return c.page.entities[c.start:c.end:c.end]
}

func (c Chunk) first() place { return c.page.base | place(c.start) }

// A query is the part of QueryN that does not depend on the types. The world
// does not refer to it, so it needs no closing: it catches up when it is used.
type query struct {
	world    *World
	fetched  []*component
	written  []*component
	matcher  matcher
	tables   []*table
	seen     int // tables of World.used already matched
	restores int // of the world when seen was counted

	splits         bool  // its chunks are runs, not whole pages
	optionalSparse []int // indices in fetched
}

func newQuery(w *World, filters []Filter, terms ...term) query {
	q := query{world: w}
	for _, t := range terms {
		if slices.Contains(q.fetched, t.component) {
			panic(fmt.Sprintf("ecs: a query names component %v twice", t.component.typ))
		}
		q.fetched = append(q.fetched, t.component)
		if t.optional && t.component.sparse != nil {
			q.optionalSparse = append(q.optionalSparse, len(q.fetched)-1)
		}
		if t.write {
			q.written = append(q.written, t.component)
		}
	}
	q.matcher = newMatcher(w, terms, filters)
	q.splits = len(q.matcher.perRow)+len(q.optionalSparse) > 0
	return q
}

func (q *query) catchUp() {
	if q.restores != q.world.restores {
		q.restores, q.tables, q.seen = q.world.restores, q.tables[:0], 0
	}
	for ; q.seen < len(q.world.used); q.seen++ {
		if t := q.world.used[q.seen]; q.matcher.matches(t) {
			q.tables = append(q.tables, t)
		}
	}
}

func (q *query) len() int {
	q.catchUp()
	n := 0
	for _, t := range q.tables {
		for _, p := range t.pages {
			n += q.matcher.count(p)
		}
	}
	return n
}

// get returns e's place and marks what is written, or returns 0 if a loop would not visit e.
func (q *query) get(e Entity) place {
	at := q.world.placeOf(e)
	if at == 0 || !allMet(q.matcher.clauses, at) {
		return 0
	}
	if t := q.world.pages[at.page()].table; t.adult != nil || t.disabled && !q.matcher.disabled {
		return 0
	}
	for _, c := range q.written {
		if c.written != nil && c.has(at) {
			c.written.mark(at)
		}
	}
	return at
}

// single returns the only entity that matches, or None.
func (q *query) single() Entity {
	q.catchUp()
	only := None
	for c := (cursor{}); q.advance(&c, nil); {
		if only != None || c.Len() > 1 {
			return None
		}
		only = c.page.entities[c.start]
	}
	return only
}

// A cursor is one loop's position in a query. It lives on the loop's stack, so
// loops over the same query can nest.
type cursor struct {
	scope         Scope
	table, number int
	pageCursor
}

func (q *query) begin() cursor {
	q.catchUp()
	return cursor{scope: q.world.Begin()}
}

// next advances to a chunk, and marks the components that are written.
func (q *query) next(c *cursor) bool { return q.advance(c, q.written) }

func (q *query) advance(c *cursor, written []*component) bool {
	for !q.splits || !q.nextRun(&c.pageCursor) {
		p := q.nextPage(c)
		if p == nil {
			return false
		}
		if !q.splits {
			c.page, c.end = p, len(p.entities)
			break
		}
		c.pageCursor = q.beginPage(p)
	}
	for _, w := range written {
		if w.written != nil && w.has(c.first()) {
			w.markRows(c.page, c.start, c.end)
		}
	}
	return true
}

// nextPage returns the next page with rows, or nil.
func (q *query) nextPage(c *cursor) *page {
	for ; c.table < len(q.tables); c.table, c.number = c.table+1, 0 {
		if pages := q.tables[c.table].pages; c.number < len(pages) && len(pages[c.number].entities) > 0 {
			c.number++
			return pages[c.number-1]
		}
	}
	return nil
}

// value returns the i'th fetched component at a place, or nil.
func (q *query) value(i int, at place) unsafe.Pointer {
	if c := q.fetched[i]; c.has(at) {
		return c.at(at)
	}
	return nil
}

// strided returns the first value in r of the i'th fetched component, or nil, and the
// distance between values. That is 0 for a missing component, so that a loop gets nil
// for each row with no branch. The loop must step its pointer: the compiler takes
// first+i*stride to be non-nil.
func (q *query) strided(i int, r *run) (first unsafe.Pointer, stride uintptr) {
	c := q.fetched[i]
	if first = c.column(r.page.base.page()); first == nil || r.missing&(1<<i) != 0 {
		return nil, 0
	}
	return unsafe.Add(first, uintptr(r.start)*c.size), c.size
}

// sliceOf returns the n values from first on, or nil if first is.
func sliceOf[T any](first unsafe.Pointer, n int) []T {
	if first == nil {
		return nil
	}
	return unsafe.Slice((*T)(first), n)
}
