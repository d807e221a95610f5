package script

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/frame"
)

// Send has an event delivered to each script on target that has a method named
// for its type, such as OnDamage(*Context, Damage). Pass the value, not a pointer.
//
// It arrives in the same frame or step, once the event being handled has reached
// every script and their changes have taken effect. Events arrive in the order
// sent. One for an entity that is dead by then, or that nothing handles, is dropped.
func Send[E any](c *Context, target ecs.Entity, event E) {
	if target != ecs.None {
		frame.Post(&c.state().Mail, target, event)
	}
}

// Broadcast is like [Send], to every script in the scene that handles an E.
func Broadcast[E any](c *Context, event E) { frame.Post(&c.state().Mail, ecs.None, event) }
