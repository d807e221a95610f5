package scene

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
)

// released is the name of every handle that is not alive.
const released = "released"

// namePrefix marks a name from SetName. Any other asset goes by its part, "#" and its path.
const namePrefix = "name:"

// AssetName returns a text for an asset that is the same in every process of a game, wherever its folder is,
// for the stored form of a snapshot.
func (tools Tools) AssetName(h library.Handle) string {
	s := tools.scene
	source, alive := s.assets.Host().Identify(h)
	if !alive {
		return released
	}
	if known := s.snapshots.names[source]; known != "" {
		return known
	}
	path := source.Path
	if path != "" {
		path = s.assets.Relative(s.workingFolder(), path)
	}
	if s.snapshots.names == nil {
		s.snapshots.names = map[library.Source]string{}
	}
	s.snapshots.names[source] = source.Part + "#" + path
	if source.Name != "" {
		s.snapshots.names[source] = namePrefix + source.Name
	}
	return s.snapshots.names[source]
}

// FindAsset undoes [Tools.AssetName], for a handle of that type. The scene owns what it has to load.
func (tools Tools) FindAsset(handleType reflect.Type, name string) (library.Handle, error) {
	s, kind := tools.scene, tools.scene.assets.Kind(handleType)
	part, path, hasPath := strings.Cut(name, "#")
	given, named := strings.CutPrefix(name, namePrefix)
	switch {
	case kind != nil && name == released:
		return kind.Handle(math.MaxUint64), nil
	case kind == nil || !hasPath && !named:
		return nil, fmt.Errorf("%.80q names no %v", name, handleType)
	}
	source := library.Source{Part: part}
	if named {
		source = library.Source{Name: given}
	} else if path != "" {
		source.Path = s.assets.Beside(s.workingFolder(), path)
	}
	h, err := s.assets.Load(handleType, source)
	if err != nil {
		return nil, err
	}
	if slices.Contains(s.owned, h) {
		s.assets.Release(h)
	} else {
		s.Own(h)
	}
	return h, nil
}

// workingFolder returns a file in the folder that the game's paths count from.
func (s *Scene) workingFolder() string {
	path, _ := s.assets.Resolve("snapshot") // "" if the folder is gone, and paths then stay whole
	return path
}

func (s *Scene) assetReference(t reflect.Type) (ecs.Reference, bool) {
	kind := s.assets.Kind(t)
	if kind == nil {
		return ecs.Reference{}, false
	}
	return ecs.Reference{
		Name: func(number uint64) (string, error) { return s.Tools().AssetName(kind.Handle(number)), nil },
		Find: func(name string) (uint64, error) {
			h, err := s.Tools().FindAsset(t, name)
			if err != nil {
				return 0, err
			}
			return reflect.ValueOf(h).Uint(), nil
		},
	}, true
}
