// Package deep copies components and finds the entities that they refer to.
//
// It follows structs, arrays, slices and maps, unexported fields too, and the
// pointers that a scene file would store. A field tagged `ecs` is not entered.
package deep

import (
	"reflect"
	"sync"

	"github.com/ingot3d/ingot/ecs"
)

var entityType = reflect.TypeFor[ecs.Entity]()

// Copy returns an addressable copy of v, in which each entity has been through
// rewrite, unless that is nil.
func Copy(v reflect.Value, rewrite func(ecs.Entity) ecs.Entity) reflect.Value {
	return copyOf(v, rewrite, true)
}

func copyOf(v reflect.Value, rewrite func(ecs.Entity) ecs.Entity, stored bool) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	deepen(c, rewrite, stored)
	return c
}

// deepen makes a shallow copy into a deep one. Pointers that are not stored may form cycles.
func deepen(v reflect.Value, rewrite func(ecs.Entity) ecs.Entity, stored bool) {
	t := v.Type()
	switch kind := t.Kind(); {
	case t == entityType && rewrite != nil:
		v.SetUint(uint64(rewrite(ecs.Entity(v.Uint()))))
	case !traitsOf(t).entities && !traitsOf(t).indirect:
	case kind == reflect.Struct:
		for i := range t.NumField() {
			if f := t.Field(i); f.Tag.Get("ecs") == "" {
				deepen(Field(v, i), rewrite, stored && (f.IsExported() || f.Anonymous) && f.Tag.Get("json") != "-")
			}
		}
	case kind == reflect.Pointer && stored && !v.IsNil():
		v.Set(copyOf(v.Elem(), rewrite, stored).Addr())
	case kind == reflect.Map && !v.IsNil():
		c := reflect.MakeMapWithSize(t, v.Len())
		for key, value := range v.Seq2() {
			c.SetMapIndex(copyOf(key, rewrite, false), copyOf(value, rewrite, stored))
		}
		v.Set(c)
	case kind == reflect.Slice && !v.IsNil():
		v.Set(reflect.AppendSlice(reflect.MakeSlice(t, 0, v.Len()), v))
		fallthrough
	case kind == reflect.Array:
		for i, n := 0, v.Len(); i < n && traitsOf(t.Elem()) != (traits{}); i++ {
			deepen(v.Index(i), rewrite, stored)
		}
	}
}

// Field returns a field of an addressable struct for writing, exported or not.
func Field(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	if f.CanSet() {
		return f
	}
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}

// HasEntities reports whether a value of type t can refer to an entity.
func HasEntities(t reflect.Type) bool { return traitsOf(t).entities }

type traits struct{ entities, indirect bool }

var known sync.Map // of traits, by type

func traitsOf(t reflect.Type) traits {
	if found, ok := known.Load(t); ok {
		return found.(traits)
	}
	var found traits
	found.gather(t, map[reflect.Type]bool{})
	known.Store(t, found)
	return found
}

func (found *traits) gather(t reflect.Type, seen map[reflect.Type]bool) {
	if seen[t] {
		return
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Struct:
		for f := range t.Fields() {
			if f.Tag.Get("ecs") == "" {
				found.gather(f.Type, seen)
			}
		}
	case reflect.Map:
		found.gather(t.Key(), seen)
		fallthrough
	case reflect.Slice, reflect.Pointer:
		found.indirect = true
		fallthrough
	case reflect.Array:
		found.gather(t.Elem(), seen)
	default:
		found.entities = found.entities || t == entityType
	}
}
