package scenefile

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/identity"
	"github.com/ingot3d/ingot/internal/jsontree"
)

// plainOrder returns the sprites among a document's entities, bottom first, if it has
// no "raised": in the order given, with those of each instance as its prefab has them.
func plainOrder(c *identity.Table, entities []ecs.Entity) []ecs.Entity {
	placeOf, instanceOf, places := map[ecs.Entity]int{}, map[ecs.Entity]ecs.Entity{}, map[ecs.Entity][]int{}
	for _, e := range entities {
		if i := c.Get(e); i.Entity == e && i.Prefab != nil {
			for n, original := range i.Prefab.Stacking {
				member := c.Find(i.Prefab.IDIn(i.ID, original))
				placeOf[member], instanceOf[member] = n, e
			}
		}
	}
	order := c.Stack.Among(entities)
	for n, e := range order {
		if instance := instanceOf[e]; instance != ecs.None {
			places[instance] = append(places[instance], n)
		}
	}
	var members []ecs.Entity
	for _, taken := range places {
		members = members[:0]
		for _, n := range taken {
			members = append(members, order[n])
		}
		slices.SortFunc(members, func(a, b ecs.Entity) int { return cmp.Compare(placeOf[a], placeOf[b]) })
		for i, n := range taken {
			order[n] = members[i]
		}
	}
	return order
}

// raised lists the sprites that a load must lift to the top in turn, to go from
// the plain order to the present one.
func (w *writer) raised() jsontree.Node {
	plain := plainOrder(w.Table, w.entities)
	rest := slices.Clone(plain)
	rankOf, _ := w.Stack.Preview()
	ranks := make(map[ecs.Entity]uint64, len(rest))
	for _, e := range rest {
		ranks[e] = rankOf(e)
	}
	slices.SortStableFunc(rest, func(a, b ecs.Entity) int { return cmp.Compare(ranks[a], ranks[b]) })
	for _, e := range plain {
		if len(rest) > 0 && e == rest[0] {
			rest = rest[1:]
		}
	}
	ids := make([]jsontree.Node, len(rest))
	for n, e := range rest {
		ids[n] = jsontree.Node{Kind: jsontree.String, Text: string(w.Of(e).ID), Row: true}
	}
	return arrayOf(ids)
}

// restack ranks the sprites that were read. It passes over an id that is gone, so
// that deleting an entity, here or from a prefab, breaks no file.
func (r *reader) restack() {
	living := slices.DeleteFunc(slices.Clone(r.roots), func(e ecs.Entity) bool { return !r.World.Alive(e) })
	entities, _ := subtrees(r.Table, living) // the depth has been checked
	base := r.Stack.Top()
	for _, e := range plainOrder(r.Table, entities) {
		r.Stack.Raise(e)
	}
	for _, n := range r.raised {
		if e := r.Find(r.current(identity.ID(n.Text))); r.Stack.Rank(e) > base {
			r.Stack.Raise(e)
		}
	}
}
