package identity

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
	identities    side.Saved[Identity]
	sprites       side.Saved[stacked]
	sequence, top uint64
	ranks         int
}

// Attach has the world's snapshots cover ids. They are not hashed, being random and given on demand.
// Load gives the prefab that has a portable path, for a snapshot of another process.
func (t *Table) Attach(load func(path string) (*Prefab, error)) error {
	return ecs.Attach(t.World, "ingot.identities", ecs.Attachment[savedIdentities]{
		Save: func(into *savedIdentities) {
			t.identities.Save(&into.identities)
			t.Stack.entries.Save(&into.sprites)
			into.sequence, into.ranks, into.top = t.Sequence, t.ranks, t.Stack.top
		},
		Restore: func(from *savedIdentities) {
			t.identities.Restore(&from.identities, t.reindex)
			t.Stack.entries.Restore(&from.sprites, t.Stack.restored)
			t.Sequence, t.ranks, t.Stack.top = from.sequence, from.ranks, from.top
			t.successors = successors{} // their entities may be issued again
		},
		Hash:   func(*savedIdentities) uint64 { return 0 },
		Append: appendIdentities,
		Decode: func(data []byte, into *savedIdentities) error { return t.decode(data, into, load) },
	})
}

// storedIdentities is savedIdentities for another process.
type storedIdentities struct {
	Identities    []storedIdentity
	Sprites       []stacked
	Prefabs       []string // their portable paths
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
	places := map[*Prefab]int{nil: 0}
	for i := range from.identities.Values() {
		if _, known := places[i.Prefab]; !known {
			all.Prefabs = append(all.Prefabs, i.Prefab.Portable)
			places[i.Prefab] = len(all.Prefabs)
		}
		all.Identities = append(all.Identities, storedIdentity{i.Entity, i.ID, i.Rank, places[i.Prefab], i.Row})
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

func (t *Table) decode(data []byte, into *savedIdentities, load func(string) (*Prefab, error)) error {
	var all storedIdentities
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&all); err != nil {
		return fmt.Errorf("%w: %w", errStoredIdentities, err)
	}
	prefabs := make([]*Prefab, 1+len(all.Prefabs))
	for n, path := range all.Prefabs {
		var err error
		if prefabs[1+n], err = load(path); err != nil {
			return fmt.Errorf("prefab: %w", err)
		}
	}
	for _, i := range all.Identities {
		if i.Entity.Index() > maxStoredSlot || i.Prefab < 0 || i.Prefab >= len(prefabs) || i.ID == "" {
			return errStoredIdentities
		}
		kept := t.Get(t.byID[i.ID]).Kept // what the scene's own file said of it
		into.identities.Put(i.Entity, Identity{i.Entity, i.ID, i.Rank, prefabs[i.Prefab], kept, i.Row})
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
