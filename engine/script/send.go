package script

import (
	"fmt"
	"reflect"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/frame"
)

// Send has an event delivered to each script on target that has a method named
// for its type, such as OnDamage(*Context, Damage). Pass the value: a pointer
// or an interface can have no handler and fails the frame.
//
// It arrives in the same frame or step, once the event being handled has reached
// every script and their changes have taken effect. Events arrive in the order
// sent. One for an entity that is dead by then, or that nothing handles, is dropped.
func Send[E any](c *Context, target ecs.Entity, event E) {
	if target != ecs.None {
		post(c, target, event)
	}
}

// Broadcast is like [Send], to every script in the scene that handles an E.
func Broadcast[E any](c *Context, event E) { post(c, ecs.None, event) }

func post[E any](c *Context, target ecs.Entity, event E) {
	state := c.state()
	if state.Follows != nil {
		state = state.Host.Running()
	}
	if frame.Post(&state.Mail, target, event) {
		return
	}
	if t := reflect.TypeFor[E](); t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		c.Fail(fmt.Errorf("an event of type %v can reach no handler; send the value itself", t))
	}
}
