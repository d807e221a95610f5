// Package dispatch calls scripts. A [Registry] finds each type's handlers once,
// and a [Runner] subscribes them to the events of one scene.
package dispatch

import (
	"errors"
	"fmt"
	"reflect"
	"strings"
	"unicode"

	"github.com/ingot3d/ingot/engine/scene"
)

// reserved starts the names of the engine's own components, so that a new one
// can never take a name that a game has in its files.
const reserved = "ingot."

// Registry holds the component types that an engine knows, by their stored names.
type Registry struct {
	byName  map[string]reflect.Type
	byType  map[reflect.Type]string
	scripts []func(*Runner) // each subscribes one type or system
}

// NewRegistry returns a registry of the built-in components.
func NewRegistry() *Registry {
	r := &Registry{byName: map[string]reflect.Type{}, byType: map[reflect.Type]string{}}
	r.add(reflect.TypeFor[scene.Transform](), reserved+"Transform")
	r.add(reflect.TypeFor[scene.Model](), reserved+"Model")
	r.add(reflect.TypeFor[scene.Camera](), reserved+"Camera")
	r.add(reflect.TypeFor[scene.Sun](), reserved+"Sun")
	r.add(reflect.TypeFor[scene.Environment](), reserved+"Environment")
	r.add(reflect.TypeFor[scene.Collider](), reserved+"Collider")
	r.add(reflect.TypeFor[scene.Body](), reserved+"Body")
	r.add(reflect.TypeFor[scene.PointLight](), reserved+"PointLight")
	r.add(reflect.TypeFor[scene.SpotLight](), reserved+"SpotLight")
	r.add(reflect.TypeFor[scene.HeightField](), reserved+"HeightField")
	r.add(reflect.TypeFor[scene.Joint](), reserved+"Joint")
	r.add(reflect.TypeFor[scene.Character](), reserved+"Character")
	return r
}

// Register adds T under name. After an error the registry is unchanged.
func Register[T any](r *Registry, name string) error {
	t := reflect.TypeFor[T]()
	h, err := findHandlers[T]()
	if err == nil {
		err = r.check(t, name)
	}
	if err != nil {
		return fmt.Errorf("register %v as %q: %w", t, name, err)
	}
	r.add(t, name)
	if isScript(t) {
		r.scripts = append(r.scripts, h.attach)
	}
	return nil
}

func (r *Registry) check(t reflect.Type, name string) error {
	switch {
	case t.Kind() != reflect.Struct:
		return errors.New("it is not a struct; register the struct type itself, not a pointer to it")
	case name == "" || strings.ContainsFunc(name, func(c rune) bool { return unicode.IsSpace(c) || !unicode.IsPrint(c) }):
		return errors.New("the name is empty or has a space or an unprintable character; use a word such as the type's name")
	case strings.HasPrefix(name, reserved):
		return fmt.Errorf("names that begin with %q are the engine's; choose another", reserved)
	case r.byName[name] != nil:
		return fmt.Errorf("the name already belongs to %v; register each type once, under its own name", r.byName[name])
	case r.byType[t] != "":
		return fmt.Errorf("it is already registered as %q; register each type once", r.byType[t])
	}
	return nil
}

func (r *Registry) add(t reflect.Type, name string) {
	r.byName[name], r.byType[t] = t, name
}
