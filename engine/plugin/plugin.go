// Package plugin describes a feature, which an engine's Use adds to its loop:
//
//	func Plugin() plugin.Plugin {
//		return plugin.Plugin{
//			Name:       "acme.wind",
//			Components: []plugin.Component{plugin.ComponentOf[Wind]("acme.Wind")},
//			Subsystem: func(s *scene.Scene) (plugin.Subsystem, error) {
//				winds := ecs.NewQuery1(s.World(), ecs.Read[Wind]())
//				blow := func(ctx *script.Context) { /* for each of winds, push the bodies */ }
//				return plugin.Subsystem{Tasks: []plugin.Task{{Phase: plugin.PreStep, Run: blow}}}, nil
//			},
//		}
//	}
//
// Rigid bodies, animation, sound, timers, tweens, sprites and 3D drawing are plugins that every engine starts with.
package plugin

import (
	"github.com/ingot3d/ingot/engine/internal/dispatch"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
)

// Plugin is a feature of one engine. Only Name is needed.
type Plugin struct {
	Name string // unique in an engine, such as "acme.wind"

	// Within a phase, plugins take their turns in the order of Use, except as these names say.
	// One that the engine does not have is passed over.
	Before, After []string

	Components []Component
	Assets     []*library.Kind // each from [library.NewKind]

	// Subsystem makes the feature's part of one scene: of each that there is, and of each that is made or
	// cloned later, while it is still empty. It must not spawn, and should be cheap.
	Subsystem func(*scene.Scene) (Subsystem, error)

	// Extract is [Subsystem.Extract] for the pictures of every scene, and comes just before it. A game
	// that wants only to reach the renderer needs no more than this and a Name.
	Extract func(*Frame)

	// Pace may take the fixed steps of a frame in Play, in place of the clock, as a networked game's must. It reports whether it has done so.
	Pace func(Stepper) bool

	// Observe is for what outlives scenes. It is called when a frame has ended, and when the status changes between frames.
	Observe func(Status)
	// Checkpoint is called when an editor's Play begins, and what it returns at Stop.
	Checkpoint func() (restore func())
	// Close is called when the engine closes, after its scenes.
	Close func()
}

// The names of the plugins that every engine has, in their order.
const (
	RigidBodies = "ingot.rigid"
	Animation   = "ingot.animation"
	Sound       = "ingot.sound"
	Timers      = "ingot.timers"
	Tweens      = "ingot.tweens"
	Models      = "ingot.models"
	Mirrors     = "ingot.mirrors"
	Sprites     = "ingot.sprites"
	Scripts     = "ingot.scripts"
)

// Component is a type for a plugin to register.
type Component dispatch.Component

// ComponentOf describes the struct type T as engine.Register takes it, so T may be a script.
func ComponentOf[T any](name string, options ...scene.TypeOptions[T]) Component {
	return Component(dispatch.ComponentOf(name, options...))
}

// Dependent is a component that does nothing without its plugin. An engine that lacks the plugin warns of that
// once, when the running scene first has the type in a spawn or a query.
type Dependent interface {
	// RequiredPlugin returns the plugin's Name. It is called on the zero value.
	RequiredPlugin() string
}

// Status is how an engine stands between frames.
type Status struct {
	Scene   *scene.Scene // that runs
	Mode    Modes        // one of them
	Seconds float64      // of the frame that has just ended, or 0
	// Served says that those were of Engine.Serve, which runs only the phases of fixed steps. Drop what waits for a frame.
	Served bool
}
