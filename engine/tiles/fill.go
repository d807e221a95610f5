package tiles

import (
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strings"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/tilemap"
)

// filler gives a spawned entity's components the properties of its object.
type filler struct {
	*subsystem
	spawned
	siblings map[string]ecs.Entity
}

func (s *subsystem) fillAll() {
	f := filler{subsystem: s}
	for _, next := range s.unfilled {
		if next.owner != f.owner {
			f.siblings = s.objectsOf(next.owner)
		}
		f.spawned = next
		for _, p := range f.object.Properties {
			if err := f.fill(p); err != nil && p.Name != tilemap.CollisionProperty {
				s.scene.Warn(f.owner, fmt.Sprintf("property %q of its objects of class %q is left out: %v", p.Name, f.object.Class, err))
			}
		}
	}
	clear(s.unfilled)
	s.unfilled = s.unfilled[:0]
}

// fill takes "Component.field", a Tiled class that is named after a component, or a field of any of the game's own components.
func (f *filler) fill(p tilemap.Property) error {
	types := f.scene.Tools().Types()
	named := func(name string) *scene.Type {
		if t := types.Named(name); t != nil {
			return t
		}
		return types.Named("ingot." + name)
	}
	edit := func(t *scene.Type) reflect.Value {
		if t.Get(f.scene, f.entity) == nil {
			t.Add(f.scene, f.entity)
		}
		return reflect.ValueOf(t.Edit(f.scene, f.entity)).Elem()
	}
	if dot := strings.LastIndexByte(p.Name, '.'); dot > 0 && named(p.Name[:dot]) != nil {
		t := named(p.Name[:dot])
		p.Name = p.Name[dot+1:]
		return f.setField(edit(t), p)
	}
	for _, t := range types.All() {
		if !strings.HasPrefix(t.Name(), "ingot.") && fieldOf(t.GoType(), p.Name) != nil && t.Get(f.scene, f.entity) != nil {
			return f.setField(edit(t), p)
		}
	}
	if t := named(p.Text); p.Kind == tilemap.Struct && t != nil {
		return f.set(edit(t), p)
	} else if t := named(p.Name); p.Kind == tilemap.Struct && t != nil {
		return f.set(edit(t), p)
	}
	return errors.New("none of the entity's components has such a field")
}

func plain(name string) string {
	return strings.ToLower(strings.NewReplacer("_", "", "-", "", " ", "").Replace(name))
}

// fieldOf returns the index of an exported field, whatever its letter case and underscores, or nil.
func fieldOf(t reflect.Type, name string) []int {
	for _, field := range reflect.VisibleFields(t) {
		if field.IsExported() && plain(field.Name) == plain(name) {
			return field.Index
		}
	}
	return nil
}

func (f *filler) setField(v reflect.Value, p tilemap.Property) error {
	index := fieldOf(v.Type(), p.Name)
	if index == nil {
		return fmt.Errorf("%v has no field %q", v.Type(), p.Name)
	}
	field, err := v.FieldByIndexErr(index)
	if err != nil {
		return err
	}
	return f.set(field, p)
}

var errUnsuited = errors.New("its field cannot hold such a value")

func (f *filler) set(v reflect.Value, p tilemap.Property) error {
	if p.Kind == tilemap.Null {
		return nil
	}
	if get, isOptional := v.Type().MethodByName("Or"); isOptional && strings.HasSuffix(v.Type().PkgPath(), "/math32/opt") {
		held := reflect.New(get.Type.Out(0))
		err := f.set(held.Elem(), p)
		text, unwritten := json.Marshal(held.Interface())
		if err != nil || unwritten != nil {
			return errors.Join(err, unwritten)
		}
		return json.Unmarshal(text, v.Addr().Interface())
	}
	switch p.Kind {
	case tilemap.Bool:
		return assign(v, p.Number != 0)
	case tilemap.Number:
		return setNumber(v, p.Number)
	case tilemap.String, tilemap.File:
		return f.setText(v, p)
	case tilemap.Color:
		if assign(v, p.Color) == nil {
			return nil
		}
		return assign(v, math32.RGB(p.Color.R, p.Color.G, p.Color.B))
	case tilemap.Point:
		m := f.scene.WorldMatrix(f.owner)
		at := apply(&m, f.from.toUnits(p.Point))
		if assign(v, at) == nil {
			return nil
		}
		return assign(v, math32.Vec3(at.X, at.Y, 0))
	case tilemap.Reference:
		if v.Type() != reflect.TypeFor[ecs.Entity]() {
			return assign(v, p.Text)
		} else if f.siblings[p.Text] == ecs.None {
			return fmt.Errorf("object %s, which it refers to, is not spawned", p.Text)
		}
		return assign(v, f.siblings[p.Text])
	}
	return f.setItems(v, p)
}

// assign stores a value in a field of its type, or of a named type of its kind.
func assign[T any](v reflect.Value, value T) error {
	from := reflect.ValueOf(value)
	if from.Kind() != v.Kind() || !from.CanConvert(v.Type()) {
		return errUnsuited
	}
	v.Set(from.Convert(v.Type()))
	return nil
}

func setNumber(v reflect.Value, x float64) error {
	_, isHandle := v.Interface().(library.Handle)
	switch whole := x == math.Trunc(x) && math.Abs(x) < 1<<62; {
	case isHandle || v.Type() == reflect.TypeFor[ecs.Entity]():
		return errUnsuited
	case v.CanFloat() && !v.OverflowFloat(x):
		v.SetFloat(x)
	case v.CanInt() && whole && !v.OverflowInt(int64(x)):
		v.SetInt(int64(x))
	case v.CanUint() && whole && x >= 0 && !v.OverflowUint(uint64(x)):
		v.SetUint(uint64(x))
	default:
		return errUnsuited
	}
	return nil
}

func (f *filler) setText(v reflect.Value, p tilemap.Property) error {
	path := f.beside(f.store.Read(f.owner), p.Text)
	switch to := v.Addr().Interface().(type) {
	case *scene.Prefab:
		*to = scene.Prefab(path)
		return nil
	case library.Handle:
		if p.Text == "" {
			return nil
		}
		h, err := f.scene.Tools().FindAsset(v.Type(), path)
		if err == nil {
			v.Set(reflect.ValueOf(h))
		}
		return err
	case encoding.TextUnmarshaler:
		return to.UnmarshalText([]byte(p.Text))
	}
	for _, e := range scene.Enumerations() {
		for _, c := range e.Constants {
			if e.Type == v.Type() && plain(c.Name) == plain(p.Text) {
				return setNumber(v, float64(c.Value))
			}
		}
	}
	if p.Kind == tilemap.File {
		return assign(v, path)
	}
	return assign(v, p.Text)
}

func (f *filler) setItems(v reflect.Value, p tilemap.Property) (err error) {
	switch {
	case p.Kind == tilemap.List && v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), len(p.Items), len(p.Items)))
		for i := 0; i < len(p.Items) && err == nil; i++ {
			err = f.set(v.Index(i), p.Items[i])
		}
	case p.Kind == tilemap.Struct && v.Kind() == reflect.Struct:
		for _, member := range p.Items {
			err = errors.Join(err, f.setField(v, member))
		}
	default:
		err = errUnsuited
	}
	return err
}
