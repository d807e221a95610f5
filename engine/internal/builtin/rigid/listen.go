package rigid

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/physics"
)

// listenRequest is what listen was told, which outlasts the entity's bodies.
type listenRequest struct {
	entity ecs.Entity
	listen physics.Listen
	hooked bool
}

// Listen leaves the body to the next sync, which asks its parts once however many have changed.
func (b *Bodies) Listen(e ecs.Entity, listen physics.Listen) {
	if !b.world.Alive(e) {
		return
	}
	for len(b.requests) <= e.Index() {
		b.requests = append(b.requests, listenRequest{})
	}
	b.requests[e.Index()] = listenRequest{entity: e, listen: listen}
	owner := b.ownerOf(e)
	if owner == ecs.None && listen != 0 {
		b.withoutBody = append(b.withoutBody, e)
	}
	if r := b.living(owner); r != nil && !r.relistened {
		r.relistened, b.relistened = true, append(b.relistened, owner)
	}
}

// Hook implements [scene.Bodies].
func (b *Bodies) Hook(e ecs.Entity) {
	if !b.world.Alive(e) {
		return
	}
	request := &b.requests[e.Index()]
	if request.hooked = true; request.listen == 0 && b.ownerOf(e) == ecs.None {
		b.withoutBody = append(b.withoutBody, e)
	}
}

// rehook has hooks asked about a body if its entity or any part wants that.
func (b *Bodies) rehook(r *record) {
	hooked := r.recipe.hooked || r.wearer != ecs.None || b.request(r.entity).hooked
	for i := range r.parts {
		hooked = hooked || r.parts[i].collider.Hooked || b.request(r.parts[i].entity).hooked
	}
	if state, ok := b.physics.BodyState(r.handle); ok && state.Hooked != hooked {
		b.report(r.entity, b.physics.SetHooked(r.handle, hooked))
	}
}

func (b *Bodies) syncListeners() {
	for _, e := range b.relistened {
		r := b.records.Get(e)
		if r == nil || !r.relistened {
			continue
		}
		r.relistened = false
		b.rehook(r)
		if wanted := b.wanted(r.entity, r); wanted != r.listen && r.handle != 0 {
			r.listen = wanted
			b.report(r.entity, b.physics.SetListen(r.handle, wanted))
		}
	}
	b.relistened = b.relistened[:0]
}

// wanted returns the contacts that a body's entity and its parts listen to between them.
func (b *Bodies) wanted(e ecs.Entity, r *record) physics.Listen {
	listen := b.request(e).listen
	b.visits += uint64(len(r.parts))
	for i := range r.parts {
		listen |= b.request(r.parts[i].entity).listen
	}
	return listen
}

func (b *Bodies) request(e ecs.Entity) listenRequest {
	if i := e.Index(); i < len(b.requests) && b.requests[i].entity == e {
		return b.requests[i]
	}
	return listenRequest{}
}
