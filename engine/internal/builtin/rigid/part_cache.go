package rigid

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/internal/side"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

// fewMembers is the most entities that are looked over each time that a game asks for their body.
const fewMembers = 32

// partCache knows whether anything within a large body has changed, so that asking for
// that body from each of its parts does not visit all the others. It serves only between
// syncs. A sync looks for itself, as a tracker misses a write that follows its look.
type partCache struct {
	places   side.Table[memberIndex]
	trackers []func() // each checks the entities whose component of one type was written; nil until there is a large body
	last     ecs.Entity
}

// memberIndex finds an entity among the members of a record.
type memberIndex struct {
	owner ecs.Entity
	index int
}

// member is a body's entity, or one beneath it and above the next body, as it was when gathered.
type member struct {
	entity ecs.Entity
	local  scene.Transform
	part   int // of the record's, or -1
}

// refreshAsked is refresh for a body that a game has asked for.
func (b *Bodies) refreshAsked(e ecs.Entity) {
	for _, check := range b.partCache.trackers {
		check()
	}
	b.checkMember(b.partCache.last) // a remove hook that asked for the body came before the removal
	r := b.record(e)
	r.trusted = len(r.members) > 0
	b.refresh(e, false)
	r.trusted = false
	if len(r.members) == 0 && r.entities > fewMembers && r.built {
		b.watchMembers()
		b.listMembers(r, e, new(0))
	}
}

func (b *Bodies) watchMembers() {
	if b.partCache.trackers == nil {
		solid := ecs.With[scene.Collider]()
		b.partCache.trackers = []func(){
			watchMembers[scene.Transform](b), watchMembers[scene.Collider](b),
			watchMembers[scene.Model](b, solid), watchMembers[scene.Sprite](b, solid), watchMembers[scene.SpriteAnimator](b, solid),
		}
	}
}

func watchMembers[T any](b *Bodies, filters ...ecs.Filter) (check func()) {
	written := ecs.NewTracker[T](b.world, filters...)
	return func() {
		for e := range written.All() {
			b.checkMember(e)
		}
	}
}

// listMembers lists members in the order that partsOf meets them. Parts counts those with a collider.
func (b *Bodies) listMembers(r *record, e ecs.Entity, parts *int) {
	m := member{e, b.scene.Local(e), -1}
	if *parts < len(r.parts) && r.parts[*parts].entity == e {
		m.part = *parts
		*parts++
	}
	*b.partCache.places.At(e) = memberIndex{r.entity, len(r.members)}
	r.members = append(r.members, m)
	for child := b.world.FirstChild(e); child != ecs.None; child = b.world.NextSibling(child) {
		if !b.moves(child) {
			b.listMembers(r, child, parts)
		}
	}
}

// memberOf returns the record that lists e, and its entry, or nil.
func (b *Bodies) memberOf(e ecs.Entity) (*record, *member) {
	if s := b.partCache.places.Get(e); s.owner != ecs.None {
		if r := b.records.Get(s.owner); r != nil && s.index < len(r.members) && r.members[s.index].entity == e {
			return r, &r.members[s.index]
		}
	}
	return nil, nil
}

// checkMember empties the list that e is in, if e has changed.
func (b *Bodies) checkMember(e ecs.Entity) {
	r, m := b.memberOf(e)
	if r == nil {
		return
	}
	now, solid := b.partAt(e, math32.Mat4Identity())
	same := b.world.Alive(e) && solid == (m.part >= 0) && (e == r.entity || b.scene.Local(e) == m.local)
	if !same || solid && (now.collider != r.parts[m.part].collider || now.outline != r.parts[m.part].outline) {
		r.members = r.members[:0]
	}
}

// doubtMember empties the lists that e is in or may be about to join.
func (b *Bodies) doubtMember(e ecs.Entity) {
	for _, at := range [...]ecs.Entity{b.world.Parent(e), e} {
		if r, _ := b.memberOf(at); r != nil {
			r.members, b.partCache.last = r.members[:0], e
		}
	}
}
