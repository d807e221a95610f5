// Package scenetest makes scenes for tests that stand in for the loop.
package scenetest

import (
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/internal/builtin/animation"
	"github.com/ingot3d/ingot/engine/internal/builtin/rigid"
	"github.com/ingot3d/ingot/engine/internal/scenefile"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
)

// NewTypes returns the built-in components.
func NewTypes() *scene.Types {
	e, err := engine.New(engine.Options{})
	if err != nil {
		panic(err)
	}
	defer e.Close()
	return e.Types()
}

// Factory makes scenes that have rigid bodies and animators.
func Factory(assets *library.Library, types *scene.Types) *scenefile.Factory {
	bodies, animators := rigid.Plugin(), animation.Plugin()
	return scenefile.NewFactory(scene.Factory{Assets: assets, Types: types, Start: func(s *scene.Scene) (func(), error) {
		simulation, err := bodies.Subsystem(s)
		if err == nil {
			_, err = animators.Subsystem(s)
		}
		return simulation.Close, err
	}})
}

// New returns an empty scene with a library and types of its own.
func New(o scene.Options) (*scene.Scene, error) {
	return Factory(library.New(library.Options{}), NewTypes()).New(o)
}

// Bodies returns a scene's, to sync and step.
func Bodies(s *scene.Scene) *rigid.Bodies { return scene.Service[scene.Bodies](s).(*rigid.Bodies) }

// Animate advances a scene's animators.
func Animate(s *scene.Scene, dt float32) { scene.Service[*animation.Animators](s).Advance(dt) }
