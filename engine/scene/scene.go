package scene

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/identity"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/render"
)

// Options describe a scene. The zero value has the Earth's gravity.
type Options struct {
	Physics physics.Options

	Logger *slog.Logger // takes its warnings; nil means the engine's

	// IDSeed makes new entities get the same ids in every run, for a program that
	// generates files. With 0 they are random, so that two people's additions merge.
	IDSeed uint64
}

// Scene is an ECS world whose built-in components have a meaning. The engine
// makes scenes, with NewScene and LoadScene, and steps them.
type Scene struct {
	world      *ecs.World
	assets     *library.Library
	transforms *ecs.Store[Transform]
	cameras    *ecs.Query1[Camera]
	names      *ecs.Query1[Name]
	bodies     Bodies
	overlaps   overlaps2D
	files      Files
	ids        *identity.Table
	models     *ecs.Query1[Model]
	sprites    sprites
	viewer     viewer
	lines      render.Lines
	factory    *Factory
	services   map[reflect.Type]any
	pickers    []Picker
	nudge      Nudge
	rigs       rigs
	poses      poses
	onClose    func()

	clock     Clock
	random    *rand.Rand
	disabler  disabler
	snapshots snapshots
	pace      pace

	complaints map[string]map[ecs.Entity]bool // the entities that each was made of
	warned     map[string]bool                // the warnings of Warn, which a clone does not repeat
	warnings   []error

	options      Options
	types        *Types
	firstGravity math32.Vector3
	owned        []library.Handle

	closed bool
}

// World returns the scene's entities, for queries, the hierarchy, and adding
// and removing components. The scene follows whatever is done to it, and its
// Save and Restore cover all that [Scene.Snapshot] does.
func (s *Scene) World() *ecs.World { return s.world }

// Options returns those that the scene was made with.
func (s *Scene) Options() Options { return s.options }

// Assets returns the library that the scene's handles belong to.
func (s *Scene) Assets() *library.Library { return s.assets }

// Spawn creates an entity as [ecs.World.Spawn] does, at the origin if there is no
// [Transform] among the components. It panics if one is a bare handle, such as [library.Box].
func (s *Scene) Spawn(components ...any) ecs.Entity {
	var placed, unfilled, solid bool
	for _, component := range components {
		switch c := component.(type) {
		case Transform:
			placed, unfilled = true, c.isLiteral() || c != c.Filled()
		case *Transform:
			placed, unfilled = true, true
		case Collider, *Collider, Character, *Character:
			solid = true
		case library.Handle:
			if !library.IsHandle(reflect.TypeOf(c)) {
				break // a component that embeds one
			}
			panic(fmt.Sprintf("scene: Spawn was given a %T, which is a handle and not a component; put it in one, as in scene.Model{Asset: library.Box}", c))
		}
	}
	if !placed {
		components = append(slices.Clip(components), atOrigin)
	}
	e := s.world.Spawn(components...)
	if unfilled {
		if t := s.transforms.Write(e); t != nil {
			*t = t.Filled()
		}
	}
	if solid {
		s.bodies.Spawned(e) // in a handler, its hooks have yet to run
	}
	return e
}

// atOrigin is boxed once, and only ever copied from.
var atOrigin any = At(0, 0, 0)

// Destroy removes e and its descendants, and reports whether this call is the one
// that destroys it, as [ecs.World.Destroy] does. In a script's handler it takes effect
// once the event has been delivered, and a second call meanwhile reports false.
func (s *Scene) Destroy(e ecs.Entity) bool { return s.world.Destroy(e) }

// Get returns a copy of e's component of type T, and whether it has one.
func Get[T any](s *Scene, e ecs.Entity) (value T, ok bool) {
	if hasVelocity[T]() {
		s.bodies.CatchUp(e)
	}
	if p := ecs.StoreOf[T](s.world).Read(e); p != nil {
		value = *p
		fill(&value)
		return value, true
	}
	return value, false
}

// Edit returns e's component of type T for writing, or nil if it has none.
// Write at once and drop the pointer: the scene notices the call, not the write.
//
// Like [Get] it costs a map look-up, which a kept [ecs.Store] avoids.
func Edit[T any](s *Scene, e ecs.Entity) *T {
	if hasVelocity[T]() {
		s.bodies.Touch(e)
	}
	p := ecs.StoreOf[T](s.world).Write(e)
	fill(p)
	return p
}

// fill fills in a Transform that was written as a literal since the last sync.
func fill[T any](component *T) {
	if t, ok := any(component).(*Transform); ok && t != nil && t.isLiteral() {
		*t = t.Filled()
	}
}

func hasVelocity[T any]() bool {
	switch any((*T)(nil)).(type) {
	case *Body, *Character:
		return true
	}
	return false
}

// Close destroys every entity, stops the physics workers and releases the assets
// that the scene owns. A script may close its own scene. What an OnDestroy spawns
// meanwhile goes too, without starting. A second Close does nothing.
func (s *Scene) Close() {
	if s.closed {
		return
	}
	s.closed = true
	defer s.releaseAssets()
	defer s.onClose() // even if a script panics as it goes
	s.destroyAll()
	s.destroyAll() // what the remove hooks spawned
}

// gone reports whether the scene has closed and its last OnDestroy has returned.
func (s *Scene) gone() bool { return s.closed && s.world.Len() == 0 }

func (s *Scene) destroyAll() {
	for e := range s.world.Entities() {
		if s.world.Parent(e) == ecs.None {
			s.world.Destroy(e)
		}
	}
}

// Closed reports whether [Scene.Close] was called.
func (s *Scene) Closed() bool { return s.closed }
