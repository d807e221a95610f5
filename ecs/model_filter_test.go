package ecs_test

import (
	"reflect"
	"slices"
	"sync"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/require"
)

// A selection is the model of a query: the kinds that it fetches, and its filters.
type selection struct {
	required, optional []int
	filters            [][]kindTest // each passes if any of its tests does
	includeDisabled    bool
}

type kindTest struct {
	kind int
	has  bool
}

func (s selection) matches(e *modelEntity) bool {
	if e == nil || e.pending {
		return false
	}
	passes := func(t kindTest) bool { _, has := e.values[t.kind]; return has == t.has }
	named := slices.Concat(s.required, s.optional)
	for _, tests := range s.filters {
		if !slices.ContainsFunc(tests, passes) {
			return false
		}
		for _, t := range tests {
			named = append(named, t.kind)
		}
	}
	for _, kind := range s.required {
		if !passes(kindTest{kind, true}) {
			return false
		}
	}
	return s.includeDisabled || slices.Contains(named, disabledKind) || passes(kindTest{disabledKind, false})
}

// selection returns random filters for a query of the required kinds, and their model.
func (r *run) selection(required ...int) (selection, []ecs.Filter) {
	s := selection{required: required, includeDisabled: r.rng.IntN(4) == 0}
	var filters []ecs.Filter
	if s.includeDisabled {
		filters = append(filters, ecs.IncludeDisabled())
	}
	others := slices.DeleteFunc(r.rng.Perm(len(r.kinds)), func(k int) bool { return slices.Contains(required, k) })
	for range r.rng.IntN(3) {
		var tests []kindTest
		var filter ecs.Filter
		for i := range 1 + r.rng.IntN(2)*r.rng.IntN(3) {
			t := kindTest{others[0], r.rng.IntN(3) == 0}
			tests, others = append(tests, t), others[1:]
			next := ecs.WithoutType(r.kinds[t.kind].typ())
			if t.has {
				next = ecs.WithType(r.kinds[t.kind].typ())
			}
			if i > 0 {
				next = ecs.Or(filter, next)
			}
			filter = next
		}
		s.filters, filters = append(s.filters, tests), append(filters, filter)
	}
	return s, filters
}

// compareDynamicQuery reads a random query in every way that it can be read.
func (r *run) compareDynamicQuery() {
	kinds := r.rng.Perm(len(r.kinds))[:r.rng.IntN(4)]
	required := r.rng.IntN(len(kinds) + 1)
	s, filters := r.selection(kinds[:required]...)
	s.optional = kinds[required:]
	var terms []ecs.Term
	for i, k := range kinds {
		terms = append(terms, ecs.Term{Type: r.kinds[k].typ(), Optional: i >= required})
	}
	q, want := ecs.NewDynamicQuery(r.w, terms, filters...), []ecs.Entity(nil)
	for e := range r.w.Entities() {
		if s.matches(r.m.entities[e]) {
			want = append(want, e)
		}
	}
	require.Equal(r.t, len(want), q.Len())
	only, _, ok := q.Single()
	require.Equal(r.t, len(want) == 1, ok)
	require.True(r.t, ok && only == want[0] || !ok && only == ecs.None)

	var got []ecs.Entity
	for e, row := range q.All() {
		got = append(got, e)
		for i, t := range terms {
			if row.Component(i) != r.w.Read(e, t.Type) {
				r.t.Fatalf("%v: the row's %v is not the world's", e, t.Type)
			}
		}
	}
	require.Equal(r.t, want, got)

	got = nil
	var mu sync.Mutex
	var wrong []ecs.Entity
	q.Parallel(2, func(c ecs.DynamicChunk) {
		c.Later(func() { got = append(got, c.Entities()...) })
		for i, t := range terms {
			column := reflect.ValueOf(c.Column(i))
			for row, e := range c.Entities() {
				if value := r.w.Read(e, t.Type); column.IsValid() != (value != nil) || value != nil && column.Index(row).Addr().Interface() != value {
					mu.Lock()
					wrong = append(wrong, e)
					mu.Unlock()
				}
			}
		}
	})
	require.Equal(r.t, want, got)
	require.Empty(r.t, wrong)
}

// comparePreview checks the untyped view of a living entity, now and after the queue.
func (r *run) comparePreview(e ecs.Entity) {
	now, next := map[reflect.Type]any{}, map[reflect.Type]any{}
	for k, n := range r.m.entities[e].values {
		now[r.kinds[k].typ()] = r.kinds[k].value(n)
	}
	for k, n := range r.m.next(e) {
		next[r.kinds[k].typ()] = r.kinds[k].value(n)
	}
	for typ, p := range r.w.Components(e) {
		require.Equal(r.t, now[typ], reflect.ValueOf(p).Elem().Interface())
		delete(now, typ)
	}
	for typ, p := range r.w.Preview().Components(e) {
		require.Equal(r.t, next[typ], reflect.ValueOf(p).Elem().Interface())
		delete(next, typ)
	}
	require.Zero(r.t, len(now)+len(next), "components were missed")
}
