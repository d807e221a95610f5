package rigid

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/physics"
)

func (b *Bodies) step(dt float32) error {
	b.resize()
	b.takeJumps()
	b.lead(dt)
	err := b.simulate(func() error { return b.physics.Step(dt) })
	if b.scene.Closed() {
		return err
	}
	b.steps, b.dt = b.steps+1, dt
	b.changedMotions.Ignore(func() {
		b.changedCharacters.Ignore(func() { ignoring(b.changedPoses[:], b.writeBack) })
	})
	b.reattach()
	b.joints.writeBack()
	return err
}

// simulate holds back what hooks spawn and destroy until physics has finished. It has moved even if one gave a bad answer.
func (b *Bodies) simulate(move func() error) error {
	defer b.world.Begin().End()
	defer func() { b.stepping = false }()
	b.stepping = true
	return move()
}

func ignoring(trackers []*ecs.Tracker[scene.Transform], write func()) {
	if len(trackers) == 0 {
		write()
		return
	}
	trackers[0].Ignore(func() { ignoring(trackers[1:], write) })
}

// writeBack copies the step's results to components. Bodies in a hierarchy wait
// until all are known, because each Transform is relative to the one above it.
func (b *Bodies) writeBack() {
	b.relative = b.relative[:0]
	for _, move := range b.physics.Moves() {
		e := ecs.Entity(move.User)
		r := b.records.Get(e)
		if r == nil || r.handle != move.Body {
			continue
		}
		if r.recipe.walks {
			move.Position, move.Rotation = move.Position.Sub(r.lift), r.pose.Rotation
		}
		move.Position = r.atOwnZ(move.Position)
		r.from, r.to, r.movedAt = r.to, pose{move.Position, move.Rotation}, b.steps
		b.see(r)
		if r.driven || r.led || r.mount != (mount{}) && r.follows() {
			// The Transform led the way, and the body has now caught up with it.
			r.driven = false
			continue
		}
		r.pose.Position, r.pose.Rotation = move.Position, move.Rotation
		b.writeMotion(e, r)
		if r.nested || b.nested > 0 && b.world.FirstChild(e) != ecs.None {
			b.relative = append(b.relative, e)
		}
		if !r.nested {
			b.writeTransform(e, r)
		}
	}
	b.settleAll(b.bringLevel)
	b.settleLed()
}

func (b *Bodies) writeMotion(e ecs.Entity, r *record) {
	if r.recipe.walks {
		b.writeCharacter(e, r)
		return
	}
	if body := b.motions.Write(e); body != nil {
		body.Velocity, body.Spin = r.seen.velocity, r.seen.spin
		r.velocity, r.spin = r.seen.velocity, r.seen.spin
	}
}

// writeTransform makes e's Transform describe the record's pose, and leaves its Scale.
func (b *Bodies) writeTransform(e ecs.Entity, r *record) {
	local := &r.local
	if parent := b.world.Parent(e); r.nested && parent != ecs.None {
		above := b.spaceOf(parent)
		local.Position = above.localPosition(r.pose.Position)
		if rotation := above.localRotation(r.pose.Rotation); !r.recipe.walks || !sameRotation(rotation, unit(local.Rotation)) {
			local.Rotation = rotation
		}
		r.rigid, r.parentScale = !r.recipe.walks && above.isUneven(), above.Scale
	} else if local.Position = r.pose.Position; !r.recipe.walks {
		local.Rotation = r.pose.Rotation
	}
	if t := b.transforms.Write(e); t != nil {
		*t = *local
	} else {
		b.transforms.Add(e, *local)
	}
}

// settleAll deals with the bodies of hierarchies that physics moved, and with all that is
// beneath them. It goes down from the highest, so each Transform is written after those above it.
// Carry is given each body that goes with its parent.
func (b *Bodies) settleAll(carry func(*record)) {
	b.beginWalk()
	for _, e := range b.relative {
		b.carried.Put(e, true)
	}
	for _, e := range b.relative {
		if b.settlesFromAbove(b.world.Parent(e)) {
			continue
		}
		if r := b.records.Get(e); r.nested {
			b.writeTransform(e, r)
		}
		b.settleChildren(e, carry)
	}
}

// settlesFromAbove reports whether physics moved e or one of its ancestors.
func (b *Bodies) settlesFromAbove(e ecs.Entity) bool {
	if e == ecs.None {
		return false
	}
	b.visits++
	if known := b.carried.Get(e); known != nil {
		return *known
	}
	return *b.carried.Put(e, b.settlesFromAbove(b.world.Parent(e)))
}

func (b *Bodies) settleChildren(parent ecs.Entity, carry func(*record)) {
	for e := b.world.FirstChild(parent); e != ecs.None; e = b.world.NextSibling(e) {
		b.visits++
		switch r := b.records.Get(e); {
		case r == nil || r.handle == 0:
		case r.recipe.body.Motion == physics.Dynamic:
			b.writeTransform(e, r)
			if r.movedAt != b.steps { // so that it is not drawn with its parent's motion
				r.from, r.movedAt = r.to, b.steps
			}
		default:
			carry(r)
		}
		b.settleChildren(e, carry)
	}
}

// driveOn places a body where its parent has taken it, which a kinematic one reaches in the next step.
func (b *Bodies) driveOn(r *record) {
	b.report(r.entity, b.place(r, b.placement(r)))
	b.see(r)
}

// Between returns the world pose of e's body part of the way through the last
// step, if it moved in that step and has not been placed since.
func (b *Bodies) Between(e ecs.Entity, blend float32) (scene.Transform, bool) {
	r := b.records.Get(e)
	if r == nil || r.movedAt != b.steps || !b.world.Alive(e) || b.scene.Local(e) != r.local {
		return scene.Transform{}, false
	}
	return scene.Transform{Position: r.from.position.Lerp(r.to.position, blend), Rotation: r.from.rotation.Nlerp(r.to.rotation, blend)}.WithScale(r.pose.Scale), true
}
