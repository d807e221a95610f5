package rigid

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/physics"
)

// change is how far a body is from its record. Each includes those before it.
type change uint8

const (
	unchanged change = iota
	altered          // in its shape, mass or motion, or a character in its size
	rescaled         // which moves its joints' anchors
	recreated        // a character, in what physics cannot change
	replaced         // only a new body will do, or will say what is wrong
)

// revise gives the record its new recipe and parts, and the body the settings
// that need no shape. It returns what is left for alter.
func (b *Bodies) revise(e ecs.Entity, r *record, next *recipe) change {
	parts, wasFlat := r.parts, r.flat
	if !r.trusted {
		before := b.visits
		parts = b.partsOf(e)
		r.entities = int(b.visits - before)
		r.flat = b.isFlat(e, parts)
	}
	if r.flat {
		next.flatten()
	}
	if r.handle != 0 {
		b.tune(r, &next.body)
		if r.simple(e) && len(parts) == 1 {
			b.resurface(r, &parts[0].collider)
		}
	}
	if r.built && !r.outdated && r.flat == wasFlat && r.recipe == *next && (r.trusted || slices.Equal(r.parts, parts)) {
		return unchanged
	}
	left, body := altered, r.recipe.body
	body.Motion, body.Density, body.Mass = next.body.Motion, next.body.Density, next.body.Mass
	if r.handle == 0 || r.recipe.walks != next.walks || r.flat != wasFlat || body != next.body {
		left = replaced
	} else if next.walks && !b.tuneCharacter(r, &next.character) {
		left = recreated
	}
	r.recipe, r.parts, r.outdated = *next, append(r.parts[:0], parts...), false
	r.members = r.members[:0]
	return left
}

// alter makes a living body what a new one would be, so that it keeps its handle
// and contacts. It reports false if physics refuses, which building it then reports.
func (b *Bodies) alter(e ecs.Entity, r *record, c change) bool {
	switch {
	case c == unchanged:
		return true
	case c == replaced:
		return false
	case r.recipe.walks:
		return r.walked && b.alterCharacter(e, r, c) == nil
	}
	b.joints.reanchor(e, c == rescaled)
	return len(r.parts) > 0 && b.alterBody(e, r) == nil
}

func (b *Bodies) alterBody(e ecs.Entity, r *record) error {
	r.listen = b.wanted(e, r)
	o, err := b.optionsOf(e, r)
	if err != nil {
		return err
	}
	trial, err := b.scratchWorld().AddBody(physics.BodyOptions{Shape: o.Shape, Motion: o.Motion, Density: o.Density, Mass: o.Mass})
	if err != nil {
		return err
	}
	fresh, _ := b.scratch.BodyState(trial)
	w, body := b.physics, r.handle
	was, _ := w.BodyState(body)
	err = cmp.Or(b.scratch.RemoveBody(trial), w.SetMass(body, fresh.Mass))

	// A mesh can be neither dynamic nor a sensor, so those go before the shape and come after it.
	if o.Motion != physics.Dynamic {
		err = cmp.Or(err, w.SetMotion(body, o.Motion))
	}
	err = cmp.Or(err, w.SetSensor(body, o.Sensor && was.Sensor))
	if o.Shape != was.Shape {
		err = cmp.Or(err, w.SetShape(body, o.Shape))
	}
	err = cmp.Or(err,
		w.SetMotion(body, o.Motion), w.SetSensor(body, o.Sensor),
		w.SetSurface(body, o.Surface), w.SetFilter(body, o.Filter), w.SetListen(body, o.Listen), w.SetOneWay(body, o.OneWay),
	)
	if o.Motion == was.Motion {
		return err
	}
	if r.driven { // and the drive has ended with the old motion
		r.driven, r.to = false, pose{r.pose.Position, r.pose.Rotation}
		err = cmp.Or(err, w.SetPose(body, o.Position, o.Rotation))
	}
	return cmp.Or(err, w.SetVelocity(body, o.Velocity), w.SetSpin(body, o.Spin))
}

// scratchWorld returns an empty world, in which physics can say whether it would take a
// new body and what that would weigh, so that the scene repeats none of its rules.
func (b *Bodies) scratchWorld() *physics.World {
	if b.scratch == nil {
		b.scratch, _ = physics.NewWorld(physics.Options{}) // valid, and with no workers to close
	}
	return b.scratch
}

// tune leaves a refused value out of the record, so that building the body reports it.
func (b *Bodies) tune(r *record, next *scene.Body) {
	was := &r.recipe.body
	tuned := *was
	tuned.LinearDamping, tuned.AngularDamping = next.LinearDamping, next.AngularDamping
	tuned.GravityScale, tuned.Locks, tuned.Fast = next.GravityScale, next.Locks, next.Fast
	if tuned == *was {
		return
	}
	err := b.physics.SetGravityScale(r.handle, next.GravityScale.Or(1))
	if !r.recipe.walks {
		err = cmp.Or(err,
			b.physics.SetDamping(r.handle, next.LinearDamping, next.AngularDamping),
			b.physics.SetLocks(r.handle, next.Locks),
			b.physics.SetFast(r.handle, next.Fast),
		)
	}
	if err == nil {
		*was = tuned
	}
}

func (b *Bodies) resurface(r *record, next *scene.Collider) {
	was := &r.parts[0].collider
	inShape := len(b.meshSurfacesOf(&r.parts[0])) > 0 // which must then be made again
	if next.Surface != was.Surface && !inShape && b.physics.SetSurface(r.handle, next.Surface) == nil {
		was.Surface = next.Surface
	}
	if next.Filter != was.Filter && b.physics.SetFilter(r.handle, next.Filter) == nil {
		was.Filter = next.Filter
	}
}
