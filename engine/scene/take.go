package scene

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/identity"
)

// Taken is a subtree that [Tools.Take] removed. It keeps no asset alive.
type Taken struct {
	from     *Scene
	entities []takenEntity // parents first
}

type takenEntity struct {
	identity.Identity
	parent     ecs.Entity
	spriteRank uint64
	components []any
}

// Take destroys root and its descendants, and returns all that [Tools.PutBack]
// needs to undo that, or nil if root is not alive. Unlike [Tools.Copy] it cannot
// fail, and keeps what files do not hold.
func (tools Tools) Take(root ecs.Entity) *Taken {
	s := tools.scene
	if !s.world.Alive(root) {
		return nil
	}
	t := &Taken{from: s}
	rankOf, _ := s.ids.Stack.Preview()
	for waiting := []ecs.Entity{root}; len(waiting) > 0; waiting = waiting[1:] {
		t.add(waiting[0], rankOf(waiting[0]))
		waiting = slices.AppendSeq(waiting, s.world.Preview().Children(waiting[0]))
	}
	s.world.Destroy(root)
	return t
}

func (t *Taken) add(e ecs.Entity, spriteRank uint64) {
	s := t.from
	s.bodies.CatchUp(e)
	taken := takenEntity{Identity: *s.ids.Of(e), parent: s.world.Parent(e), spriteRank: spriteRank}
	for typ, value := range s.world.Preview().Components(e) {
		if typ == reflect.TypeFor[ecs.Disabled]() { // it is derived
			continue
		}
		moved := reflect.New(typ)
		moved.Elem().Set(reflect.ValueOf(value).Elem())
		taken.components = append(taken.components, moved.Interface())
	}
	t.entities = append(t.entities, taken)
}

// PutBack undoes [Tools.Take], once, and returns the root, which is the last
// child of parent or else a root. After an error it has added nothing.
//
// The entities are new ones with the old ids, components, prefabs and order. Each
// [ecs.Entity] in the scene's components and resources that stood for an old one is pointed at the new.
func (tools Tools) PutBack(t *Taken, parent ecs.Entity) (ecs.Entity, error) {
	s := tools.scene
	switch {
	case s.closed:
		return ecs.None, errClosed
	case t == nil || t.from != s:
		return ecs.None, errors.New("put back: it was not taken from this scene, or is back already")
	case parent != ecs.None && !s.world.Alive(parent):
		return ecs.None, fmt.Errorf("put back: parent %v %w", parent, ecs.ErrNotAlive)
	}
	for _, taken := range t.entities {
		if s.ids.Find(taken.ID) != ecs.None {
			return ecs.None, fmt.Errorf("put back: another entity now has the id %q; remove that first", taken.ID)
		}
	}
	defer s.world.Begin().End() // so that hooks find the ids in place
	first, entities := t.entities[0], t.entities
	now := map[ecs.Entity]ecs.Entity{first.parent: parent}
	*t = Taken{}
	for _, taken := range entities {
		e := s.world.Spawn(taken.components...)
		i := s.ids.Assign(e, taken.ID)
		i.Rank, i.Prefab, i.Kept, i.Row = taken.Rank, taken.Prefab, taken.Kept, taken.Row
		s.Tools().SetSpriteRank(e, taken.spriteRank)
		now[taken.Entity] = e
		s.ids.Succeed(taken.Entity, e)
		_ = s.world.SetParent(e, now[taken.parent]) // e is new, and its parent alive
	}
	s.ids.Redirect()
	return now[first.Entity], nil
}
