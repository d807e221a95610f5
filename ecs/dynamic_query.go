package ecs

import (
	"iter"
	"reflect"
)

// A Term is an [Access] for a type known only at run time.
type Term struct {
	Type     reflect.Type
	Write    bool // as declared by [Write]; false is [Read]
	Optional bool // see [Access.Optional]
}

// A DynamicQuery is like [Query2] for any number of components, whose types are
// known only at run time. With no terms it visits all that pass its filters.
type DynamicQuery struct {
	query query
	crew  *crew
	visit func(DynamicChunk) // of the parallel loop in progress
}

// NewDynamicQuery returns a query over w. See [WithType] for filters.
func NewDynamicQuery(w *World, terms []Term, filters ...Filter) *DynamicQuery {
	w.init()
	resolved := make([]term, len(terms))
	for i, t := range terms {
		resolved[i] = term{w.componentOf(mustBeType(t.Type)), t.Write, t.Optional}
	}
	return &DynamicQuery{query: newQuery(w, filters, resolved...)}
}

// A DynamicRow reaches one entity's components, for as long as pointers to them are valid.
type DynamicRow struct {
	query *query
	at    place
}

// Component returns a pointer to the component of the i'th term, or nil if the
// entity has none or the row is zero.
func (r DynamicRow) Component(i int) any {
	if r.query != nil {
		if value := r.query.value(i, r.at); value != nil {
			return reflect.NewAt(r.query.fetched[i].typ, value).Interface()
		}
	}
	return nil
}

// A DynamicChunk is a [Chunk] with the components of a [DynamicQuery].
type DynamicChunk struct {
	Chunk
	query *query
}

// Column returns a slice with the component of the i'th term for each entity, or
// nil if they have none. It allocates the slice's header.
func (c DynamicChunk) Column(i int) any {
	if c.query != nil {
		if first := c.query.value(i, c.first()); first != nil {
			return reflect.SliceAt(c.query.fetched[i].typ, first, c.Len()).Interface()
		}
	}
	return nil
}

// Len returns the number of entities that a loop would visit.
func (q *DynamicQuery) Len() int { return q.query.len() }

// Get is like [Query2.Get].
func (q *DynamicQuery) Get(e Entity) (DynamicRow, bool) {
	at := q.query.get(e)
	if at == 0 {
		return DynamicRow{}, false
	}
	return DynamicRow{&q.query, at}, true
}

// Single is like [Query2.Single].
func (q *DynamicQuery) Single() (Entity, DynamicRow, bool) {
	e := q.query.single()
	row, ok := q.Get(e)
	return e, row, ok
}

// All is like [Query2.All].
func (q *DynamicQuery) All() iter.Seq2[Entity, DynamicRow] {
	return func(yield func(Entity, DynamicRow) bool) {
		for c := range q.Chunks() {
			for i, e := range c.Entities() {
				if !yield(e, DynamicRow{&q.query, c.first() + place(i)}) {
					return
				}
			}
		}
	}
}

// Chunks is like [Query2.Chunks].
func (q *DynamicQuery) Chunks() iter.Seq[DynamicChunk] {
	return func(yield func(DynamicChunk) bool) {
		at := q.query.begin()
		for q.query.next(&at) {
			if !yield(DynamicChunk{at.Chunk, &q.query}) {
				break
			}
		}
		at.scope.End()
	}
}

// Parallel is like [Query2.Parallel].
func (q *DynamicQuery) Parallel(workers int, visit func(DynamicChunk)) {
	q.query.world.checkSerial()
	if q.crew == nil {
		q.crew = newCrew(&q.query, func(r run) { q.visit(DynamicChunk{r.Chunk, &q.query}) })
	}
	q.visit = visit
	defer func() { q.visit = nil }()
	q.query.parallel(q.crew, workers)
}
