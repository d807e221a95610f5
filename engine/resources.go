package engine

import (
	"fmt"
	"reflect"
	"strconv"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/frame"
	"github.com/ingot3d/ingot/engine/scene"
)

// SetResource stores the engine's one value of type T, and returns its address,
// which script.Resource gives to the scripts of every scene. Setting it again
// overwrites the value at the same address. As with [ecs.SetResource], T may not be
// a pointer.
//
// It is in the snapshots of every scene, unless it holds what [ecs.CheckCloneable] refuses or
// T is registered as Unsaved, as the player's settings should be.
func SetResource[T any](e *Engine, value T) *T {
	p := Resource[T](e)
	if p == nil {
		if typ := reflect.TypeFor[T](); typ.Kind() == reflect.Pointer {
			panic(fmt.Sprintf("engine: resource type %v is a pointer; pass the %v itself, or a struct that holds the pointer", typ, typ.Elem()))
		}
		p = e.resources.address(reflect.TypeFor[T]()).(*T)
	}
	*p = value
	return p
}

// Resource returns what [SetResource] stored for T, or nil.
func Resource[T any](e *Engine) *T {
	p, _ := e.resources.byType[reflect.TypeFor[T]()].(*T)
	return p
}

// resources are an engine's own.
type resources struct {
	byType frame.Resources
	types  []reflect.Type // in the order that they were first set
}

// address returns that of the resource of a type, which it adds if there is none.
func (r *resources) address(typ reflect.Type) any {
	if r.byType[typ] == nil {
		r.byType[typ], r.types = reflect.New(typ).Interface(), append(r.types, typ)
	}
	return r.byType[typ]
}

// cover has a scene's snapshots hold the resources that there are when each is taken.
func (r *resources) cover(s *scene.Scene) {
	offered := map[reflect.Type]bool{}
	s.World().BeforeSave(func() {
		for _, typ := range r.types {
			if t := s.Tools().Types().Of(typ); !offered[typ] && (t == nil || t.Saved()) {
				_ = s.World().Keep("engine resource "+typ.String(), r.byType[typ]) // fails for one that cannot be copied
			}
			offered[typ] = true
		}
	})
}

// checkpoint returns what puts each back as it is now, and drops those that were added. One
// that cannot be copied gets its fields back, and what they point to stays as it is then.
func (r *resources) checkpoint() (restore func()) {
	count, keeper := len(r.types), ecs.NewWorld()
	shallow := map[reflect.Type]reflect.Value{}
	for i, typ := range r.types {
		if keeper.Keep(strconv.Itoa(i), r.byType[typ]) != nil {
			shallow[typ] = reflect.New(typ).Elem()
			shallow[typ].Set(reflect.ValueOf(r.byType[typ]).Elem())
		}
	}
	var deep ecs.Snapshot
	_ = keeper.Save(&deep) // it holds only what can be copied
	return func() {
		_ = keeper.Restore(&deep)
		for typ, value := range shallow {
			reflect.ValueOf(r.byType[typ]).Elem().Set(value)
		}
		for _, typ := range r.types[count:] {
			delete(r.byType, typ)
		}
		r.types = r.types[:count]
	}
}
