package document

import (
	"reflect"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
)

// links makes references follow ids. One to a deleted entity is left as it is, and
// is saved as none. When an entity with that id appears, by undo or by a paste,
// the reference is pointed at it.
type links struct {
	graves map[ecs.Entity]scene.ID // of what was deleted
	// holders lists, by id, the components that may refer to it. During play it
	// is nil until it is needed, and again whenever scripts have run.
	holders map[scene.ID]map[holder]struct{}
}

type holder struct {
	id  scene.ID
	typ reflect.Type
}

// current returns the living entity that e stands for, or else e.
func (s *session) current(e ecs.Entity) ecs.Entity {
	if id, buried := s.graves[e]; buried {
		if now := s.scene.ByID(id); now != ecs.None {
			return now
		}
	}
	return e
}

// index notes what e's component refers to, and reports whether any of it has come back.
func (s *session) index(e ecs.Entity, typ reflect.Type) (stale bool) {
	value := s.world.Read(e, typ)
	if value == nil {
		return false
	}
	// A type that cannot be copied is not registered, so nothing edits or saves it.
	_, _ = s.world.Copy(value, func(target ecs.Entity) ecs.Entity {
		id, buried := s.graves[target]
		if !buried {
			id = s.scene.ID(target)
		}
		if id != "" && s.holders != nil {
			if s.holders[id] == nil {
				s.holders[id] = map[holder]struct{}{}
			}
			s.holders[id][holder{s.scene.ID(e), typ}] = struct{}{}
		}
		stale = stale || s.current(target) != target
		return target
	})
	return stale
}

func (s *session) relink(e ecs.Entity, typ reflect.Type) {
	if s.index(e, typ) {
		value := s.world.Write(e, typ)
		mended, _ := s.world.Copy(value, s.current) // as index just did
		reflect.ValueOf(value).Elem().Set(reflect.ValueOf(mended).Elem())
	}
}

func (s *session) indexAll() {
	s.holders = map[scene.ID]map[holder]struct{}{}
	for e := range s.world.Entities() {
		for typ := range s.world.Components(e) {
			s.index(e, typ)
		}
	}
}

// welcome mends the references from and to a subtree that has just appeared.
func (s *session) welcome(root ecs.Entity) {
	if s.holders == nil && len(s.graves) > 0 {
		s.indexAll()
	}
	s.walk(root, func(e ecs.Entity) {
		for typ := range s.world.Components(e) {
			s.relink(e, typ)
		}
		for h := range s.holders[s.scene.ID(e)] {
			s.relink(s.scene.ByID(h.id), h.typ)
		}
	})
}
