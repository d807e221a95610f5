package scene

import (
	"cmp"
	"log/slog"
	"math/rand/v2"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/codec"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/internal/jsontree"
	"github.com/ingot3d/ingot/math32"
)

// stored is the part of a scene that has to do with its files and assets.
type stored struct {
	options      Options
	types        *Types
	firstGravity math32.Vector3
	content      *content

	owned     []library.Handle
	loaded    map[assetKey]library.Handle
	templates map[string]*template      // by path
	reborn    map[ecs.Entity]ecs.Entity // what PutBack made of each entity
	templated int                       // entities in them

	keptSettings  *codec.Unknown
	keptMembers   []jsontree.Node
	keptResources kept
	warnings      []error
	warned        map[string]bool
}

func newStored(s *Scene, types *Types, o Options) stored {
	o.Logger = cmp.Or(o.Logger, slog.Default())
	c := newContent(s.world)
	c.sequence = cmp.Or(o.IDSeed, rand.Uint64())
	return stored{
		options: o, types: types, content: c,
		loaded: map[assetKey]library.Handle{}, templates: map[string]*template{}, warned: map[string]bool{},
		reborn: map[ecs.Entity]ecs.Entity{},
	}
}

// Own hands the scene one load or add of an asset, which it releases when it
// closes. It already owns what its file and prefabs name.
func (s *Scene) Own(h library.Handle) {
	if s.closed {
		s.assets.Release(h)
	} else {
		s.owned = append(s.owned, h)
	}
}

func (s *Scene) releaseAssets() {
	for _, h := range s.owned {
		s.assets.Release(h)
	}
	// An OnDestroy that was held back may yet instantiate a prefab.
	s.owned, s.loaded, s.templates = nil, map[assetKey]library.Handle{}, map[string]*template{}
}
