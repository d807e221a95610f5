package property

import (
	"reflect"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
)

// compared is how many entities, from the last, are read in a frame, so that
// its cost does not grow with the selection.
const compared = 128

func sample(entities []ecs.Entity) []ecs.Entity { return entities[max(len(entities)-compared, 0):] }

// Arrange orders entities for [Common] and [Component]. The last stays last, and before it
// comes one that lacks each of its components, and one that differs in each of its fields.
func Arrange(s *scene.Scene, entities []ecs.Entity) []ecs.Entity {
	entities = slices.Clone(entities)
	if len(entities) <= compared {
		return entities
	}
	last := len(entities) - 1
	placed := last
	bring := func(i int) {
		if i < placed {
			placed--
			entities[i], entities[placed] = entities[placed], entities[i]
		}
	}
	for _, t := range s.Tools().Types().All() {
		shown := t.Get(s, entities[last])
		if shown == nil {
			continue
		}
		if i := slices.IndexFunc(entities, func(e ecs.Entity) bool { return t.Get(s, e) == nil }); i >= 0 {
			bring(i)
			continue
		}
		var known differences
		for i := last - 1; i >= 0; i-- {
			if known.add(reflect.ValueOf(shown).Elem(), reflect.ValueOf(t.Get(s, entities[i])).Elem()) {
				bring(i)
			}
		}
	}
	return entities
}

// differences are the parts of a value in which others have been seen to differ.
type differences struct {
	found bool
	parts []differences
}

// add reports whether b differs from a in a part where no other did.
func (d *differences) add(a, b reflect.Value) (fresh bool) {
	count, part := 0, reflect.Value.Index
	switch a.Kind() {
	case reflect.Struct:
		count, part = a.NumField(), structField
	case reflect.Array, reflect.Slice:
		count, fresh = min(a.Len(), b.Len()), !d.found && a.Len() != b.Len()
	case reflect.Pointer, reflect.Map, reflect.Interface, reflect.Func:
		fresh = !d.found && !reflect.DeepEqual(a.Interface(), b.Interface())
	default:
		fresh = !d.found && !a.Equal(b)
	}
	d.found = d.found || fresh
	d.parts = append(d.parts, make([]differences, max(count-len(d.parts), 0))...)
	for i := range count {
		fresh = d.parts[i].add(part(a, i), part(b, i)) || fresh
	}
	return fresh
}
