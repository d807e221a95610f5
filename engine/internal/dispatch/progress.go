package dispatch

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/scenefile"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// scriptOf is one type of script on one entity.
type scriptOf struct {
	entity ecs.Entity
	kind   int // of the runner's starters
}

// Progress returns what a saved game needs so that no script is told anything twice.
func (r *Runner) Progress() (p scenefile.Progress) {
	r.attach()
	world := r.bodies().World()
	for _, t := range world.Touches() {
		bodies := [2]ecs.Entity{ecs.Entity(t.UserA), ecs.Entity(t.UserB)}
		parts, ok := r.begun[pair{t.A, t.B, t.Sensor}]
		if !ok {
			parts = bodies
		}
		p.Contacts = append(p.Contacts, scenefile.Contact{Bodies: bodies, Parts: parts, Sensor: t.Sensor})
	}
	motions := ecs.StoreOf[scene.Body](r.world)
	var waiting []unstarted
	for e := range r.world.Entities() {
		waiting = r.appendWaiting(waiting, e)
		if body := motions.Read(e); body != nil && body.Motion != physics.Static && body.Velocity == (math32.Vector3{}) {
			if state, alive := world.BodyState(r.scene.BodyOf(e)); alive && !state.Awake {
				p.Asleep = append(p.Asleep, e)
			}
		}
	}
	for _, u := range waiting {
		if !r.loaded[scriptOf{u.entity, u.kind}] {
			p.Unstarted = append(p.Unstarted, scenefile.Script{Entity: u.entity, Type: r.starters[u.kind].typ.Name()})
		}
	}
	return p
}

// Resume has the runner of a scene that was just loaded go on from p.
func (r *Runner) Resume(p scenefile.Progress) error {
	var saved []ecs.Entity // and not made by a system's build function
	for e := range r.world.Entities() {
		saved = append(saved, e)
	}
	r.attach()
	r.markLoaded(saved, p.Unstarted)
	for _, e := range saved {
		r.scene.JointOf(e) // or it would wake its bodies when it is made
	}
	return r.resumeBodies(p)
}

func (r *Runner) markLoaded(saved []ecs.Entity, fresh []scenefile.Script) {
	var waiting []unstarted
	for _, e := range saved {
		waiting = r.appendWaiting(waiting, e)
	}
	for _, u := range waiting {
		r.loaded[scriptOf{u.entity, u.kind}] = true
	}
	for _, s := range fresh {
		for kind, starter := range r.starters {
			if starter.typ == r.registry.types.Named(s.Type) {
				delete(r.loaded, scriptOf{s.Entity, kind})
			}
		}
	}
}

func (r *Runner) resumeBodies(p scenefile.Progress) error {
	world := r.scene.Physics()
	touches := make([]physics.Touch, len(p.Contacts))
	for i, c := range p.Contacts {
		a, b := c.Bodies[0], c.Bodies[1]
		touches[i] = physics.Touch{A: r.scene.BodyOf(a), B: r.scene.BodyOf(b), UserA: uint64(a), UserB: uint64(b), Sensor: c.Sensor}
	}
	asleep := make([]physics.Body, len(p.Asleep))
	for i, e := range p.Asleep {
		asleep[i] = r.scene.BodyOf(e)
	}
	if err := world.Resume(touches, asleep); err != nil {
		return err
	}
	for i, t := range touches {
		if c := p.Contacts[i]; c.Parts != c.Bodies {
			if t.UserA != uint64(c.Bodies[0]) {
				c.Parts[0], c.Parts[1] = c.Parts[1], c.Parts[0]
			}
			r.begun[pair{t.A, t.B, t.Sensor}] = c.Parts
		}
	}
	return nil
}
