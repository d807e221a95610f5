package library

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
)

// Kind is a kind of asset: a type of handle, and the way to read its files. A library
// starts with "model", "material", "texture", "sound", "font", "colour table" and "sprite sheet"; [NewKind] describes others.
type Kind struct {
	name       string
	extensions []string
	handleType reflect.Type
	handle     func(id) Handle

	read        func(*Library, file) reading       // may run on any goroutine; nil if there is no loader
	placeholder func(*Library, *entry)             // fills in an empty entry
	release     func(*Library, *entry)             // may be nil
	loadPart    func(*Library, Source) (id, error) // nil if read takes parts too
}

// reading is all of an asset that can be had without touching the library.
type reading struct {
	// install makes an entry, empty or not, into what was read. It may refuse one that is not empty.
	install func(*entry) error
	discard func() // may be nil; called if it is not installed
	err     error
}

func kindOf[H HandleType](name string, extensions []string, k Kind) *Kind {
	k.name, k.extensions = name, slices.Clone(extensions)
	k.handleType, k.handle = reflect.TypeFor[H](), func(i id) Handle { return H(i) }
	return &k
}

// Name returns a word for people and messages, such as "model".
func (k *Kind) Name() string { return k.name }

// Extensions returns the usual endings of its files' names, such as ".glb". Loading does not depend on them.
func (k *Kind) Extensions() []string { return slices.Clone(k.extensions) }

// Matches reports whether a path has one of [Kind.Extensions], in any letter case.
func (k *Kind) Matches(path string) bool {
	return slices.ContainsFunc(k.extensions, func(extension string) bool {
		return len(path) >= len(extension) && strings.EqualFold(path[len(path)-len(extension):], extension)
	})
}

// HandleType returns the Go type of its handles.
func (k *Kind) HandleType() reflect.Type { return k.handleType }

// Handle converts a number to that type.
func (k *Kind) Handle(number uint64) Handle { return k.handle(id(number)) }

func errPart(kind, part string) error { return fmt.Errorf("a %s has no part %q", kind, part) }

// IsHandle reports whether t is a type of handle, of any kind.
func IsHandle(t reflect.Type) bool {
	return t != nil && t.Kind() == reflect.Uint64 && t.Implements(reflect.TypeFor[Handle]())
}

// Kinds returns the library's kinds, in the order in which they were added.
func (l *Library) Kinds() []*Kind { return slices.Clone(l.kinds) }

// Kind returns the kind that has handles of a type, or nil.
func (l *Library) Kind(handleType reflect.Type) *Kind {
	for _, k := range l.kinds {
		if k.handleType == handleType {
			return k
		}
	}
	return nil
}

func kindFor[H HandleType](l *Library) *Kind { return l.Kind(reflect.TypeFor[H]()) }

func errNoKind(handleType reflect.Type) error {
	return fmt.Errorf("the library has no kind of asset for %v; first use the plugin that lists it in its Assets", handleType)
}

// AddKind makes a kind known. An engine's Use calls it for each of a plugin's Assets.
func (h Host) AddKind(k *Kind) error {
	if k == nil || k.handleType == nil {
		return errors.New("an asset kind is nil or empty; make one with library.NewKind")
	}
	if err := h.library.checkKind(k); err != nil {
		return fmt.Errorf("asset kind %q: %w", k.name, err)
	}
	h.library.kinds = append(h.library.kinds, k)
	return nil
}

func (l *Library) checkKind(k *Kind) error {
	switch {
	case k.name == "":
		return errors.New("it has no name; give it a word")
	case k.read == nil:
		return errors.New("it has no Load; give it a function that reads its files")
	case l.Kind(k.handleType) != nil:
		return fmt.Errorf("%v already belongs to the kind %q; give each kind a type of its own", k.handleType, l.Kind(k.handleType).name)
	case slices.ContainsFunc(l.kinds, func(other *Kind) bool { return other.name == k.name }):
		return errors.New("another kind has that name; choose another")
	}
	for _, extension := range k.extensions {
		if len(extension) < 2 || extension[0] != '.' {
			return fmt.Errorf("%q is not an extension; write a dot and a word, as in \".glb\"", extension)
		}
	}
	return nil
}
