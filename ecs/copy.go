package ecs

import (
	"fmt"
	"reflect"
)

// Copy takes a pointer, and returns one to a deep copy of its value, made as for a snapshot:
// [CheckCloneable] gives the rules and the error. Each [Entity] in the copy but [None] has been
// passed through rewrite, unless that is nil. The value need not be in the world.
func (w *World) Copy(pointer any, rewrite func(Entity) Entity) (any, error) {
	from := reflect.ValueOf(pointer)
	if from.Kind() != reflect.Pointer || from.IsNil() {
		panic(fmt.Sprintf("ecs: Copy takes a pointer to a value, not %T(%[1]v)", pointer))
	}
	w.checkSerial()
	w.init()
	p, err := w.planOf(from.Type().Elem())
	if err != nil {
		return nil, err
	}
	to, deep := reflect.New(from.Type().Elem()), copier{mapping: &Mapping{identity: true, redirect: rewrite}}
	deep.copyValue(p, to.UnsafePointer(), from.UnsafePointer(), nil)
	return to.Interface(), nil
}
