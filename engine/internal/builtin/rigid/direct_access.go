package rigid

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
)

// directAccess keeps components and physics level between syncs, while a game has the
// physics world in its hands. It leaves the trackers alone, as the game may yet
// write through a pointer that they have marked.
type directAccess struct {
	fresh   queue // entities that have become solid since the last sync
	touched queue // bodies whose handle, Body or Character has been given out since then
}

type queue struct {
	entities []ecs.Entity
	taken    int
}

func (q *queue) add(e ecs.Entity) {
	if n := len(q.entities); n == q.taken || q.entities[n-1] != e {
		q.entities = append(q.entities, e)
	}
}

// take returns what was added since it was last called.
func (q *queue) take() (added []ecs.Entity) {
	added, q.taken = q.entities[q.taken:], len(q.entities)
	return added
}

func (q *queue) reset() { q.entities, q.taken = q.entities[:0], 0 }

type motion struct{ velocity, spin math32.Vector3 }

// Lend readies physics for a game's own queries and impulses.
func (b *Bodies) Lend() {
	if b.stepping {
		return
	}
	b.beginWalk()
	for _, e := range b.fresh.take() {
		b.buildEarly(b.ownerOf(e))
	}
	for _, e := range b.touched.take() {
		if r := b.living(e); r != nil && b.moves(e) && r.recipe.walks == b.characters.Has(e) {
			b.CatchUp(e)
			if _, velocity, spin := b.recipeOf(e); velocity != r.velocity || spin != r.spin {
				b.report(e, b.setMotion(r, velocity, spin))
				b.see(r)
			}
		}
	}
}

// buildEarly leaves a refusal for the sync to find, since the game may not have
// finished with the entity.
func (b *Bodies) buildEarly(e ecs.Entity) {
	if e == ecs.None {
		return
	}
	refused, isNew := b.refused, b.living(e) == nil
	b.refreshAsked(e)
	if r := b.records.Get(e); isNew && r.handle == 0 {
		b.refused, r.outdated = refused, true
		b.reshape(e)
	} else if isNew {
		r.earlyAt = b.syncs
	}
}

// beginSync starts a sync.
func (b *Bodies) beginSync() {
	for _, e := range b.touched.entities {
		b.CatchUp(e)
	}
	b.fresh.reset()
	b.touched.reset()
}

// living returns e's record if it has a body.
func (b *Bodies) living(e ecs.Entity) *record {
	if r := b.records.Get(e); r != nil && r.entity == e && r.handle != 0 {
		return r
	}
	return nil
}

// see notes the motion that the scene or a step has left a body with.
func (b *Bodies) see(r *record) {
	state, _ := b.physics.BodyState(r.handle)
	r.seen = motion{state.Velocity, state.Spin}
}

// CatchUp writes to e's Body or Character what the game has done to its motion through physics.
// An axis that the game has also written in the component keeps that value.
func (b *Bodies) CatchUp(e ecs.Entity) {
	r := b.living(e)
	if r == nil || b.stepping || b.scene.Closed() {
		return
	}
	before := r.seen
	if b.see(r); r.seen == before {
		return
	}
	if r.recipe.walks {
		if c := b.characters.Write(e); c != nil {
			c.Velocity, r.velocity = merge(c.Velocity, r.velocity, r.seen.velocity), r.seen.velocity
		}
	} else if body := b.motions.Write(e); body != nil {
		body.Velocity, body.Spin = merge(body.Velocity, r.velocity, r.seen.velocity), merge(body.Spin, r.spin, r.seen.spin)
		r.velocity, r.spin = r.seen.velocity, r.seen.spin
	}
}

// merge returns now, but for the axes on which written differs from base.
func merge(written, base, now math32.Vector3) math32.Vector3 {
	if written.X != base.X {
		now.X = written.X
	}
	if written.Y != base.Y {
		now.Y = written.Y
	}
	if written.Z != base.Z {
		now.Z = written.Z
	}
	return now
}

// Touch precedes a write to e's Body or Character.
func (b *Bodies) Touch(e ecs.Entity) {
	b.CatchUp(e)
	b.touched.add(e)
}
