package scene

import (
	"reflect"

	"github.com/ingot3d/ingot/engine/internal/backstage/link"
)

// The tests stand in for the engine, which steps a scene.

func (s *Scene) Sync() error           { return s.sync() }
func (s *Scene) Step(dt float32) error { return s.step(dt) }
func (s *Scene) Animate(dt float32)    { s.animate(dt) }

// RegisterType registers one that was made at run time.
func (ts *Types) RegisterType(name string, t reflect.Type) error {
	return ts.register(name, t, link.TypeOptions{New: func() any { return reflect.New(t).Interface() }})
}

var Enums = enums

// Visits counts the entities that walks over the hierarchy have looked at.
func (s *Scene) Visits() uint64 { return s.bodies.visits }
func (s *Scene) Review()        { s.review() }
