package ecs_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/ingot3d/ingot/ecs"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func foreseen(w *ecs.World) map[ecs.Entity]string {
	all, p := map[ecs.Entity]string{}, w.Preview()
	for e := range p.Entities() {
		all[e] = fmt.Sprint(slices.Collect(p.Children(e)), p.Read(e, reflect.TypeFor[label]()))
		for typ, value := range p.Components(e) {
			all[e] += fmt.Sprint(typ, reflect.ValueOf(value).Elem())
		}
	}
	return all
}

func present(w *ecs.World) map[ecs.Entity]string {
	all := map[ecs.Entity]string{}
	for e := range w.Entities() {
		all[e] = fmt.Sprint(slices.Collect(w.Children(e)), w.Read(e, reflect.TypeFor[label]()))
		for typ, value := range w.Components(e) {
			all[e] += fmt.Sprint(typ, reflect.ValueOf(value).Elem())
		}
	}
	return all
}

func TestAPreviewFromAScopeOrAHookIsTheWorldAfterwards(t *testing.T) {
	for seed := range uint64(20) {
		w, entities := populate(8)
		random := rand.New(rand.NewPCG(seed, 1))
		var previews []map[ecs.Entity]string
		look := func(ecs.Entity, *label) { previews = append(previews, foreseen(w)) }
		ecs.StoreOf[label](w).OnAdd(look)
		ecs.StoreOf[label](w).OnRemove(look)
		for range 4 {
			scope := w.Begin()
			for i := range 12 {
				switch e := entities[random.IntN(len(entities))]; random.IntN(7) {
				case 0:
					w.Destroy(e)
				case 1:
					entities = append(entities, w.Spawn(label{"new"}))
				case 2, 3:
					w.Add(e, label{fmt.Sprint(i)}, health(i))
				case 4:
					ecs.StoreOf[label](w).Remove(e)
				default:
					_ = w.SetParent(e, entities[random.IntN(len(entities))]) // a cycle is refused
				}
			}
			previews = append(previews[:0], foreseen(w))
			other := ecs.NewWorld()
			copies, err := w.CloneAll(ecs.CloneOptions{Into: other})
			require.NoError(t, err)
			scope.End()

			for _, preview := range previews {
				require.Equal(t, present(w), preview, "seed %d", seed)
			}
			require.Equal(t, w.Len(), other.Len())
			for e := range w.Entities() {
				require.Equal(t, ecs.StoreOf[label](w).Read(e), ecs.StoreOf[label](other).Read(copies.CopyOf(e)))
			}
		}
	}
}

func TestRedirectChangesOnlyWhatReferredToTheEntity(t *testing.T) {
	type party struct {
		members []ecs.Entity
		scores  map[ecs.Entity]int
		cache   []int `ecs:"transient"`
	}
	w := ecs.NewWorld()
	old, heir, other := w.Spawn(), w.Spawn(), w.Spawn()
	untouched := []ecs.Entity{other}
	a, b := w.Spawn(party{[]ecs.Entity{other, old}, map[ecs.Entity]int{old: 3}, []int{1}}), w.Spawn(party{members: untouched})
	resource := ecs.SetResource(w, party{members: []ecs.Entity{old}})
	tracker := ecs.NewTracker[party](w)
	changed(tracker)
	w.Destroy(old)

	w.Redirect(func(e ecs.Entity) ecs.Entity {
		if e == old {
			return heir
		}
		return e
	})
	assert.Equal(t, party{[]ecs.Entity{other, heir}, map[ecs.Entity]int{heir: 3}, []int{1}}, *ecs.StoreOf[party](w).Read(a))
	assert.Same(t, &untouched[0], &ecs.StoreOf[party](w).Read(b).members[0])
	assert.Equal(t, []ecs.Entity{heir}, resource.members)
	assert.Equal(t, []ecs.Entity{a}, changed(tracker))
}
