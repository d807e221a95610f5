package ecs_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/require"
)

func TestWorldAgreesWithANaiveModel(t *testing.T) {
	for seed := range uint64(40) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			r := newRun(t, seed)
			// Larger starts reach later pages; the largest fills a whole one.
			start := []int{0, 30, 130, 600}[seed%4]
			steps := 600
			if seed == 0 {
				start, steps = 9000, 150
			}
			for i := range start {
				// Stretches of sparse components that cross blocks of rows, with gaps.
				r.spawnWith([]int{0, 3, burningKind, 5}[:2+i/100%3*min(i%170, 1)]...)
			}
			for i := range steps {
				r.step()
				if i%50 == 49 {
					r.compare()
				}
			}
		})
	}
}

func TestTheSameOperationsGiveTheSameOrder(t *testing.T) {
	var orders [2][]ecs.Entity
	for i := range orders {
		r := newRun(t, 7)
		if i == 1 { // look-ups that make archetypes early, in another order
			ecs.NewSpawner2[frozen, mixed](r.w)
			ecs.NewSpawner4[health, selected, odd, position](r.w)
		}
		for range 1000 {
			r.step()
		}
		orders[i] = slices.Collect(r.w.Entities())
	}
	require.Greater(t, len(orders[0]), 50)
	require.Equal(t, orders[0], orders[1])
}

// A run makes the same random operations on a world and a model.
type run struct {
	t        *testing.T
	rng      *rand.Rand
	w        *ecs.World
	m        *model
	kinds    []kind
	trackers []anyTracker // parallel to m.trackers
	issued   []ecs.Entity // dead ones too
	seen     map[ecs.Entity]bool
	hooks    []string
	nesting  int

	checkpoints [3]checkpoint
}

func newRun(t *testing.T, seed uint64) *run {
	w := ecs.NewWorld()
	r := &run{
		t: t, rng: rand.New(rand.NewPCG(seed, 1)), w: w, kinds: newKinds(w),
		m:      &model{entities: map[ecs.Entity]*modelEntity{}, will: map[slot]bool{}, staged: map[slot]int{}},
		issued: []ecs.Entity{ecs.None}, seen: map[ecs.Entity]bool{ecs.None: true},
	}
	log := func(name string, e ecs.Entity, value int32) { r.hooks = append(r.hooks, fmt.Sprint(name, e, value)) }
	ecs.StoreOf[burning](w).OnAdd(func(e ecs.Entity, b *burning) { log("add", e, b.Damage) })
	ecs.StoreOf[burning](w).OnRemove(func(e ecs.Entity, b *burning) { log("remove", e, b.Damage) })
	ecs.StoreOf[health](w).OnAdd(func(e ecs.Entity, h *health) { log("add", e, int32(*h)) })
	ecs.StoreOf[health](w).OnRemove(func(e ecs.Entity, h *health) { log("remove", e, int32(*h)) })
	return r
}

// pick favours recent entities, so that operations often meet on one.
func (r *run) pick() ecs.Entity {
	n := len(r.issued)
	if r.rng.IntN(3) > 0 {
		n = min(n, 12)
	}
	return r.issued[len(r.issued)-1-r.rng.IntN(n)]
}

func (r *run) step() {
	e, k, n := r.pick(), r.rng.IntN(len(r.kinds)), r.rng.IntN(1<<20)
	switch op := r.rng.IntN(100); {
	case op < 1:
		r.spawnBatch(n % 40)
	case op < 3:
		r.clone(e)
	case op < 5 && r.nesting == 0:
		r.travel()
	case op < 18:
		r.spawnWith(r.rng.Perm(len(r.kinds))[:r.rng.IntN(4)]...)
	case op < 30:
		require.Equal(r.t, r.m.add(e, k, n), r.kinds[k].add(e, n))
	case op < 34:
		require.Equal(r.t, r.m.add(e, k, n), r.w.Add(e, r.kinds[k].value(n)))
	case op < 46:
		require.Equal(r.t, r.m.remove(e, k), r.kinds[k].remove(e))
	case op < 53:
		require.Equal(r.t, r.m.destroy(e), r.w.Destroy(e))
	case op < 57:
		s, filters := r.selection(k)
		require.Equal(r.t, s.matches(r.m.entities[e]) && r.m.write(e, k, n), r.kinds[k].get(filters, e, n))
	case op < 65:
		require.Equal(r.t, r.m.write(e, k, n), r.kinds[k].write(e, n))
	case op < 67:
		r.compareDynamicQuery()
	case op < 70 && r.m.entities[e] != nil:
		r.comparePreview(e)
	case op < 80:
		r.reparent(e, r.pick())
	case op < 82:
		r.swapTracker(k)
	case op < 91:
		r.poll()
	case r.nesting < 2:
		r.nest(k, n)
	}
	r.compareEntity(e)
}

func (r *run) spawnWith(kinds ...int) {
	values, components := map[int]int{}, []any{}
	for _, k := range kinds {
		values[k] = r.rng.IntN(1 << 20)
		components = append(components, r.kinds[k].value(values[k]))
	}
	r.born(r.w.Spawn(components...), values)
}

func (r *run) born(e ecs.Entity, values map[int]int) {
	require.False(r.t, r.seen[e], "%v was issued twice", e)
	r.seen[e], r.issued = true, append(r.issued, e)
	r.m.spawn(e, values)
}

