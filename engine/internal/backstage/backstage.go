// Package backstage is what the engine does to scenes, libraries, input and menus, and games must not.
package backstage

import (
	"log/slog"
	"reflect"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/internal/backstage/link"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/ui"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

var (
	// NewTypes returns the built-in components.
	NewTypes = link.NewTypes.(func() *scene.Types)
	// NewScene returns an empty scene.
	NewScene = link.NewScene.(func(*library.Library, *scene.Types, scene.Options) (*scene.Scene, error))
	// LoadScene returns the scene in a file, whose physics settings take the place of o's.
	LoadScene = link.LoadScene.(func(l *library.Library, t *scene.Types, path string, o scene.Options) (*scene.Scene, error))
	// ParseScene is LoadScene for data that stands for the file at path.
	ParseScene = link.ParseScene.(func(l *library.Library, t *scene.Types, path string, data []byte, o scene.Options) (*scene.Scene, error))

	// Sync brings physics up to date with the components that changed.
	Sync = link.Sync.(func(*scene.Scene) error)
	// Step syncs, advances physics, and writes the results to components.
	Step = link.Step.(func(s *scene.Scene, dt float32) error)
	// Animate advances every animator.
	Animate = link.Animate.(func(s *scene.Scene, dt float32))
	// Review warns of what a game has left unfinished, after the last Sync of a frame.
	Review = link.Review.(func(*scene.Scene))
	// Physics is the scene's, without the work that a game's use of it calls for.
	Physics = link.Physics.(func(*scene.Scene) *physics.World)
	// Listen chooses which of an entity's contacts physics reports.
	Listen = link.Listen.(func(*scene.Scene, ecs.Entity, physics.Listen))
	// SetBlend says how far through the last step bodies are drawn, from 0 to 1.
	SetBlend = link.SetBlend.(func(*scene.Scene, float32))
	// Drawn is DrawnMatrix, and reports whether a body between two steps is e or carries it.
	Drawn = link.Drawn.(func(s *scene.Scene, e ecs.Entity) (m math32.Matrix4, moving bool))
	// DrawnUnder is Drawn where the matrix of e's parent is known, and reports only whether e is such a body.
	DrawnUnder = link.DrawnUnder.(func(s *scene.Scene, parent math32.Matrix4, e ecs.Entity) (m math32.Matrix4, moving bool))
	// DrawnRotation returns the way that e, drawn at m, faces, even at a scale of nothing.
	DrawnRotation = link.DrawnRotation.(func(s *scene.Scene, e ecs.Entity, m math32.Matrix4) math32.Quaternion)
	// Sample sets pose to what an animator shows of a model, and may overwrite spare.
	Sample = link.Sample.(func(a *scene.Animator, model *asset.Model, pose, spare *asset.Pose))

	// NewLibrary returns a library with only the built-in models.
	NewLibrary = link.NewLibrary.(func(link.LibraryOptions) *library.Library)
	// Freed counts the assets freed so far: dead handles need be looked for only when it changes.
	Freed = link.Freed.(func(*library.Library) uint64)
	// Checkpoint returns a function, to be called once, that puts a library back as it is now.
	Checkpoint = link.Checkpoint.(func(*library.Library) (restore func()))
	// Reload reads again the materials whose files have changed. Check may be nil.
	Reload = link.Reload.(func(l *library.Library, background bool, check func(library.Material, *material.Values) error))

	// SetOrigin gives the corner of a picture that fills only part of its window. The cursor
	// is fed in pixels of the window, and frames, steps and Offer give it less the origin.
	SetOrigin = link.SetOrigin.(func(*input.Queue, math32.Vector2))
	// OnMistyped has fail told when an action that is not defined is read, and logger when bindings name one.
	OnMistyped = link.OnMistyped.(func(a *input.Actions, fail func(error), logger *slog.Logger))
	// CheckpointUI returns a function, to be called once, that puts back the present screens.
	CheckpointUI = link.CheckpointUI.(func(*ui.Root) (restore func()))

	register = link.Register.(func(*scene.Types, string, reflect.Type, link.TypeOptions) error)
)

// Register makes the struct type T known under name. After an error, types is unchanged.
func Register[T any](types *scene.Types, name string, o scene.TypeOptions[T]) error {
	return register(types, name, reflect.TypeFor[T](), link.TypeOptions{Aliases: o.Aliases, Unsaved: o.Unsaved, New: func() any {
		value := new(T)
		if o.Default != nil {
			*value = o.Default()
		}
		return value
	}})
}
