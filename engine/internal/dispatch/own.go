package dispatch

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/internal/frame"
	"github.com/ingot3d/ingot/engine/script"
)

// ownHandler is a method that handles one of the game's own event types.
type ownHandler struct {
	event  reflect.Type
	erased any // for [frame.Receiver]
}

// bindOwn deals with a method that has none of the built-in handlers' names.
func (h *handlers[T]) bindOwn(m reflect.Method) error {
	if !looksLikeHandler(m) {
		return checkPrefix(m)
	}
	if strings.HasPrefix(m.Name, "OnTrigger") && !takes(m, func(t reflect.Type) bool { return handlerName(pointee(t)) == m.Name }) {
		return fmt.Errorf("method %s would never be called; a sensor's contacts go to OnCollisionEnter, OnCollisionStay and OnCollisionExit, with Collision.Sensor set", m.Name)
	}
	event := pointee(m.Type.In(m.Type.NumIn() - 1))
	name := handlerName(event)
	if name == "" || isContext(event) || event == reflect.TypeFor[script.Collision]() || event == reflect.TypeFor[input.Event]() {
		return fmt.Errorf("method %s would never be called; rename it, give it an event of a named type to handle, or use one of %s",
			m.Name, strings.Join(handlerNames, ", "))
	}
	want := reflect.FuncOf([]reflect.Type{m.Type.In(0), reflect.TypeFor[*script.Context](), event}, nil, false)
	switch {
	case event.Kind() == reflect.Interface:
		return fmt.Errorf("method %s would never be called, as %v is an interface; handle each event type by itself", m.Name, event)
	case m.Name != name:
		return fmt.Errorf("method %s would never be called; the handler of a %v is named %s", m.Name, event, name)
	case m.Type != want:
		return fmt.Errorf("method %s%s has the wrong signature; write %[1]s%[3]s", m.Name, signature(m.Type), signature(want))
	}
	h.own = append(h.own, ownHandler{event, erase(m.Func, event)})
	return nil
}

// checkPrefix refuses a handler that lacks its On, unless the type has that handler too.
func checkPrefix(m reflect.Method) error {
	name := "On" + m.Name
	if _, has := m.Type.In(0).MethodByName(name); !has && slices.Contains(handlerNames, name) && takes(m, isContext) {
		return fmt.Errorf("method %s would never be called; name it %s, or if it is no handler, something else", m.Name, name)
	}
	return nil
}

// handlerName is On and the name of an event type, or empty if the program did not name the type.
func handlerName(event reflect.Type) string {
	if event.PkgPath() == "" {
		return ""
	}
	name, _, _ := strings.Cut(event.Name(), "[")
	first, size := utf8.DecodeRuneInString(name)
	return "On" + string(unicode.ToUpper(first)) + name[size:]
}

// erase returns a func(*T, *script.Context, E) as a func(unsafe.Pointer,
// *frame.Context, E). They differ only in what two pointers point to, so they
// are called alike; reflect's Call would allocate for every instance.
func erase(method reflect.Value, event reflect.Type) any {
	held := reflect.New(method.Type())
	held.Elem().Set(method)
	erased := reflect.FuncOf([]reflect.Type{reflect.TypeFor[unsafe.Pointer](), reflect.TypeFor[*frame.Context](), event}, nil, false)
	return reflect.NewAt(erased, held.UnsafePointer()).Elem().Interface()
}
