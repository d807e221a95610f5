package scene

import (
	"fmt"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/identity"
)

// ID names an entity for longer than an [ecs.Entity] does: it is the same after
// a save and a load, and in the copy that Play runs. An entity that came with a
// prefab has the ID of the instance, a slash, and its ID in the prefab.
//
// A new entity's is random unless [Options.IDSeed] is set, so a game that must
// repeat exactly should not order or choose by it.
type ID string

// ID returns e's stable id, or "" if e is not alive.
func (s *Scene) ID(e ecs.Entity) ID {
	if !s.world.Alive(e) {
		return ""
	}
	if id := s.ids.Get(e).ID; id != "" {
		return ID(id)
	}
	return ID(s.ids.Of(e).ID)
}

// Describe adds to e's number the name and id that it has, by which a user can
// find it in a file. It gives out no id, which would change those to come.
func (s *Scene) Describe(e ecs.Entity) string {
	text := e.String()
	if name, _ := Get[Name](s, e); name.Text != "" {
		text += fmt.Sprintf(" %.80q", name.Text)
	}
	if id := s.ids.Get(e).ID; id != "" {
		text += fmt.Sprintf(" (id %q)", id)
	}
	return text
}

// ByID returns the entity with that id, or [ecs.None].
func (s *Scene) ByID(id ID) ecs.Entity { return s.ids.Find(identity.ID(id)) }

// ByName returns the entity whose [Name] is exactly that, or [ecs.None]. Of several
// it is that of the lowest [ecs.Entity.Index]. It visits every name, so keep the result.
// In a handler, it knows what the handler has spawned, added, removed and destroyed so far.
func (s *Scene) ByName(name string) (found ecs.Entity) {
	next := s.world.Preview()
	consider := func(e ecs.Entity) {
		n, _ := next.Read(e, nameType).(*Name)
		if n != nil && n.Text == name && (next.Alive(e) || next.Dying(e) || s.closed) && (found == ecs.None || e.Index() < found.Index()) {
			found = e
		}
	}
	for e, n := range s.names.All() {
		if n.Text == name {
			consider(e)
		}
	}
	for e, typ := range next.Added() {
		if typ == nameType {
			consider(e)
		}
	}
	return found
}

// Roots returns the entities that have no parent, in the order in which they
// are saved. It visits every entity.
func (tools Tools) Roots() []ecs.Entity { return tools.scene.ids.Roots() }

// OrderRoots puts the given roots after all others, in that order.
func (tools Tools) OrderRoots(roots []ecs.Entity) {
	s := tools.scene
	s.ids.Roots()
	for _, e := range roots {
		if s.world.Alive(e) {
			s.ids.RankLast(e)
		}
	}
}

// HasID reports whether e has been given its [ID], as one from a file or a copy has.
func (tools Tools) HasID(e ecs.Entity) bool { return tools.scene.ids.Get(e).ID != "" }
