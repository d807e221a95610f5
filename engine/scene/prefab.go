package scene

import (
	"cmp"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Prefab is the path of a scene file that has one root. As a field of a
// component it is stored relative to the scene's file, like an asset.
type Prefab string

// InstanceOptions say where [Scene.Instantiate] puts a prefab's root. The zero
// value makes it a root of the scene, placed as in the prefab.
type InstanceOptions struct {
	Parent ecs.Entity // whose last child it becomes

	// These are relative to Parent. Each that is unset, or all zero, is the prefab's.
	Position opt.Value[math32.Vector3]
	Rotation math32.Quaternion
	Scale    math32.Vector3
}

// Instantiate clones a prefab and returns the copy of its root, which is in its
// place before the copy's bodies and scripts start. A script may call it.
//
// The scene reads each prefab once, or again after [Tools.SavePrefab], and keeps its assets until it closes.
// It saves an instance as the prefab's path and what differs from the prefab.
func (s *Scene) Instantiate(prefab Prefab, o InstanceOptions) (ecs.Entity, error) {
	if s.gone() {
		return ecs.None, errClosed
	}
	defer s.world.Begin().End() // so that hooks find it in its place
	root, err := s.files.Instantiate(prefab, o.Parent)
	if at := s.transforms.Write(root); at != nil {
		at.Position, at.Rotation, at.Scale = o.Position.Or(at.Position), cmp.Or(o.Rotation, at.Rotation), cmp.Or(o.Scale, at.Scale)
	}
	return root, err
}

// PrefabOf returns the prefab of which e is the root of an instance, or "".
func (tools Tools) PrefabOf(e ecs.Entity) Prefab {
	s := tools.scene
	if i := s.ids.Get(e); i.Prefab != nil && s.world.Alive(e) {
		return Prefab(i.Prefab.Path)
	}
	return ""
}

// SavePrefab writes root and its descendants to a file, as [Scene.Save] does.
// References to other entities are saved as none. The scene is not changed: its
// instances of that prefab stay as they are, and those made later follow the new file.
// With HotReload, the engine then brings them up to date, as after any edit of the file.
func (tools Tools) SavePrefab(root ecs.Entity, path string) error {
	return tools.scene.files.SavePrefab(root, path)
}
