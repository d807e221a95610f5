// Package dispatch calls scripts. A [Registry] finds each type's handlers once,
// and a [Runner] subscribes them to the events of one scene.
package dispatch

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/ingot3d/ingot/engine/scene"
)

// Registry holds the scripts and systems that an engine knows.
type Registry struct {
	types   *scene.Types
	scripts []func(*Runner) participant // each attaches one type or system
}

// NewRegistry returns a registry with no script.
func NewRegistry() *Registry { return &Registry{types: scene.NewTypes()} }

// Types returns every registered component type, script or not.
func (r *Registry) Types() *scene.Types { return r.types }

// Component is a type that has yet to be registered.
type Component struct{ register func(*Registry) error }

// ComponentOf returns what [Register] would add.
func ComponentOf[T any](name string, options ...scene.TypeOptions[T]) Component {
	return Component{func(r *Registry) error { return Register(r, name, options...) }}
}

// Add registers a component.
func (r *Registry) Add(c Component) error {
	if c.register == nil {
		return errors.New("a component is empty; make it with plugin.ComponentOf")
	}
	return c.register(r)
}

// Register adds T under name. After an error the registry is unchanged.
func Register[T any](r *Registry, name string, options ...scene.TypeOptions[T]) error {
	t := reflect.TypeFor[T]()
	h, err := findHandlers[T]()
	if err == nil && len(options) > 1 {
		err = errors.New("it was given several TypeOptions; give one at most")
	}
	if err != nil {
		return fmt.Errorf("register %v as %q: %w", t, name, err)
	}
	var o scene.TypeOptions[T]
	if len(options) > 0 {
		o = options[0]
	}
	if err := scene.Register(r.types, name, o); err != nil {
		return err
	}
	if isScript(t) {
		r.scripts = append(r.scripts, func(r *Runner) participant { return h.attach(r, o.Order) })
	}
	return nil
}