func (r *run) reparent(e, other ecs.Entity) {
	sibling := r.m.entities[other]
	switch {
	case r.rng.IntN(3) > 0:
		require.ErrorIs(r.t, r.w.SetParent(e, other), r.m.place(e, other, ecs.None))
	case sibling == nil:
		require.ErrorIs(r.t, r.w.MoveBefore(e, other), ecs.ErrNotAlive)
	default:
		require.ErrorIs(r.t, r.w.MoveBefore(e, other), r.m.place(e, sibling.parent, other))
	}
}

func (r *run) swapTracker(k int) {
	if len(r.trackers) == 5 {
		r.trackers[0].Close()
		r.trackers, r.m.trackers = r.trackers[1:], r.m.trackers[1:]
	}
	s, filters := r.selection(k)
	t := &modelTracker{kind: k, selection: s, unseen: map[ecs.Entity]bool{}, excused: map[ecs.Entity]bool{}}
	for _, e := range r.m.matching(s) {
		t.unseen[e] = true
	}
	r.trackers, r.m.trackers = append(r.trackers, r.kinds[k].track(filters)), append(r.m.trackers, t)
}

// poll reads a tracker, sometimes only in part.
func (r *run) poll() {
	if len(r.trackers) == 0 {
		return
	}
	i, chunks := r.rng.IntN(len(r.trackers)), r.rng.IntN(2) == 0
	t := r.m.trackers[i]
	unseen := t.unseen
	switch choice := r.rng.IntN(10); {
	case choice == 0:
		r.trackers[i].Clear()
		clear(unseen)
		clear(t.left)
	case choice < 7:
		require.Equal(r.t, slices.Sorted(maps.Keys(t.left)), slices.Collect(r.trackers[i].Removed()))
		for e := range t.left {
			if t.matches(r.m.entities[e]) {
				unseen[e] = true
			}
		}
		t.left = map[ecs.Entity]bool{}
	}
	for e := range r.trackers[i].entities(chunks) {
		require.True(r.t, unseen[e] || t.excused[e], "%v is reported but has not changed", e)
		delete(unseen, e)
		if !chunks && r.rng.IntN(20) == 0 {
			return
		}
	}
	require.Empty(r.t, slices.Collect(maps.Keys(unseen)), "changes were missed")
}

// nest takes more steps inside a scope, an Ignore or a query loop.
func (r *run) nest(k, n int) {
	r.nesting++
	defer func() { r.nesting-- }()
	steps := func() {
		for range r.rng.IntN(20) {
			r.step()
		}
	}
	switch choice := r.rng.IntN(3); {
	case choice == 0:
		r.loop(k, n, steps)
	case choice == 1 && len(r.trackers) > 0:
		i := r.rng.IntN(len(r.trackers))
		t := r.m.trackers[i]
		was := t.ignoring
		t.ignoring = true
		r.trackers[i].Ignore(steps)
		t.ignoring = was
	default:
		scope := r.w.Begin()
		r.m.depth++
		steps()
		scope.End()
		r.m.end()
	}
}

func (r *run) loop(k, n int, steps func()) {
	s, filters := r.selection(k)
	want := r.m.matching(s)
	var got []ecs.Entity
	r.m.depth++
	r.kinds[k].rewrite(filters, r.rng.IntN(2) == 0, func(e ecs.Entity) int {
		got = append(got, e)
		r.m.write(e, k, n+e.Index())
		return n + e.Index()
	})
	r.m.end()
	slices.Sort(got)
	require.Equal(r.t, want, got)

	// A loop that changes the world as it goes still sees the same entities.
	if k != 0 {
		return
	}
	got = nil
	r.m.depth++
	for e := range ecs.NewQuery1(r.w, ecs.Read[position](), filters...).All() {
		if got = append(got, e); len(got) < 4 {
			steps()
		}
	}
	r.m.end()
	slices.Sort(got)
	require.Equal(r.t, want, got)
}

func (r *run) compare() {
	require.Equal(r.t, len(r.m.entities), r.w.Len())
	require.Equal(r.t, r.m.matching(selection{includeDisabled: true}), slices.Sorted(r.w.Entities()))
	r.compareDynamicQuery()
	require.Equal(r.t, r.m.hooks, r.hooks)
	r.m.hooks, r.hooks = nil, nil
	for _, e := range r.issued {
		r.compareEntity(e)
	}
}

func (r *run) compareEntity(id ecs.Entity) {
	e, alive := r.m.entities[id]
	if !alive {
		e = &modelEntity{}
	}
	children := slices.Collect(r.w.Children(id))
	if r.w.Alive(id) != alive || r.w.Parent(id) != e.parent || !slices.Equal(children, e.children) {
		r.t.Fatalf("%v: alive %v, parent %v, children %v; want %v, %v, %v",
			id, r.w.Alive(id), r.w.Parent(id), children, alive, e.parent, e.children)
	}
	for k, kind := range r.kinds {
		if n, ok := e.values[k]; kind.has(id) != ok || kind.holds(id, n) != ok {
			r.t.Fatalf("%v: kind %d: present %v, right value %v; want %v", id, k, kind.has(id), kind.holds(id, n), ok)
		}
	}
}
