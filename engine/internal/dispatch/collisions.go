package dispatch

import (
	"fmt"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/frame"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

type hit struct {
	target    ecs.Entity
	collision script.Collision
}

// pair names a contact from its Enter to its Exit.
type pair struct {
	a, b   physics.Body
	sensor bool
}

// Collisions delivers the contacts of the last step to both their entities, and
// its broken joints to theirs.
func (r *Runner) Collisions() {
	world := r.bodies().World()
	contacts := world.Contacts()
	// A handler may change a body's parts, which numbers them afresh.
	r.parts = r.parts[:0]
	for i := range contacts {
		c := &contacts[i]
		r.parts = append(r.parts, [2]ecs.Entity{r.scene.PartOf(ecs.Entity(c.UserA), c.PartA), r.scene.PartOf(ecs.Entity(c.UserB), c.PartB)})
	}
	for _, broken := range world.Breaks() {
		a, _ := world.BodyState(broken.A)
		b, _ := world.BodyState(broken.B)
		frame.Post(&r.State().Mail, ecs.Entity(broken.User), script.JointBreak{A: ecs.Entity(a.User), B: ecs.Entity(b.User)})
	}
	r.settle()
	for i := range contacts {
		if r.scene.Closed() {
			return
		}
		r.deliver(&contacts[i], r.parts[i])
		r.settle()
	}
}

func (r *Runner) deliver(c *physics.Contact, parts [2]ecs.Entity) {
	defer r.world.Begin().End()
	bodies := [2]ecs.Entity{ecs.Entity(c.UserA), ecs.Entity(c.UserB)}
	first := r.firstParts(c, bodies, parts)
	if c.Kind == physics.Exit {
		parts = first
	}
	seen := script.Collision{Normal: c.Normal, Points: c.Points(), Impulse: c.Impulse, Speed: c.Speed, Sensor: c.Sensor}
	for side, body := range bodies {
		seen.Other, seen.Normal, seen.Part, seen.OtherPart = bodies[1-side], seen.Normal.Neg(), parts[side], parts[1-side]
		r.send(c.Kind, body, seen)
		if first[side] != body {
			r.send(c.Kind, first[side], seen)
		}
	}
}

// firstParts returns the parts on which a contact began. They hear all of it, so
// that each of their Enters has its Exit too.
func (r *Runner) firstParts(c *physics.Contact, bodies, parts [2]ecs.Entity) [2]ecs.Entity {
	key := pair{c.A, c.B, c.Sensor}
	if c.Kind == physics.Enter {
		if parts != bodies {
			r.begun[key] = parts
		}
		return parts
	}
	first, ok := r.begun[key]
	if !ok {
		return bodies
	}
	if c.Kind == physics.Exit {
		delete(r.begun, key)
	}
	return first
}

// preSolve shows a contact to the scripts of both its bodies, and of the parts that meet.
func (r *Runner) preSolve(c *physics.PreContact) {
	bodies := [2]ecs.Entity{ecs.Entity(c.UserA), ecs.Entity(c.UserB)}
	parts := [2]ecs.Entity{r.scene.PartOf(bodies[0], c.PartA), r.scene.PartOf(bodies[1], c.PartB)}
	seen := &r.unsolved
	for side, body := range bodies {
		sign := float32(1 - 2*side)
		*seen = script.PreSolve{
			Other: bodies[1-side], Part: parts[side], OtherPart: parts[1-side], Normal: c.Normal.Scale(-sign), Point: c.Point,
			Disabled: c.Disabled, Friction: c.Friction, Restitution: c.Restitution,
		}
		wasSound := isSound(seen) // or another hook is at fault, which physics reports
		if r.preSolves.Publish(preSolveEvent{body, seen}); parts[side] != body {
			r.preSolves.Publish(preSolveEvent{parts[side], seen})
		}
		if wasSound && !isSound(seen) {
			r.State().Host.Fail(fmt.Errorf(
				"entity %s: %w: OnPreSolve left Friction %v, Restitution %v and Velocity %v; they must be finite, with Friction from 0 and Restitution from 0 to 1",
				r.scene.Describe(parts[side]), physics.ErrInvalid, seen.Friction, seen.Restitution, seen.Velocity))
			continue
		}
		c.Disabled, c.Friction, c.Restitution, c.Velocity = seen.Disabled, seen.Friction, seen.Restitution, c.Velocity.AddScaled(seen.Velocity, sign)
	}
}

func isSound(c *script.PreSolve) bool {
	return c.Friction >= 0 && math32.IsFinite(c.Friction) && c.Restitution >= 0 && c.Restitution <= 1 && c.Velocity.IsFinite()
}

func (r *Runner) send(kind physics.ContactKind, target ecs.Entity, collision script.Collision) {
	r.hit = hit{target, collision}
	switch kind {
	case physics.Enter:
		r.enters.Publish(enterEvent{&r.hit})
	case physics.Stay:
		r.stays.Publish(stayEvent{&r.hit})
	case physics.Exit:
		r.exits.Publish(exitEvent{&r.hit})
	}
}
