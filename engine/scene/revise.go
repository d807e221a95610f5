package scene

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/physics"
)

// revise gives the record its new recipe and parts, and the body whatever a
// living one can take, so that it keeps its contacts. It reports whether the
// rest needs a new body.
func (b *bodies) revise(e ecs.Entity, r *record, next *recipe) (remake bool) {
	parts := b.partsOf(e)
	if slices.ContainsFunc(parts, func(p part) bool { return p.outline.fitted }) {
		next.body.Locks |= physics.LockPlane
	}
	if r.handle != 0 {
		b.tune(r, &next.body)
		if r.simple(e) && len(parts) == 1 {
			b.resurface(r, &parts[0].collider)
		}
	}
	remake = !r.built || r.outdated || r.recipe != *next || !slices.Equal(r.parts, parts)
	if remake {
		r.recipe, r.parts, r.outdated = *next, append(r.parts[:0], parts...), false
	}
	return remake
}

// tune leaves a refused value out of the record, so that building the body reports it.
func (b *bodies) tune(r *record, next *Body) {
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

func (b *bodies) resurface(r *record, next *Collider) {
	was := &r.parts[0].collider
	if next.Surface != was.Surface && b.physics.SetSurface(r.handle, next.Surface) == nil {
		was.Surface = next.Surface
	}
	if next.Filter != was.Filter && b.physics.SetFilter(r.handle, next.Filter) == nil {
		was.Filter = next.Filter
	}
}
