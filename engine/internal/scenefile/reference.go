package scenefile

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/ingot3d/ingot/audio"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/codec"
	"github.com/ingot3d/ingot/engine/internal/identity"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/jsontree"
	"github.com/ingot3d/ingot/physics"
	"github.com/ingot3d/ingot/render"
)

var codecRules = codec.Rules{
	References: []reflect.Type{reflect.TypeFor[ecs.Entity](), reflect.TypeFor[scene.Prefab]()},
	IsHandle:   library.IsHandle,
	Enums:      enums,
	Placements: []reflect.Type{transformType},
	Volatile: []reflect.Type{
		reflect.TypeFor[physics.Body](), reflect.TypeFor[physics.Joint](),
		reflect.TypeFor[audio.Voice](), reflect.TypeFor[audio.Bus](), reflect.TypeFor[render.Instance](),
	},
}

var null = jsontree.Node{Kind: jsontree.Null}

// references encodes the references of the scene's entities, or with an
// instance set, those of its prefab's as they would be in that instance.
type references struct {
	*writer
	instance *identity.Identity
}

func (r references) Encode(v reflect.Value) (jsontree.Node, error) {
	if v.IsZero() {
		return null, nil
	}
	switch value := v.Addr().Interface().(type) {
	case *ecs.Entity:
		return r.entity(*value), nil
	case *scene.Prefab:
		target, err := r.files.assets.Resolve(string(*value))
		return r.pathTo(target), err
	}
	return r.asset(v.Interface().(library.Handle))
}

// Omit warns, once, of an unexported field that a file must do without.
func (r references) Omit(field string, cause error) {
	r.files.warn("omitted "+field, r.explain(fmt.Errorf("field %s is not saved: %w; tag it `json:\"-\"` if that is meant", field, cause)))
}

func (r references) entity(e ecs.Entity) jsontree.Node {
	if r.instance != nil {
		if !r.instance.Prefab.World.Alive(e) {
			return null
		}
		e = r.Find(r.instance.Prefab.IDIn(r.instance.ID, e))
	}
	if r.includes(e) || r.path == "" && r.instance == nil && r.World.Preview().Alive(e) {
		return jsontree.Str(string(r.Of(e).ID))
	}
	return null
}

func (w *writer) asset(h library.Handle) (n jsontree.Node, err error) {
	if n, ok := w.assets[h]; ok {
		return n, nil
	}
	switch source, alive := w.files.assets.Source(h); {
	case !alive:
		n = null
	case source.Name != "":
		n.Put("name", jsontree.Str(source.Name))
	case source.Path != "" && source.Part == "":
		n = w.pathTo(source.Path)
	case source.Path != "":
		n.Put("file", w.pathTo(source.Path))
		n.Put("part", jsontree.Str(source.Part))
	case source.Part != "":
		n.Put("builtin", jsontree.Str(source.Part))
	case w.comparing:
		n.Put("name", jsontree.Str(fmt.Sprint("unnamed ", h)))
	default:
		return n, errors.New("the asset was made by the program and has no name to be saved by; give it one with the library's SetName")
	}
	w.assets[h] = n
	return n, nil
}

func (r *reader) Version1() bool { return r.version == 1 }

func (r *reader) Keep(member jsontree.Node) jsontree.Node { return r.anchor(member) }

// Encoder writes references as copied text has them, which is the same from every folder.
func (r *reader) Encoder() codec.Encoder {
	return references{writer: r.files.writerAt(location{name: r.name, library: r.library}, r.Table)}
}

// Decode reads a reference that is not null.
func (r *reader) Decode(n jsontree.Node, into reflect.Value) (err error) {
	switch value := into.Addr().Interface().(type) {
	case *ecs.Entity:
		*value, err = r.entity(n)
	case *scene.Prefab:
		if *value, err = "", n.Expect(jsontree.String); n.Text != "" {
			*value = scene.Prefab(r.resolve(n.Text))
		}
	default:
		err = r.asset(n, into)
	}
	return err
}

type assetKey struct {
	kind   library.Handle // zero
	source library.Source
}

func (r *reader) asset(n jsontree.Node, into reflect.Value) error {
	source, err := r.source(n)
	if err != nil {
		return err
	}
	f, key := r.files, assetKey{reflect.Zero(into.Type()).Interface().(library.Handle), source}
	h, ok := f.loaded[key]
	if !ok {
		if h, err = f.assets.Load(into.Type(), source); err != nil {
			if h = f.assets.Host().Placeholder(key.kind, source); h == nil {
				return n.Errorf("%w", err)
			}
			f.warn(source.String(), r.explain(n.Errorf("%w; a placeholder stands in for it", err)))
		}
		f.scene.Own(h)
		f.loaded[key] = h
	}
	if r.retains {
		f.assets.Retain(h)
	}
	into.Set(reflect.ValueOf(h))
	return nil
}

func (d *document) source(n jsontree.Node) (source library.Source, err error) {
	var file, part, builtIn, name jsontree.Node
	var others []jsontree.Node
	if n.Kind == jsontree.Object {
		others, err = pick(n, []string{"file", "part", "builtin", "name"}, &file, &part, &builtIn, &name)
	} else {
		file = n
	}
	given := func(n jsontree.Node) bool { return n.Kind == jsontree.String && n.Text != "" }
	switch {
	case err != nil:
	case len(others) == 0 && given(file) && builtIn.Kind == jsontree.Absent && name.Kind == jsontree.Absent:
		source = library.Source{Path: d.resolve(file.Text), Part: part.Text}
	case len(n.Items) == 1 && given(builtIn):
		source.Part = strings.ToLower(builtIn.Text)
	case len(n.Items) == 1 && given(name):
		source.Name = name.Text
	default:
		err = n.Errorf(`want an asset: a path, null, or an object with "file" and "part", "builtin" or "name"`)
	}
	return source, err
}
