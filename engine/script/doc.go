// Package script gives behaviour to entities. A script is a component with
// handler methods:
//
//	type Coin struct{ Worth int }
//
//	func (c *Coin) OnCollisionEnter(ctx *script.Context, hit script.Collision) {
//		script.Resource[Score](ctx).Points += c.Worth
//		ctx.Scene().Destroy(ctx.Entity())
//	}
//
//	err := engine.Register[Coin](e, "Coin")
//	e.Scene().Spawn(scene.At(0, 1, 0), scene.Collider{Sensor: true}, Coin{Worth: 5})
//
// # Handlers
//
// A script has any of these, and pays for no other:
//
//	OnStart(*Context)                      once, before any other
//	OnInput(*Context, input.Event)         for each event of a frame, before its fixed steps
//	OnFixedUpdate(*Context)                before each physics step
//	OnPreSolve(*Context, *PreSolve)        within a step, to change or disable a contact
//	OnCollisionEnter(*Context, Collision)  after the step in which its body began to touch another
//	OnCollisionStay(*Context, Collision)   after each further step, unless both sleep
//	OnCollisionExit(*Context, Collision)   after the step in which that ended, whatever ended it
//	OnUpdate(*Context)                     once a frame, after the fixed steps
//	OnLateUpdate(*Context)                 once a frame, after every OnUpdate and the animators
//	OnDestroy(*Context)                    when it is removed, or its entity or scene goes, if it had started
//
// A script handles one of the game's own event types with a method named for it,
// which [Send] and [Broadcast] call:
//
//	OnDamage(*Context, Damage)
//	OnJointBreak(*Context, JointBreak)     the engine sends this one
//
// Registering fails for a method that looks like a handler and is none, such as an
// Update(*Context) with no OnUpdate beside it. A script that is spawned without
// having been registered makes the frame fail. A plain function runs in the loop as a [System].
//
// Types are called by their scene.TypeOptions.Order, and then in the order they were registered, on the engine's goroutine.
//
// # Changing the scene
//
// A handler may spawn, destroy, add and remove. A spawned entity can be used at
// once. The rest takes effect when the event has reached every script, which
// for a collision means those on both entities.
package script
