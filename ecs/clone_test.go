package ecs_test

import (
	"net/netip"
	"reflect"
	"slices"
	"testing"
	"time"
	"unique"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type (
	links  struct{ child, dead, outside ecs.Entity }
	branch struct {
		target ecs.Entity
		twigs  []branch
	}
	nested struct {
		branch
		grid   [2][2]ecs.Entity
		byName map[string][]ecs.Entity
		threat map[ecs.Entity]float32
		absent []int
		born   time.Time
		mesh   *int       `ecs:"shared"`
		origin ecs.Entity `ecs:"shared"`
		cache  *int       `ecs:"transient"`
		boxed
	}
	boxed struct{ target *ecs.Entity }

	leaky     struct{ inner []struct{ next *int } }
	mistagged struct {
		n int `ecs:"share"`
	}
	wrongClone struct{ N int }
)

func (b boxed) CloneWith(m *ecs.Mapping) boxed { return boxed{new(m.Rewrite(*b.target))} }
func (wrongClone) CloneWith()                  {}

var _ ecs.Cloner[boxed] = boxed{}

func newNested(e ecs.Entity, shared *int, origin ecs.Entity) nested {
	return nested{
		branch: branch{e, []branch{{twigs: []branch{{target: e}}}}},
		grid:   [2][2]ecs.Entity{1: {1: e}},
		byName: map[string][]ecs.Entity{"a": {e, ecs.None}},
		threat: map[ecs.Entity]float32{e: 2, ecs.None: 3},
		absent: nil, born: time.Unix(5, 0), mesh: shared, origin: origin, boxed: boxed{&e},
	}
}

func TestAClonedRootRefersToItsOwnChildAndAliasesNothing(t *testing.T) {
	w := ecs.NewWorld()
	outside, child, dead := w.Spawn(), w.Spawn(), w.Spawn()
	root := w.Spawn(links{child, dead, outside})
	w.Destroy(dead) // a copy takes its slot
	require.NoError(t, w.SetParent(child, root))

	m, err := w.Clone(ecs.CloneOptions{}, root)
	require.NoError(t, err)
	assert.Equal(t, 2, m.Len())
	assert.Equal(t, links{w.FirstChild(m.CopyOf(root)), ecs.None, outside}, *ecs.StoreOf[links](w).Read(m.CopyOf(root)))
	assert.Equal(t, links{child, dead, outside}, *ecs.StoreOf[links](w).Read(root))
	assert.Equal(t, ecs.None, m.CopyOf(outside))

	other := ecs.NewWorld()
	m, err = w.Clone(ecs.CloneOptions{Into: other}, root)
	require.NoError(t, err)
	require.True(t, other.Alive(outside), "the same id names a copy there")
	assert.Equal(t, links{child: other.FirstChild(m.CopyOf(root))}, *ecs.StoreOf[links](other).Read(m.CopyOf(root)))
}

func TestACloneIsDeepAndRewritesEveryReference(t *testing.T) {
	w, mesh := ecs.NewWorld(), new(7)
	ecs.NewSpawner1[health](w).SpawnBatch(100, nil) // so that the mapping is sparse
	e, dead := w.Spawn(), w.Spawn()
	w.Destroy(dead)
	want := newNested(e, mesh, e)
	want.cache, want.threat[dead] = new(1), 9
	w.Add(e, want)

	m, err := w.Clone(ecs.CloneOptions{}, e)
	require.NoError(t, err)
	got := ecs.StoreOf[nested](w).Read(m.CopyOf(e))
	assert.Equal(t, newNested(m.CopyOf(e), mesh, e), *got)
	assert.Same(t, mesh, got.mesh)

	untouched := newNested(e, mesh, e)
	untouched.cache, untouched.threat[dead] = new(1), 9
	assert.Equal(t, untouched, *ecs.StoreOf[nested](w).Read(e))
}

func TestACloneKeepsSiblingOrderAndHooksSeeItWhole(t *testing.T) {
	w := ecs.NewWorld()
	root, c, a, b := w.Spawn(label{"root"}), w.Spawn(label{"c"}), w.Spawn(label{"a"}, frozen{}), w.Spawn(label{"b"})
	for _, child := range []ecs.Entity{a, b, c} {
		require.NoError(t, w.SetParent(child, root))
	}
	w.Add(root, links{child: c})
	var log []string
	labels := ecs.StoreOf[label](w)
	w.OnReparent(func(_, _, _ ecs.Entity) { log = append(log, "moved") })
	labels.OnAdd(func(e ecs.Entity, l *label) {
		log = append(log, l.Text)
		if l.Text == "root" {
			assert.Equal(t, e, w.Parent(ecs.StoreOf[links](w).Read(e).child))
		}
	})

	// Under one of the originals, and naming some twice.
	m, err := w.Clone(ecs.CloneOptions{Parent: b}, root, a, root)
	require.NoError(t, err)
	assert.Equal(t, []string{"moved", "moved", "moved", "moved", "root", "a", "b", "c"}, log)
	assert.Equal(t, []ecs.Entity{m.CopyOf(a), m.CopyOf(b), m.CopyOf(c)}, slices.Collect(w.Children(m.CopyOf(root))))
	assert.Equal(t, []ecs.Entity{m.CopyOf(root)}, slices.Collect(w.Children(b)))
	assert.Equal(t, ecs.None, w.FirstChild(m.CopyOf(b)))
}

func TestCloneAllCopiesOrderResourcesAndPendingSpawns(t *testing.T) {
	w, entities := populate(5000)
	w.Add(entities[3], frozen{})
	w.Add(entities[4], leaky{})
	w.Destroy(entities[9])
	ecs.SetResource(w, branch{target: entities[4999]})
	ecs.SetResource(w, leaky{})
	service := ecs.SetResource(w, nested{mesh: new(3), boxed: boxed{&entities[0]}})
	order := slices.Collect(w.Entities())
	defer w.Begin().End()
	late := w.Spawn(health(4))

	into := ecs.NewWorld()
	m, err := w.CloneAll(ecs.CloneOptions{Into: into, Skip: func(t reflect.Type) bool { return t == reflect.TypeFor[leaky]() }})
	require.NoError(t, err)
	assert.Equal(t, w.Len(), into.Len())
	for _, e := range order {
		require.Equal(t, ecs.StoreOf[position](w).Read(e), ecs.StoreOf[position](into).Read(m.CopyOf(e)))
	}
	assert.Equal(t, m.CopyOf(order[9]), slices.Collect(into.Entities())[9])
	assert.Equal(t, health(4), *ecs.StoreOf[health](into).Read(m.CopyOf(late)))
	assert.False(t, ecs.StoreOf[leaky](into).Has(m.CopyOf(entities[4])))
	assert.Equal(t, m.CopyOf(entities[4999]), ecs.Resource[branch](into).target)
	assert.Same(t, service.mesh, ecs.Resource[nested](into).mesh)
	assert.Nil(t, ecs.Resource[leaky](into))
}

func TestWhatCannotBeClonedIsNamedAndChangesNothing(t *testing.T) {
	for want, value := range map[string]any{
		"ecs_test.leaky.inner[].next is a *int": leaky{inner: nil},
		`mistagged.n has the tag ecs:"share"`:   mistagged{n: 1},
		"wrongClone has a method CloneWith":     wrongClone{},
		".F is a func()":                        struct{ F func() }{},
		".C[] is a chan int":                    struct{ C [1]chan int }{},
		".M[key] is a interface {}":             struct{ M map[any]int }{},
	} {
		assert.ErrorContains(t, ecs.CheckCloneable(reflect.TypeOf(value)), want)
		w := ecs.NewWorld()
		_, err := w.Clone(ecs.CloneOptions{}, w.Spawn(position{}), w.Spawn(value))
		assert.ErrorIs(t, err, ecs.ErrNotCloneable)
		assert.Equal(t, 2, w.Len())
		assert.ErrorContains(t, w.Save(&ecs.Snapshot{}), want)
	}
	w := ecs.NewWorld()
	_, err := w.Clone(ecs.CloneOptions{}, ecs.None)
	assert.ErrorIs(t, err, ecs.ErrNotAlive)
	_, err = w.Clone(ecs.CloneOptions{Parent: 99}, w.Spawn())
	assert.ErrorIs(t, err, ecs.ErrNotAlive)
}

func TestASliceThatContainsItselfPanicsByName(t *testing.T) {
	w, loop := ecs.NewWorld(), make([]branch, 1)
	loop[0].twigs = loop
	assert.PanicsWithValue(t, "ecs: a []ecs_test.branch contains itself, or is nested over 100000 deep", func() {
		_, _ = w.Clone(ecs.CloneOptions{}, w.Spawn(loop[0]))
	})
}

func TestAResourceThatIsAReferenceCannotBeCopied(t *testing.T) {
	for kind, set := range map[string]func(*ecs.World){
		"interface": func(w *ecs.World) { ecs.SetResource[any](w, new(1)) },
		"func":      func(w *ecs.World) { ecs.SetResource(w, func() {}) },
		"chan":      func(w *ecs.World) { ecs.SetResource(w, make(chan int)) },
	} {
		w := ecs.NewWorld()
		set(w)
		assert.ErrorContains(t, w.Save(&ecs.Snapshot{}), kind+`; put it in a struct, in a field tagged ecs:"shared"`)
		_, err := w.CloneAll(ecs.CloneOptions{Into: ecs.NewWorld()})
		assert.ErrorIs(t, err, ecs.ErrNotCloneable)
	}
}

func TestImmutableStandardTypesNeedNoTag(t *testing.T) {
	type peer struct {
		Zone   *time.Location
		Addr   netip.Addr
		Port   netip.AddrPort
		Subnet netip.Prefix
		Name   unique.Handle[string]
	}
	addr := netip.MustParseAddr("2001:db8::1%lan")
	w, want := ecs.NewWorld(), peer{time.UTC, addr, netip.AddrPortFrom(addr, 7), netip.PrefixFrom(addr, 32), unique.Make("a")}
	e := w.Spawn(want)
	m, err := w.Clone(ecs.CloneOptions{}, e)
	require.NoError(t, err)
	assert.True(t, want == *ecs.StoreOf[peer](w).Read(m.CopyOf(e)))
}

func TestOnlyTheTypeEntityIsRewritten(t *testing.T) {
	type (
		defined  ecs.Entity
		embedded struct{ ecs.Entity }
	)
	w := ecs.NewWorld()
	e := w.Spawn()
	w.Add(e, defined(e), embedded{e})
	m, err := w.Clone(ecs.CloneOptions{}, e)
	require.NoError(t, err)
	assert.Equal(t, defined(e), *ecs.StoreOf[defined](w).Read(m.CopyOf(e)))
	assert.Equal(t, embedded{m.CopyOf(e)}, *ecs.StoreOf[embedded](w).Read(m.CopyOf(e)))
}
