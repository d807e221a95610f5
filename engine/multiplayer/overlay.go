package multiplayer

import (
	"bytes"
	"reflect"
	"slices"
	"unsafe"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
)

// overlay carries what frames write to cameras and Local entities past the steps.
type overlay struct {
	scene    *scene.Scene
	marked   *ecs.Query1[scene.Transform]
	solid    [2]func(ecs.Entity) bool
	plain    map[reflect.Type]bool
	previous []carried
	all      []carried
}

// carried is one component of such an entity.
type carried struct {
	entity         ecs.Entity
	typ            reflect.Type
	stepped, shown reflect.Value // pointers to it as the steps left it, and as the frames did
	written        bool
}

func newOverlay(s *scene.Scene) *overlay {
	w := s.World()
	return &overlay{
		scene: s, plain: map[reflect.Type]bool{},
		marked: ecs.NewQuery1(w, ecs.Read[scene.Transform](), ecs.Or(ecs.With[Local](), ecs.With[scene.Camera](), ecs.With[scene.Camera2D]())),
		solid:  [...]func(ecs.Entity) bool{ecs.StoreOf[scene.Collider](w).Has, ecs.StoreOf[scene.Character](w).Has},
	}
}

func memory(pointer reflect.Value) []byte {
	return unsafe.Slice((*byte)(pointer.UnsafePointer()), pointer.Type().Elem().Size())
}

// collect notes what has been written since apply.
func (o *overlay) collect() {
	for i := range o.all {
		c := &o.all[i]
		now := reflect.ValueOf(o.scene.World().Read(c.entity, c.typ))
		if c.written = now.IsValid() && !bytes.Equal(memory(now), memory(c.stepped)); c.written {
			c.shown.Elem().Set(now.Elem())
		}
	}
}

func (o *overlay) forget() { o.all = o.all[:0] }

// apply notes how the steps left each component, and writes again what collect found.
func (o *overlay) apply() {
	w := o.scene.World()
	o.previous, o.all = o.all, o.previous[:0]
	for e := range o.marked.All() {
		solid := o.solid[0](e) || o.solid[1](e)
		for _, typ := range w.ComponentTypes() { // since a loop over an entity's own allocates
			pointer := w.Read(e, typ)
			if pointer == nil || !o.isPlain(typ) || solid && slices.Contains(physical, typ) {
				continue
			}
			c := o.take(e, typ)
			if c.stepped.Elem().Set(reflect.ValueOf(pointer).Elem()); c.written {
				reflect.ValueOf(w.Write(e, typ)).Elem().Set(c.shown.Elem())
			}
			o.all = append(o.all, c)
		}
	}
}

var physical = []reflect.Type{reflect.TypeFor[scene.Transform](), reflect.TypeFor[scene.Body](), reflect.TypeFor[scene.Character](), reflect.TypeFor[scene.Collider]()}

// take finds a component's record, which is usually where it was.
func (o *overlay) take(e ecs.Entity, typ reflect.Type) carried {
	for n := range o.previous {
		if c := &o.previous[(len(o.all)+n)%len(o.previous)]; c.entity == e && c.typ == typ {
			return *c
		}
	}
	return carried{entity: e, typ: typ, stepped: reflect.New(typ), shown: reflect.New(typ)}
}

// isPlain reports whether a copy of a value shares no memory that a restore would reuse.
func (o *overlay) isPlain(typ reflect.Type) bool {
	plain, known := o.plain[typ]
	if !known {
		plain = isFlat(typ)
		o.plain[typ] = plain
	}
	return plain
}

func isFlat(typ reflect.Type) bool {
	switch kind := typ.Kind(); kind {
	case reflect.Struct:
		for field := range typ.Fields() {
			if !isFlat(field.Type) {
				return false
			}
		}
		return true
	case reflect.Array:
		return isFlat(typ.Elem())
	default:
		return kind != reflect.Slice && kind != reflect.Map
	}
}
