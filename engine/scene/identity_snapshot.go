package scene

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/side"
)

// savedIdentities is what a snapshot holds of a scene's ids and its order of sprites.
type savedIdentities struct {
	identities    side.Saved[identity]
	sprites       side.Saved[stacked]
	sequence, top uint64
	ranks         int
}

// attachIdentities has the world's snapshots cover ids. They are not hashed, being random and given on demand.
func (s *Scene) attachIdentities() error {
	c := s.content
	return ecs.Attach(s.world, reserved+"identities", ecs.Attachment[savedIdentities]{
		Save: func(into *savedIdentities) {
			c.identities.Save(&into.identities)
			c.stack.entries.Save(&into.sprites)
			into.sequence, into.ranks, into.top = c.sequence, c.ranks, c.stack.top
		},
		Restore: func(from *savedIdentities) {
			c.identities.Restore(&from.identities, c.reindex)
			c.stack.entries.Restore(&from.sprites, c.stack.restored)
			c.sequence, c.ranks, c.stack.top = from.sequence, from.ranks, from.top
			clear(s.reborn)
		},
		Hash:   func(*savedIdentities) uint64 { return 0 },
		Append: appendIdentities,
		Decode: s.decodeIdentities,
	})
}

// reindex keeps byID true when one identity takes another's slot.
func (c *content) reindex(old, now identity) {
	if c.byID[old.id] == old.entity {
		delete(c.byID, old.id)
	}
	if now.entity != ecs.None {
		c.byID[now.id] = now.entity
	}
}

// storedIdentities is savedIdentities for another process.
type storedIdentities struct {
	Identities    []storedIdentity
	Sprites       []stacked
	Prefabs       []string // as from the library's root
	Sequence, Top uint64
	Ranks         int
}

type storedIdentity struct {
	Entity ecs.Entity
	ID     ID
	Rank   int
	Prefab int // its place in Prefabs, from 1
	Row    bool
}

func appendIdentities(dst []byte, from *savedIdentities) ([]byte, error) {
	all := storedIdentities{Sequence: from.sequence, Top: from.top, Ranks: from.ranks}
	places := map[*template]int{nil: 0}
	for i := range from.identities.Values() {
		if _, known := places[i.prefab]; !known {
			all.Prefabs = append(all.Prefabs, i.prefab.portable)
			places[i.prefab] = len(all.Prefabs)
		}
		all.Identities = append(all.Identities, storedIdentity{i.entity, i.id, i.rank, places[i.prefab], i.row})
	}
	for sprite := range from.sprites.Values() {
		all.Sprites = append(all.Sprites, sprite)
	}
	out := bytes.NewBuffer(dst)
	err := gob.NewEncoder(out).Encode(all)
	return out.Bytes(), err
}

// maxStoredSlot bounds the memory that damaged bytes can ask for.
const maxStoredSlot = 1 << 28

var errStoredIdentities = errors.New("the ids are damaged")

func (s *Scene) decodeIdentities(data []byte, into *savedIdentities) error {
	var all storedIdentities
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&all); err != nil {
		return fmt.Errorf("%w: %w", errStoredIdentities, err)
	}
	prefabs := make([]*template, 1+len(all.Prefabs))
	for n, path := range all.Prefabs {
		var err error
		if prefabs[1+n], err = s.template(path, []string{}); err != nil {
			return fmt.Errorf("prefab: %w", err)
		}
	}
	for _, i := range all.Identities {
		if i.Entity.Index() > maxStoredSlot || i.Prefab < 0 || i.Prefab >= len(prefabs) || i.ID == "" {
			return errStoredIdentities
		}
		kept := s.content.identities.Get(s.content.byID[i.ID]).kept // what the scene's own file said of it
		into.identities.Put(i.Entity, identity{i.Entity, i.ID, i.Rank, prefabs[i.Prefab], kept, i.Row})
	}
	for _, sprite := range all.Sprites {
		if sprite.Entity.Index() > maxStoredSlot {
			return errStoredIdentities
		}
		into.sprites.Put(sprite.Entity, sprite)
	}
	into.sequence, into.ranks, into.top = all.Sequence, all.Ranks, all.Top
	return nil
}
