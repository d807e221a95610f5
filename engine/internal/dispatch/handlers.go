package dispatch

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/physics"
)

// handlers holds the methods that a type has, as plain functions. Calling one
// is several times cheaper than asserting each instance to an interface.
type handlers[T any] struct {
	start, fixedUpdate, update, lateUpdate, destroy func(*T, *script.Context)
	enter, stay, exit                               func(*T, *script.Context, script.Collision)
	preSolve                                        func(*T, *script.Context, *script.PreSolve)
	input                                           func(*T, *script.Context, input.Event)
	own                                             []ownHandler // of the game's own events
}

var handlerNames = []string{
	"OnStart", "OnInput", "OnFixedUpdate", "OnUpdate", "OnLateUpdate", "OnCollisionEnter", "OnCollisionStay", "OnCollisionExit", "OnDestroy",
	"OnPreSolve",
}

func findHandlers[T any]() (*handlers[T], error) {
	h := new(handlers[T])
	for m := range reflect.TypeFor[*T]().Methods() {
		var err error
		switch m.Name {
		case "OnStart":
			err = bind(&h.start, m)
		case "OnInput":
			err = bind(&h.input, m)
		case "OnFixedUpdate":
			err = bind(&h.fixedUpdate, m)
		case "OnUpdate":
			err = bind(&h.update, m)
		case "OnLateUpdate":
			err = bind(&h.lateUpdate, m)
		case "OnCollisionEnter":
			err = bind(&h.enter, m)
		case "OnCollisionStay":
			err = bind(&h.stay, m)
		case "OnCollisionExit":
			err = bind(&h.exit, m)
		case "OnPreSolve":
			err = bind(&h.preSolve, m)
		case "OnDestroy":
			err = bind(&h.destroy, m)
		default:
			err = h.bindOwn(m)
		}
		if err != nil {
			return nil, err
		}
	}
	return h, nil
}

func bind[F any](handler *F, m reflect.Method) error {
	f, ok := m.Func.Interface().(F)
	if !ok {
		return fmt.Errorf("method %s%s has the wrong signature; write %[1]s%[3]s", m.Name, signature(m.Type), signature(reflect.TypeFor[F]()))
	}
	*handler = f
	return nil
}

// signature formats a method's type as it is declared, without the receiver.
func signature(method reflect.Type) string {
	var in, out []reflect.Type
	for i := 1; i < method.NumIn(); i++ {
		in = append(in, method.In(i))
	}
	for i := range method.NumOut() {
		out = append(out, method.Out(i))
	}
	return strings.TrimPrefix(reflect.FuncOf(in, out, method.IsVariadic()).String(), "func")
}

// looksLikeHandler is true of a method whose first word is On, as OnHit's is and
// OneShot's is not, if it takes a context or the event that it is named for. It
// is also true of a handler's name in the wrong letter case.
func looksLikeHandler(m reflect.Method) bool {
	if slices.ContainsFunc(handlerNames, func(name string) bool { return strings.EqualFold(name, m.Name) }) {
		return takes(m, isContext)
	}
	event, ok := strings.CutPrefix(m.Name, "On")
	first, _ := utf8.DecodeRuneInString(event)
	return ok && unicode.IsUpper(first) && takes(m, func(t reflect.Type) bool {
		return isContext(t) || handlerName(pointee(t)) == m.Name && m.Type.NumOut() == 0
	})
}

func takes(m reflect.Method, match func(reflect.Type) bool) bool {
	return slices.ContainsFunc(slices.Collect(m.Type.Ins())[1:], match)
}

func isContext(t reflect.Type) bool { return pointee(t) == reflect.TypeFor[script.Context]() }

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func isScript(t reflect.Type) bool {
	for m := range reflect.PointerTo(t).Methods() {
		if looksLikeHandler(m) {
			return true
		}
	}
	return false
}

// listens returns the contacts that physics must report for the type's sake.
func (h *handlers[T]) listens() (listen physics.Listen) {
	if h.enter != nil || h.exit != nil {
		listen |= physics.ListenTouch
	}
	if h.stay != nil {
		listen |= physics.ListenStay
	}
	return listen
}
