package identity

import (
	"cmp"
	"reflect"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/side"
)

// Stack keeps the order in which sprites and texts were added. An entity's slot would not
// do, as slots are reused, nor the hierarchy, whose order changes unannounced.
type Stack struct {
	world        *ecs.World
	sprite, text reflect.Type
	entries      side.Versioned[stacked]
	top          uint64
}

type stacked struct {
	Entity ecs.Entity
	Rank   uint64
	Parts  uint8 // how many of the two it has, by their hooks
}

func newStack[Sprite, Text any](w *ecs.World) *Stack {
	s := &Stack{world: w, sprite: reflect.TypeFor[Sprite](), text: reflect.TypeFor[Text]()}
	rankBy(s, ecs.StoreOf[Sprite](w))
	rankBy(s, ecs.StoreOf[Text](w))
	return s
}

func rankBy[T any](s *Stack, store *ecs.Store[T]) {
	store.OnAdd(func(e ecs.Entity, _ *T) {
		entry := s.entry(e)
		if entry.Parts++; entry.Rank == 0 { // or it was raised while its hooks waited
			s.top++
			entry.Rank = s.top
		}
	})
	store.OnRemove(func(e ecs.Entity, _ *T) {
		entry := s.entry(e)
		if entry.Parts = max(entry.Parts, 1) - 1; entry.Parts == 0 {
			*entry = stacked{}
		}
	})
}

// Rank returns a living entity's, which is 0 if it is not on the stack.
func (s *Stack) Rank(e ecs.Entity) uint64 { return s.entries.Get(e).Rank }

// Top returns the highest rank that has been given.
func (s *Stack) Top() uint64 { return s.top }

// SetRank does nothing for 0, or if e is not drawn.
func (s *Stack) SetRank(e ecs.Entity, rank uint64) {
	if rank != 0 && s.has(e) {
		s.entry(e).Rank, s.top = rank, max(s.top, rank)
		s.redraw(e)
	}
}

// Raise puts a new entity on top, if it is drawn.
func (s *Stack) Raise(e ecs.Entity) {
	if s.has(e) {
		s.top++
		s.entry(e).Rank = s.top
	}
}

// Among returns those that are drawn.
func (s *Stack) Among(entities []ecs.Entity) (drawn []ecs.Entity) {
	for _, e := range entities {
		if s.has(e) {
			drawn = append(drawn, e)
		}
	}
	return drawn
}

func (s *Stack) entry(e ecs.Entity) *stacked {
	entry := s.entries.Write(e)
	entry.Entity = e
	return entry
}

// redraw has e drawn in its new place.
func (s *Stack) redraw(e ecs.Entity) {
	s.world.Write(e, s.sprite)
	s.world.Write(e, s.text)
}

func (s *Stack) restored(old, now stacked) {
	if old.Rank != now.Rank {
		s.redraw(now.Entity)
	}
}

func (s *Stack) has(e ecs.Entity) bool {
	next := s.world.Preview()
	return next.Read(e, s.sprite) != nil || next.Read(e, s.text) != nil
}

func (s *Stack) compare(a, b ecs.Entity) int { return cmp.Compare(s.Rank(a), s.Rank(b)) }

// Preview returns the ranks, and the highest, as they will be once the hooks that wait have run.
func (s *Stack) Preview() (rankOf func(ecs.Entity) uint64, top uint64) {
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
		other := s.sprite
		if typ == s.sprite {
			other = s.text
		} else if typ != s.text {
			continue
		}
		raisedAhead := s.entries.Get(e).Parts == 0 && s.Rank(e) != 0 && !added[part{e, typ}]
		if !holds(e, other) && !raisedAhead {
			top++
			coming[e] = top
		}
		added[part{e, typ}] = true
	}
	return func(e ecs.Entity) uint64 {
		if rank := cmp.Or(coming[e], s.Rank(e)); rank != 0 && s.has(e) {
			return rank
		}
		return 0
	}, top
}
