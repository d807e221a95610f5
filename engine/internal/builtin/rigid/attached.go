package rigid

import (
	"cmp"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/physics"
)

// mount is the bone that a body is on, by its own Attachment or the nearest above it.
type mount struct {
	model ecs.Entity
	node  string
}

// remount reports whether a follower has come to another bone since the last step. That is a jump, and no motion.
func (b *Bodies) remount(r *record) bool {
	was := r.mount
	r.mount = mount{}
	for e := r.entity; r.wearer != ecs.None && e != ecs.None; e = b.world.Parent(e) {
		if a := b.attachments.Read(e); a != nil {
			r.mount = mount{b.world.Parent(e), a.Node}
			return r.mount != was
		}
	}
	return false
}

// wearerOf returns what carries the highest Attachment at or above e: the nearest body that
// can move, or else the model. It is none if there is no Attachment.
func (b *Bodies) wearerOf(e ecs.Entity) ecs.Entity {
	parent := b.world.Parent(e)
	if parent == ecs.None {
		return ecs.None
	}
	if known := b.wearers.Get(e); known != nil {
		return *known
	}
	wearer := b.wearerOf(parent)
	if wearer == ecs.None && b.attachments.Has(e) {
		wearer = cmp.Or(b.moverAbove(e), parent)
	}
	return *b.wearers.Put(e, wearer)
}

// mayMeet keeps an attached body from its ancestors, and from all else that its wearer wears.
func (b *Bodies) mayMeet(pair physics.Pair) bool {
	x, y := b.living(ecs.Entity(pair.UserA)), b.living(ecs.Entity(pair.UserB))
	return x == nil || y == nil || !b.passesThrough(x, y) && !b.passesThrough(y, x)
}

func (b *Bodies) passesThrough(worn, other *record) bool {
	if worn.wearer == ecs.None {
		return false
	}
	above := worn.entity
	for above != ecs.None && above != other.entity {
		above = b.world.Parent(above)
	}
	return above != ecs.None || other.wearer == worn.wearer
}

// reattach follows a step, which may have moved what a model's pose depends on, such as an IK target or a ragdoll's limbs.
func (b *Bodies) reattach() {
	tools := b.scene.Tools()
	for e := range b.attached.All() {
		was := b.scene.Local(e)
		// The animation plugin warns of an error.
		if !tools.Posed(b.world.Parent(e), scene.PoseIK) || tools.PlaceAttached(e, true) != nil || b.scene.Local(e) == was {
			continue
		}
		b.beginWalk()
		if r := b.living(e); r != nil && r.follows() && b.scene.Local(e).Scale == r.local.Scale {
			r.local = b.scene.Local(e)
			b.bringLevel(r)
		}
		b.settleChildren(e, b.bringLevel)
	}
}
