package scene

import (
	"maps"

	"github.com/ingot3d/ingot/ecs"
)

// Clone returns a scene that starts as a two-pass copy of s, with its resources,
// and shares only its assets. Each entity has the same [ID] in both, and a
// reference leads to the copy. Physics starts afresh from the components.
// In a handler, it has what the handler has spawned, added, removed and destroyed so far.
// A component or resource that [ecs.CheckCloneable] refuses is an error.
func (s *Scene) Clone() (*Scene, error) {
	if s.closed {
		return nil, errClosed
	}
	o := s.options
	o.Physics = s.physicsOptions()
	c, err := s.factory.New(o)
	if err != nil {
		return nil, err
	}
	c.pace.random = s.pace.random
	s.content.roots()
	for e := range s.world.Entities() {
		s.bodies.CatchUp(e)
	}
	rankOf, top := s.content.stack.preview()
	c.content.stack.top = top
	copies, err := s.world.CloneAll(ecs.CloneOptions{Into: c.world})
	if err != nil {
		c.Close()
		return nil, err
	}
	c.content.byID = make(map[ID]ecs.Entity, copies.Len())
	for original, e := range copies.All() {
		i := s.content.identities.Get(original)
		i.entity = e
		*c.content.identities.Write(e), c.content.byID[i.id] = i, e
		if rank := rankOf(original); rank != 0 {
			c.content.stack.entry(e).Rank = rank
		}
	}
	c.content.ranks, c.content.filed = s.content.ranks, s.content.filed
	if o.IDSeed != 0 {
		c.content.sequence = s.content.sequence
	}
	c.keptSettings, c.keptMembers, c.keptResources = s.keptSettings, s.keptMembers, s.keptResources
	c.templates, c.templated, c.loaded, c.warned = maps.Clone(s.templates), s.templated, maps.Clone(s.loaded), maps.Clone(s.warned)
	for _, h := range s.owned {
		s.assets.Retain(h)
		c.Own(h)
	}
	return c, nil
}
