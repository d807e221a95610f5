package scene

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/internal/jsontree"
)

// SpriteRank orders the sprites that are otherwise level: the higher is on top.
// An entity gets a higher one than all before it with its first [Sprite] or [Text]. A clone,
// a save and a prefab keep their order, though not the numbers. It is 0 if e has neither.
func (tools Tools) SpriteRank(e ecs.Entity) uint64 {
	s := tools.scene
	if !s.world.Alive(e) {
		return 0
	}
	return s.content.stack.rank(e)
}

// SetSpriteRank gives e a rank that [Tools.SpriteRank] returned, to undo a removal
// or to swap two sprites. It does nothing for 0, or if e has no [Sprite] or [Text].
func (tools Tools) SetSpriteRank(e ecs.Entity, rank uint64) {
	s := tools.scene
	if stack := s.content.stack; rank != 0 && stack.has(e) {
		stack.entry(e).Rank, stack.top = rank, max(stack.top, rank)
		stack.redraw(e)
	}
}

// stack keeps the order in which sprites were added. An entity's slot would not
// do, as slots are reused, nor the hierarchy, whose order changes unannounced.
type stack struct {
	world   *ecs.World
	sprites *ecs.Store[Sprite]
	texts   *ecs.Store[Text]
	entries side.Versioned[stacked]
	top     uint64
}

type stacked struct {
	Entity ecs.Entity
	Rank   uint64
	Parts  uint8 // how many of the two it has, by their hooks
}

func (s *stack) rank(e ecs.Entity) uint64 { return s.entries.Get(e).Rank }

func (s *stack) entry(e ecs.Entity) *stacked {
	entry := s.entries.Write(e)
	entry.Entity = e
	return entry
}

// redraw has e drawn in its new place.
func (s *stack) redraw(e ecs.Entity) {
	s.sprites.Write(e)
	s.texts.Write(e)
}

func (s *stack) restored(old, now stacked) {
	if old.Rank != now.Rank {
		s.redraw(now.Entity)
	}
}

func newStack(w *ecs.World) *stack {
	s := &stack{world: w, sprites: ecs.StoreOf[Sprite](w), texts: ecs.StoreOf[Text](w)}
	rankBy(s, s.sprites)
	rankBy(s, s.texts)
	return s
}

func rankBy[T any](s *stack, store *ecs.Store[T]) {
	store.OnAdd(func(e ecs.Entity, _ *T) {
		if s.entry(e).Parts++; s.rank(e) == 0 { // or it was raised while its hooks waited
			s.top++
			s.entry(e).Rank = s.top
		}
	})
	store.OnRemove(func(e ecs.Entity, _ *T) {
		entry := s.entry(e)
		if entry.Parts = max(entry.Parts, 1) - 1; entry.Parts == 0 {
			*entry = stacked{}
		}
	})
}

var spriteType, textType = reflect.TypeFor[Sprite](), reflect.TypeFor[Text]()

func (s *stack) has(e ecs.Entity) bool {
	next := s.world.Preview()
	return next.Read(e, spriteType) != nil || next.Read(e, textType) != nil
}

// preview returns the ranks, and the highest, as they will be once the hooks that wait have run.
func (s *stack) preview() (rankOf func(ecs.Entity) uint64, top uint64) {
	next, top, coming := s.world.Preview(), s.top, map[ecs.Entity]uint64{}
	type part struct {
		entity ecs.Entity
		typ    reflect.Type
	}
	added := map[part]bool{}
	holds := func(e ecs.Entity, typ reflect.Type) bool {
		return added[part{e, typ}] || s.entries.Get(e).Parts > 0 && s.world.Read(e, typ) != nil && next.Read(e, typ) != nil
	}
	for e, typ := range next.Added() {
		other := spriteType
		if typ == spriteType {
			other = textType
		} else if typ != textType {
			continue
		}
		raisedAhead := s.entries.Get(e).Parts == 0 && s.rank(e) != 0 && !added[part{e, typ}]
		if !holds(e, other) && !raisedAhead {
			top++
			coming[e] = top
		}
		added[part{e, typ}] = true
	}
	return func(e ecs.Entity) uint64 {
		if !s.has(e) {
			return 0
		}
		return cmp.Or(coming[e], s.rank(e))
	}, top
}

func (s *stack) raise(e ecs.Entity) {
	if s.has(e) {
		s.top++
		s.entry(e).Rank = s.top
	}
}

func (s *stack) compare(a, b ecs.Entity) int { return cmp.Compare(s.rank(a), s.rank(b)) }

func (s *stack) among(entities []ecs.Entity) (drawn []ecs.Entity) {
	for _, e := range entities {
		if s.has(e) {
			drawn = append(drawn, e)
		}
	}
	return drawn
}

// plainOrder returns the sprites among a document's entities, bottom first, if it has
// no "raised": in the order given, with those of each instance as its prefab has them.
func (c *content) plainOrder(entities []ecs.Entity) []ecs.Entity {
	placeOf, instanceOf, places := map[ecs.Entity]int{}, map[ecs.Entity]ecs.Entity{}, map[ecs.Entity][]int{}
	for _, e := range entities {
		if i := c.identities.Get(e); i.entity == e && i.prefab != nil {
			for n, original := range i.prefab.stacking {
				member := c.find(i.prefab.idIn(i.id, original))
				placeOf[member], instanceOf[member] = n, e
			}
		}
	}
	order := c.stack.among(entities)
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
	plain := w.plainOrder(w.entities)
	rest := slices.Clone(plain)
	rankOf, _ := w.stack.preview()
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
		ids[n] = jsontree.Node{Kind: jsontree.String, Text: string(w.identity(e).id), Row: true}
	}
	return arrayOf(ids)
}

// restack ranks the sprites that were read. It passes over an id that is gone, so
// that deleting an entity, here or from a prefab, breaks no file.
func (r *reader) restack() {
	living := slices.DeleteFunc(slices.Clone(r.roots), func(e ecs.Entity) bool { return !r.world.Alive(e) })
	entities, _ := r.subtrees(living) // the depth has been checked
	base := r.stack.top
	for _, e := range r.plainOrder(entities) {
		r.stack.raise(e)
	}
	for _, n := range r.raised {
		if e := r.find(r.current(ID(n.Text))); r.stack.rank(e) > base {
			r.stack.raise(e)
		}
	}
}

// findStacking notes the order of a prefab's sprites, unless it is that of its tree.
func (t *template) findStacking(all []ecs.Entity) {
	if drawn := t.stack.among(all); !slices.IsSortedFunc(drawn, t.stack.compare) {
		slices.SortFunc(drawn, t.stack.compare)
		t.stacking = drawn
	}
}
