package scene

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/ingot3d/ingot/ecs"
)

// Taken is a subtree that [Tools.Take] removed. It keeps no asset alive.
type Taken struct {
	from     *Scene
	entities []takenEntity // parents first
}

type takenEntity struct {
	identity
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
	t.add(root)
	for e := range s.world.Descendants(root) {
		t.add(e)
	}
	s.world.Destroy(root)
	return t
}

func (t *Taken) add(e ecs.Entity) {
	s := t.from
	taken := takenEntity{identity: *s.content.identity(e), parent: s.world.Parent(e), spriteRank: s.Tools().SpriteRank(e)}
	for typ, value := range s.world.Components(e) {
		moved := reflect.New(typ)
		moved.Elem().Set(reflect.ValueOf(value).Elem())
		taken.components = append(taken.components, moved.Interface())
	}
	t.entities = append(t.entities, taken)
}

// PutBack undoes [Tools.Take], once, and returns the root, which is the last
// child of parent or else a root. After an error it has added nothing.
//
// The entities are new ones with the old ids, components, prefabs and order. No
// [ecs.Entity] in a component is rewritten, theirs included: a caller that noted
// the old ones' ids can [Scene.ByID] the new.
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
		if s.ByID(taken.id) != ecs.None {
			return ecs.None, fmt.Errorf("put back: another entity now has the id %q; remove that first", taken.id)
		}
	}
	defer s.world.Begin().End() // so that hooks find the ids in place
	first, entities := t.entities[0], t.entities
	now := map[ecs.Entity]ecs.Entity{first.parent: parent}
	*t = Taken{}
	for _, taken := range entities {
		e := s.world.Spawn(taken.components...)
		i := s.content.assign(e, taken.id)
		i.rank, i.prefab, i.kept = taken.rank, taken.prefab, taken.kept
		s.Tools().SetSpriteRank(e, taken.spriteRank)
		now[taken.entity] = e
		_ = s.world.SetParent(e, now[taken.parent]) // e is new, and its parent alive
	}
	return now[first.entity], nil
}
