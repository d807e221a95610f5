package dispatch

import (
	"fmt"
	"reflect"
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
	start, fixedUpdate, update, destroy func(*T, *script.Context)
	enter, stay, exit                   func(*T, *script.Context, script.Collision)
	input                               func(*T, *script.Context, input.Event)
}

const handlerNames = "OnStart, OnInput, OnFixedUpdate, OnUpdate, OnCollisionEnter, OnCollisionStay, OnCollisionExit and OnDestroy"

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
		case "OnCollisionEnter":
			err = bind(&h.enter, m)
		case "OnCollisionStay":
			err = bind(&h.stay, m)
		case "OnCollisionExit":
			err = bind(&h.exit, m)
		case "OnDestroy":
			err = bind(&h.destroy, m)
		default:
			if looksLikeHandler(m) {
				err = fmt.Errorf("method %s would never be called; rename it, or use one of %s", m.Name, handlerNames)
			}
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

// looksLikeHandler takes On as a word: OnHit has it, and OneShot has not.
func looksLikeHandler(m reflect.Method) bool {
	event, ok := strings.CutPrefix(m.Name, "On")
	first, _ := utf8.DecodeRuneInString(event)
	return ok && unicode.IsUpper(first) && m.Type.NumIn() > 1 && m.Type.In(1) == reflect.TypeFor[*script.Context]()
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
