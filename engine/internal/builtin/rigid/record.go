package rigid

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// record is what physics was last told about an entity, and what it answered.
type record struct {
	recordState
	parts    []part
	numbered []ecs.Entity // of the parts of its compound, which leaves out those of no size

	// No snapshot has the rest.
	index    int      // in the list of all
	entities int      // that were looked at for parts
	members  []member // empty unless the partCache vouches for parts
	trusted  bool     // for this refresh, parts are known to be as they were
	syncedAt uint64   // the sync in which a tracker last had it refreshed
	earlyAt  uint64   // the sync ahead of which it was built
}

type recordState struct {
	entity   ecs.Entity
	handle   physics.Body // zero for a part, or if the components were refused
	owner    ecs.Entity   // for a part, the entity of its body
	listen   physics.Listen
	built    bool // recipe and local have been filled in
	outdated bool // in a way that recipe and parts do not show
	reshaped bool // it is in the list of that name
	nested   bool
	driven   bool // a kinematic body that is on its way to pose
	jumping  bool // it is among the jumpers
	resizing bool // it is among the resized
	walked   bool // a character that has been through a step

	flat       bool // it belongs to a 2D game; see isFlat
	hadVolume  bool // it has had a body
	relistened bool // it is in the list of that name

	// rigid says that physics has moved it beneath an uneven scale, which then was parentScale. See spaceUnder.
	rigid       bool
	parentScale math32.Vector3

	recipe         recipe
	local          scene.Transform // the component
	pose           scene.Transform // what the component means in the world
	velocity, spin math32.Vector3
	walk           math32.Vector3
	steppedWalk    math32.Vector3 // walk, when it last moved
	lift           math32.Vector3 // from a character's entity to its body's middle
	seen           motion         // what physics had when the scene last looked; see directAccess

	from, to pose // the simulated pose before and after step movedAt
	movedAt  uint64

	teleportedAt uint64 // the count of steps when it last was

	// Of a follower.
	led    bool       // its velocity is from its ancestors, and ends unless they move again
	wearer ecs.Entity // see wearerOf
	mount  mount      // as of the last step
}

type pose struct {
	position math32.Vector3
	rotation math32.Quaternion
}

// recipe is the settings of a body or a character, without its state.
type recipe struct {
	body      scene.Body // without Velocity and Spin
	character physics.CharacterOptions
	walks     bool

	// Of a character.
	hooked, atFeet bool
	offset         math32.Vector3
}

func (b *Bodies) record(e ecs.Entity) *record {
	r := b.records.At(e)
	if *r != nil && (*r).entity != e {
		b.drop(*r)
	}
	if *r == nil {
		b.newRecord(e)
	}
	return *r
}

func (b *Bodies) newRecord(e ecs.Entity) *record {
	var r *record
	if last := len(b.spare) - 1; last >= 0 {
		r, b.spare = b.spare[last], b.spare[:last]
	} else {
		r = new(record)
	}
	r.entity, r.index = e, len(b.all)
	*b.records.At(e), b.all = r, append(b.all, r)
	return r
}

func (b *Bodies) forget(e ecs.Entity) {
	b.markDirty(e)
	if r := b.records.Get(e); r != nil {
		b.drop(r)
	}
}

func (b *Bodies) drop(r *record) {
	e := r.entity
	b.reshape(r.owner)
	b.removeBody(e, r)
	b.setNested(r, false)
	last := b.all[len(b.all)-1]
	b.all[r.index], last.index = last, r.index
	b.all = b.all[:len(b.all)-1]
	r.clear()
	*b.records.At(e), b.spare = nil, append(b.spare, r)
}

func (r *record) clear() {
	*r = record{parts: r.parts[:0], members: r.members[:0], numbered: r.numbered[:0]}
}

func (b *Bodies) removeBody(e ecs.Entity, r *record) {
	if r.handle != 0 && !b.scene.Closed() {
		_ = b.physics.RemoveBody(r.handle) // fails only if the game removed it already
	}
	r.handle, r.driven, r.led, r.movedAt, r.lift = 0, false, false, 0, math32.Vector3{}
	b.joints.touch(e)
}

func (b *Bodies) setNested(r *record, nested bool) {
	if nested && !r.nested {
		b.nested++
	} else if r.nested && !nested {
		b.nested--
	}
	r.nested = nested
}
