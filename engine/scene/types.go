package scene

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/codec"
)

// reserved starts the names of the engine's own components, so that a new one
// can never take a name that a game has in its files.
const reserved = "ingot."

// enginePath starts the paths of the public packages whose types may have such names.
const enginePath = "github.com/ingot3d/ingot/engine/"

// Name labels an entity for people. It need not be unique.
type Name struct{ Text string }

var nameType = reflect.TypeFor[Name]()

// Types holds the component types that scenes can store, by the names that their
// files use. An engine has one for all its scenes.
type Types struct {
	sorted []*Type
	byName map[string]*Type // in lower case, with aliases
	byType map[reflect.Type]*Type
}

// Type is a registered component type. Its methods reach a component whose type
// is known only at run time, and give it as a pointer to the struct.
type Type struct {
	name     string
	typ      reflect.Type
	saved    bool
	newValue func() any
	icon     Icon
	fields   Fields
}

// TypeOptions say how a component type is stored, and how an editor shows it.
type TypeOptions[T any] struct {
	// Default returns the value that [Type.Add] gives, and that supplies the fields
	// a file lacks; nil means the zero value. A file leaves out the fields that
	// equal it. Each call must return the same, in slices and maps of its own.
	Default func() T
	Aliases []string // former names, which files may still use
	Unsaved bool     // it is left out of files; if it cannot be cloned either, only a clone or a snapshot fails
	// Order ranks a script among the others: each event reaches the lower first, and equal ones in the order of registering.
	Order int

	Icon   Icon
	Fields Fields // a name that T lacks, or a setting that does not suit its field, is an error
}

// NewTypes returns a registry of only [Disabled], [Name] and [Transform]. An engine makes its own.
func NewTypes() *Types {
	types := &Types{byName: map[string]*Type{}, byType: map[reflect.Type]*Type{}}
	err := errors.Join(
		Register(types, reserved+"Disabled", TypeOptions[Disabled]{}),
		Register(types, reserved+"Name", TypeOptions[Name]{}),
		Register(types, reserved+"Transform", TypeOptions[Transform]{Default: func() Transform { return At(0, 0, 0) }}),
	)
	if err != nil {
		panic(err)
	}
	return types
}

// Register makes the component or resource type T known under name. After an error, types is unchanged.
// A game calls engine.Register, which also finds T's handlers.
func Register[T any](types *Types, name string, o TypeOptions[T]) error {
	return types.register(name, reflect.TypeFor[T](), typeOptions{Aliases: o.Aliases, Unsaved: o.Unsaved, Icon: o.Icon, Fields: o.Fields, New: func() any {
		value := new(T)
		if o.Default != nil {
			*value = o.Default()
		}
		return value
	}})
}

// typeOptions are [TypeOptions] without their type parameter.
type typeOptions struct {
	New     func() any // returns a pointer to a default value
	Aliases []string
	Unsaved bool
	Icon    Icon
	Fields  Fields
}

func (ts *Types) register(name string, t reflect.Type, o typeOptions) error {
	err := ts.check(t, append([]string{name}, o.Aliases...))
	if err == nil {
		err = ts.add(name, t, o)
	}
	if err != nil {
		return fmt.Errorf("register %v as %q: %w", t, name, err)
	}
	return nil
}

func isBuiltIn(t reflect.Type) bool {
	return strings.HasPrefix(t.PkgPath(), enginePath) && !strings.Contains(t.PkgPath(), "/internal/") && !strings.HasSuffix(t.PkgPath(), "_test")
}

func (ts *Types) check(t reflect.Type, names []string) error {
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return errors.New("it is a pointer or an interface; register the type of the value itself")
	}
	for _, name := range names {
		switch {
		case name == "" || strings.ContainsFunc(name, func(c rune) bool { return unicode.IsSpace(c) || !unicode.IsPrint(c) }):
			return errors.New("the name is empty or has a space or an unprintable character; use a word such as the type's name")
		case strings.HasPrefix(strings.ToLower(name), reserved) && !isBuiltIn(t):
			return fmt.Errorf("names that begin with %q are the engine's; choose another", reserved)
		case ts.Named(name) != nil:
			return fmt.Errorf("the name already belongs to %v, as %q; register each type once, under its own name", ts.Named(name).typ, name)
		}
	}
	if known := ts.byType[t]; known != nil {
		return fmt.Errorf("it is already registered as %q; register each type once", known.name)
	}
	return nil
}

func (ts *Types) add(name string, typ reflect.Type, o typeOptions) error {
	t := &Type{name: name, typ: typ, saved: !o.Unsaved, newValue: o.New, icon: o.Icon}
	if o.Icon >= iconCount {
		return fmt.Errorf("there is no icon %d; use one of scene's Icon constants", o.Icon)
	}
	var err error
	if !o.Unsaved {
		err = ecs.CheckCloneable(t.typ)
	}
	if err == nil {
		t.fields, err = o.Fields.resolve(t.typ, nil)
	}
	if err == nil && !o.Unsaved {
		_, err = codec.NewPlan(t.typ, codec.Rules{}) // rules only change how a value is written
	}
	if err != nil {
		return err
	}
	at, _ := slices.BinarySearchFunc(ts.sorted, name, func(t *Type, name string) int { return strings.Compare(t.name, name) })
	ts.sorted, ts.byType[t.typ] = slices.Insert(ts.sorted, at, t), t
	for _, name := range append([]string{name}, o.Aliases...) {
		ts.byName[strings.ToLower(name)] = t
	}
	return nil
}

// All returns every type, in order of name.
func (ts *Types) All() []*Type { return slices.Clone(ts.sorted) }

// Named returns the type with that name or alias, in any letter case, or nil.
func (ts *Types) Named(name string) *Type { return ts.byName[strings.ToLower(name)] }

// Of returns the type that was registered for a struct type, or nil.
func (ts *Types) Of(t reflect.Type) *Type { return ts.byType[t] }

// Name returns the name that files use.
func (t *Type) Name() string { return t.name }

// GoType returns the struct type.
func (t *Type) GoType() reflect.Type { return t.typ }

// Saved reports whether files hold it, which they do unless it was registered as Unsaved.
func (t *Type) Saved() bool { return t.saved }

// New returns a new default value.
func (t *Type) New() any { return t.newValue() }

func (t *Type) hasVelocity() bool { return t.typ == bodyType || t.typ == characterType }

// Get returns e's component for reading, or nil if it has none.
func (t *Type) Get(s *Scene, e ecs.Entity) any {
	if t.hasVelocity() {
		s.bodies.CatchUp(e)
	}
	value := s.world.Read(e, t.typ)
	if at, ok := value.(*Transform); ok {
		fill(at)
	}
	return value
}

// Edit is [Edit]: it returns e's component for writing, or nil if it has none.
func (t *Type) Edit(s *Scene, e ecs.Entity) any {
	if t.hasVelocity() {
		s.bodies.Touch(e)
	}
	value := s.world.Write(e, t.typ)
	if at, ok := value.(*Transform); ok {
		fill(at)
	}
	return value
}

// Add gives e the default value, in place of any it has, and reports whether e is alive.
func (t *Type) Add(s *Scene, e ecs.Entity) bool { return s.world.Add(e, t.New()) }

// Remove takes away e's component, and reports whether there was one to take, as
// [ecs.Store.Remove] does.
func (t *Type) Remove(s *Scene, e ecs.Entity) bool { return s.world.Remove(e, t.typ) }
