package ecs

import (
	"fmt"
	"slices"
	"unsafe"
)

//go:generate go run ../tools/cmd/genecs -dir .

// A Chunk is a run of entities that have the same components, stored side by
// side. It is valid during the turn of the loop that yields it.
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
}

func newQuery(w *World, filters []Filter, terms ...term) query {
	q := query{world: w}
	for _, t := range terms {
		if slices.Contains(q.fetched, t.component) {
			panic(fmt.Sprintf("ecs: a query names component %v twice", t.component.typ))
		}
		q.fetched = append(q.fetched, t.component)
		if t.write {
			q.written = append(q.written, t.component)
		}
	}
	q.matcher = newMatcher(w, terms, filters)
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
		n += t.len()
	}
	return n
}

// A cursor is one loop's position in a query. It lives on the loop's stack, so
// loops over the same query can nest.
type cursor struct {
	scope         Scope
	table, number int
	page          *page
}

func (q *query) begin() cursor {
	q.catchUp()
	return cursor{scope: q.world.Begin()}
}

// next advances to a page with rows, and marks the columns that are written.
func (q *query) next(c *cursor) bool {
	for ; c.table < len(q.tables); c.table, c.number = c.table+1, 0 {
		pages := q.tables[c.table].pages
		if c.number == len(pages) || len(pages[c.number].entities) == 0 {
			continue
		}
		c.page = pages[c.number]
		c.number++
		for _, written := range q.written {
			if written.column(c.page.base.page()) != nil {
				written.markRows(c.page, 0, len(c.page.entities))
			}
		}
		return true
	}
	return false
}

// column returns the start of the i'th fetched component's array in p, or nil.
func (q *query) column(i int, p *page) unsafe.Pointer {
	return q.fetched[i].column(p.base.page())
}

// strided is like column, with the distance between values. That is 0 for a
// missing column, so that a loop gets nil for each row with no branch. The loop must
// step its pointer: the compiler takes first+i*stride to be non-nil.
func (q *query) strided(i int, p *page) (first unsafe.Pointer, stride uintptr) {
	if first = q.column(i, p); first == nil {
		return nil, 0
	}
	return first, q.fetched[i].size
}

// rows returns how many values the i'th fetched component has in p.
func (q *query) rows(i int, p *page) int {
	if q.column(i, p) == nil {
		return 0
	}
	return len(p.entities)
}
