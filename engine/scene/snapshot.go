package scene

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
)

// Snapshot is the exact state of a scene between two frames or steps: its entities with their ids, its scripts and
// resources, physics, the clock, random numbers, events that wait, and what plugins keep. It refers to assets and
// does not keep them alive. The zero Snapshot is ready for [Scene.Snapshot] or [Scene.ParseSnapshot].
type Snapshot struct {
	scene *Scene
	state ecs.Snapshot
}

// snapshots is a scene's working memory for them.
type snapshots struct {
	codec   *ecs.Codec                // nil until needed
	names   map[library.Source]string // see AssetName
	scratch Snapshot
}

var errEmptySnapshot = errors.New("the snapshot is empty; fill it with Scene.Snapshot or Scene.ParseSnapshot first")

// Snapshot records the scene's state, reusing the memory of into, so that a ring of them allocates nothing.
// It fails inside a handler or a query's loop, and for a component or resource that [ecs.CheckCloneable] refuses.
func (s *Scene) Snapshot(into *Snapshot) error {
	if s.closed {
		return fmt.Errorf("snapshot: %w", errClosed)
	}
	if err := s.world.Save(&into.state); err != nil {
		return fmt.Errorf("snapshot: %w", err)
	}
	into.scene = s
	return nil
}

// Restore returns the scene to one of its snapshots, so that the same input gives the same bits again. No OnStart or OnDestroy
// runs. Entities made since are issued again, so keep none outside the scene. It fails inside a handler or a query's loop.
func (s *Scene) Restore(from *Snapshot) (err error) {
	switch {
	case s.closed:
		err = errClosed
	case from.scene == nil:
		err = errEmptySnapshot
	case from.scene != s:
		err = errors.New("the snapshot is of another scene; pass its bytes to this one's ParseSnapshot")
	default:
		err = s.world.Restore(&from.state)
	}
	if err != nil {
		return fmt.Errorf("restore: %w", err)
	}
	return nil
}

// Hash is [Snapshot.Hash] of the scene as it is now.
func (s *Scene) Hash() (uint64, error) {
	err := s.Snapshot(&s.snapshots.scratch)
	return s.snapshots.scratch.Hash(), err
}

// ParseSnapshot reads what [Snapshot.AppendBinary] gave, for [Scene.Restore]. The bytes may come from another process or
// processor, with the same build of the game and the same setup. The scene may be empty: it loads the assets that they name.
func (s *Scene) ParseSnapshot(data []byte, into *Snapshot) error {
	if err := s.Snapshot(&s.snapshots.scratch); err != nil { // subsystems name their state when it is first saved
		return err
	}
	if err := s.codec().Decode(data, s.world, &into.state); err != nil {
		return fmt.Errorf("parse snapshot: %w", err)
	}
	into.scene = s
	return nil
}

// Hash sums up the state, in the same way in every process and on every processor. Ids, transient fields and where
// the frame falls between two steps are left out. It is no defence against forgery, and is 0 for an empty snapshot.
func (s *Snapshot) Hash() uint64 {
	if s.scene == nil {
		return 0
	}
	return s.scene.codec().Hash(&s.state)
}

// AppendBinary appends the stored form, which is for one build of a game: a replay, or a player who joins late.
func (s *Snapshot) AppendBinary(data []byte) ([]byte, error) {
	if s.scene == nil {
		return data, errEmptySnapshot
	}
	return s.scene.codec().Append(data, &s.state)
}

// Differences returns nothing for two snapshots with one hash. Otherwise it has the first difference in each type of
// component or resource, those of the game's own first, and then the first in anything else. Neither may be empty.
func (s *Snapshot) Differences(other *Snapshot) (all []ecs.Difference) {
	if s.scene == nil || other.scene == nil {
		panic("scene: Differences: " + errEmptySnapshot.Error())
	}
	if s.Hash() == other.Hash() {
		return nil
	}
	if other.scene.assets != s.scene.assets { // whose handles mean nothing here
		data, err := other.AppendBinary(nil)
		if other = new(Snapshot); err == nil {
			err = s.scene.ParseSnapshot(data, other)
		}
		if err != nil {
			return []ecs.Difference{{Path: "stored form", B: err.Error()}}
		}
	}
	found := map[reflect.Type]bool{}
	o := s.scene.codecOptions()
	o.Ignore = func(t reflect.Type) bool { return found[t] }
	for codec := ecs.NewCodec(o); ; {
		d, differ := codec.Compare(&s.state, &other.state)
		if !differ || found[d.Type] {
			break
		}
		all, found[d.Type] = append(all, d), true
	}
	rank := func(d ecs.Difference) int {
		if d.Type == nil || d.Name != "" || isBuiltIn(d.Type) {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(all, func(a, b ecs.Difference) int { return rank(a) - rank(b) })
	return all
}

func (s *Scene) codec() *ecs.Codec {
	if s.snapshots.codec == nil {
		s.snapshots.codec = ecs.NewCodec(s.codecOptions())
	}
	return s.snapshots.codec
}

func (s *Scene) codecOptions() ecs.CodecOptions {
	return ecs.CodecOptions{
		Types: func() (types []reflect.Type) {
			for _, t := range s.types.sorted {
				types = append(types, t.typ)
			}
			return types
		},
		References: s.assetReference,
	}
}
