package scene

import (
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/ecs"
)

// Files is what a scene needs of the code that reads and writes its files, which gives it with [Provide].
// A game calls the scene's methods instead.
type Files interface {
	// These are as the methods of [Scene] and [Tools].
	Marshal(path string) ([]byte, error)
	Copy(roots []ecs.Entity) ([]byte, error)
	Paste(data []byte, parent ecs.Entity) ([]ecs.Entity, error)
	SavePrefab(root ecs.Entity, path string) error
	// Instantiate leaves the root placed as it is in the prefab.
	Instantiate(prefab Prefab, parent ecs.Entity) (ecs.Entity, error)

	// Cloned tells of a copy of the scene, and Released that the scene has let go of its assets.
	Cloned(clone *Scene)
	Released()
}

var errClosed = errors.New("the scene is closed")

// Save writes the scene to a file, atomically. The same scene gives the same
// bytes. It fails for a component or resource that is not registered, for an asset that
// the program made and has not named, and if the file would contain itself.
//
// In a handler, it has what the handler has spawned, added, removed and destroyed so far.
func (s *Scene) Save(path string) error {
	data, err := s.Marshal(path)
	if err != nil {
		return err
	}
	return s.assets.WriteFile(path, data)
}

// Marshal returns what [Scene.Save] would write to path.
func (s *Scene) Marshal(path string) ([]byte, error) { return s.files.Marshal(path) }

// Copy returns the roots and their descendants as text, for [Tools.Paste].
// A root that is beneath another is copied once.
func (tools Tools) Copy(roots ...ecs.Entity) ([]byte, error) { return tools.scene.files.Copy(roots) }

// Paste adds what [Tools.Copy] gave, beneath parent or as roots, and returns
// the new entities that stand for Copy's roots. After an error it has added none.
//
// An entity keeps its [ID] if that is free, as it is after a cut or a delete,
// and gets a new one otherwise. A reference to an entity that was not copied
// leads to the one in this scene with its id, or to none.
// References to the entities that were cut are pointed at those that are pasted in their place.
func (tools Tools) Paste(data []byte, parent ecs.Entity) ([]ecs.Entity, error) {
	s := tools.scene
	if s.gone() {
		return nil, errClosed
	}
	if parent != ecs.None && !s.world.Alive(parent) {
		return nil, fmt.Errorf("paste: parent %v %w", parent, ecs.ErrNotAlive)
	}
	return s.files.Paste(data, parent)
}
