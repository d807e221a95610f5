package library

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Source says where an asset came from, and is what a scene file stores. It is
// zero for one that a program made and has not named.
type Source struct {
	// Path is clean, with forward slashes: within Options.Files, or else absolute.
	// It is empty for a built-in model.
	Path string
	// Part is empty for the whole file, or names an asset inside it, such as
	// "material/2". For a built-in model it is a name such as "box".
	Part string
	// Name is from [Library.SetName].
	Name string
}

func (s Source) String() string {
	return strings.Trim(s.Path+"#"+s.Part, "#") + s.Name
}

// SetName names an asset that the program made, so that a scene which uses it
// can be saved. The program names it again before it loads that scene.
func (l *Library) SetName(h Handle, name string) error {
	source := Source{Name: name}
	switch e := l.entry(h); {
	case name == "":
		return errors.New("an asset's name is empty; give it a word")
	case e == nil:
		return fmt.Errorf("name %q: the asset is not in the library", name)
	case e.source != Source{}:
		return fmt.Errorf("name %q: the asset is already known as %v", name, e.source)
	case slices.ContainsFunc(l.kinds, func(k *Kind) bool { return l.loaded[key{k, source}] != 0 }):
		return fmt.Errorf("name %q: another asset has it; choose another", name)
	default:
		e.source, l.loaded[key{e.kind, source}] = source, e.id
		return nil
	}
}

// added counts one add of e, and numbers it if it has no other name.
func (l *Library) added(e *entry) id {
	if e.source == (Source{}) && e.serial == "" {
		l.adds[e.kind]++
		l.setSerial(e, "added/"+e.kind.name+"/"+strconv.Itoa(l.adds[e.kind]))
	}
	return e.use()
}

func (l *Library) setSerial(e *entry, serial string) {
	e.serial, l.loaded[key{e.kind, Source{Part: serial}}] = serial, e.id
}

// Identify is [Library.Source] for snapshots. An asset that the program made and has not named gets a Part such
// as "added/model/3", which [Load] finds in any process that added the assets of that kind in the same order.
// It reports false if h is not alive, or is a texture that exists only inside a material.
func (h Host) Identify(asset Handle) (Source, bool) {
	e := h.library.entry(asset)
	if e == nil {
		return Source{}, false
	}
	source := cmp.Or(e.source, Source{Part: e.serial})
	return source, source != Source{}
}

// Load returns the asset that has a [Source], reading its file if need be. Like
// any load it is matched by one [Library.Release]; until then a part keeps its model.
func Load[H HandleType](l *Library, source Source) (H, error) {
	h, err := l.Load(reflect.TypeFor[H](), source)
	if err != nil {
		return 0, err
	}
	return h.(H), nil
}

// Load is the function [Load] for a type of handle that is known only at run time.
func (l *Library) Load(handleType reflect.Type, source Source) (Handle, error) {
	var i id
	var err error
	k := l.Kind(handleType)
	switch {
	case k == nil:
		err = fmt.Errorf("%v: %w", source, errNoKind(handleType))
	case source.Path == "":
		i, err = l.use(k, source)
	case source.Part != "" && k.loadPart != nil:
		i, err = k.loadPart(l, source)
	default:
		i, err = l.load(k, source.Path, source.Part, l.read)
	}
	if err != nil {
		return nil, err
	}
	return k.handle(i), nil
}

func (l *Library) use(k *Kind, source Source) (id, error) {
	if e := l.find(l.loaded[key{k, source}]); e != nil {
		return e.use(), nil
	}
	return 0, fmt.Errorf("%v: the library has no %v of that name", source, k.handleType)
}

// Retain counts one more load of h, for one more [Library.Release] to undo, and
// reports whether h is alive.
func (l *Library) Retain(h Handle) bool {
	e := l.entry(h)
	if e != nil {
		e.use()
	}
	return e != nil
}
