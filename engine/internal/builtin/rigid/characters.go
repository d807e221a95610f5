package rigid

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

var errOffset = fmt.Errorf("%w: the Offset of its Character is not finite", physics.ErrInvalid)

func characterRecipe(c *scene.Character) recipe {
	return recipe{walks: true, hooked: c.Hooked, atFeet: c.AtFeet, offset: c.Offset, body: scene.Body{GravityScale: c.GravityScale}, character: physics.CharacterOptions{
		Radius: c.Radius, Height: c.Height, MaxSlope: c.MaxSlope, StepHeight: c.StepHeight,
		Mass: c.Mass, Strength: c.Strength, Yields: c.Yields, Filter: c.Filter,
	}}
}

// lift is the way from a character's entity to its middle, at a height.
func (r *recipe) lift(height float32) math32.Vector3 {
	if r.atFeet {
		return r.offset.Add(math32.Vector3{Y: float32(height / 2)})
	}
	return r.offset
}

func (b *Bodies) buildCharacter(e ecs.Entity, r *record, options physics.CharacterOptions) (err error) {
	c := b.characters.Read(e)
	if c.Size != [2]float32{} && c.Size != sizeOf(&options) {
		if err := b.tryCharacter(options); err != nil {
			return err
		}
		options.Radius, options.Height = c.Size[0], c.Size[1]
		b.resizeLater(e, r)
	}
	if !r.recipe.offset.IsFinite() {
		return errOffset
	}
	r.lift = r.recipe.lift(sizeOf(&options)[1])
	options.Position, options.Listen, options.User = r.inPlane(r.pose.Position.Add(r.lift)), r.listen, uint64(e)
	// It is made as the last step left it, and then given what has been written since.
	options.Velocity, options.Thrown, options.Carried, options.Pushed = c.Stepped, c.Thrown, c.Carried, c.Pushed
	if c.Size == [2]float32{} && c.Grounded { // it comes from a file of version 1
		options.Velocity = r.velocity
	}
	if r.handle, err = b.physics.AddCharacter(options); err != nil {
		return err
	}
	if r.walk = (math32.Vector3{}); r.flat {
		err = b.physics.SetLocks(r.handle, physics.LockZ)
	}
	return cmp.Or(err, b.physics.SetGravityScale(r.handle, c.GravityScale.Or(1)), b.physics.SetVelocity(r.handle, r.inPlane(r.velocity)))
}

func sizeOf(o *physics.CharacterOptions) [2]float32 {
	return [2]float32{cmp.Or(o.Radius, physics.DefaultCharacterRadius), cmp.Or(o.Height, physics.DefaultCharacterHeight)}
}

// tryCharacter returns what physics would refuse of a character.
func (b *Bodies) tryCharacter(options physics.CharacterOptions) error {
	trial, err := b.scratchWorld().AddCharacter(options)
	if err != nil {
		return err
	}
	return b.scratch.RemoveBody(trial)
}

func (b *Bodies) resizeLater(e ecs.Entity, r *record) {
	if !r.resizing {
		r.resizing, b.resized = true, append(b.resized, e)
	}
}

// tuneCharacter reports whether the character has taken all of next but its size.
func (b *Bodies) tuneCharacter(r *record, next *physics.CharacterOptions) bool {
	was := &r.recipe.character
	return next.MaxSlope == was.MaxSlope && next.StepHeight == was.StepHeight && next.Strength == was.Strength && next.Yields == was.Yields &&
		(next.Mass == was.Mass || b.physics.SetMass(r.handle, next.Mass.Or(physics.DefaultCharacterMass)) == nil) &&
		(next.Filter == was.Filter || b.physics.SetFilter(r.handle, next.Filter) == nil)
}

// alterCharacter leaves the size to the next step, even if the rest needs a new body.
func (b *Bodies) alterCharacter(e ecs.Entity, r *record, c change) error {
	options := r.recipe.character
	if err := b.tryCharacter(options); err != nil {
		return err
	}
	if b.resizeLater(e, r); c != recreated {
		return b.shiftCharacter(e, r)
	}
	b.removeBody(e, r)
	return b.buildCharacter(e, r, options)
}

// shiftCharacter moves the capsule for a new AtFeet or Offset, and leaves the entity where it is.
func (b *Bodies) shiftCharacter(e ecs.Entity, r *record) error {
	state, _ := b.physics.CharacterState(r.handle)
	lift := r.recipe.lift(state.Height)
	if lift == r.lift {
		return nil
	}
	r.lift = lift
	b.joints.reanchor(e, true)
	return b.physics.SetPose(r.handle, r.inPlane(r.pose.Position.Add(lift)), math32.QuatIdentity())
}

// resize precedes a step, which writes back the middle that it moves. A character with no room stays in the list.
func (b *Bodies) resize() {
	b.resized = slices.DeleteFunc(b.resized, func(e ecs.Entity) bool {
		r := b.records.Get(e)
		if r == nil || r.entity != e {
			return true
		}
		if r.resizing = false; r.handle != 0 && r.recipe.walks {
			size := sizeOf(&r.recipe.character)
			fits, err := b.physics.SetCharacterSize(r.handle, size[0], size[1])
			b.report(e, err)
			if r.resizing = !fits && err == nil; fits {
				r.lift = r.recipe.lift(size[1])
			}
		}
		return !r.resizing
	})
}

// placeCharacter teleports only for a new position, so that turning to face
// somewhere leaves a character on its ground, and drawn between its steps.
func (b *Bodies) placeCharacter(r *record, target scene.Transform) error {
	if !samePlace(scene.Transform{Position: r.atOwnZ(target.Position), Rotation: r.pose.Rotation}, r.pose) {
		if err := b.physics.SetPose(r.handle, r.inPlane(target.Position.Add(r.lift)), math32.QuatIdentity()); err != nil {
			return err
		}
		r.to.position, r.movedAt, r.teleportedAt = target.Position, 0, b.steps
	}
	r.pose, r.from.rotation, r.to.rotation = target, target.Rotation, target.Rotation
	return nil
}

func (b *Bodies) steer(e ecs.Entity, r *record) (err error) {
	c := b.characters.Read(e)
	if walk := r.inPlane(c.Walk); walk != r.walk {
		r.walk, err = walk, b.physics.SetWalk(r.handle, walk)
	}
	if c.Jump != 0 && !r.jumping {
		r.jumping, b.jumpers = true, append(b.jumpers, e)
	}
	return err
}

// takeJumps waits for a step, so that a scene which is only edited is never written to.
func (b *Bodies) takeJumps() {
	for _, e := range b.jumpers {
		r := b.records.Get(e)
		if r == nil || !b.world.Alive(e) {
			continue
		}
		r.jumping = false
		b.report(e, b.takeJump(e, r))
	}
	b.jumpers = b.jumpers[:0]
}

func (b *Bodies) takeJump(e ecs.Entity, r *record) (err error) {
	if c := b.characters.Read(e); c != nil && c.Jump != 0 {
		err = b.physics.Jump(r.handle, c.Jump)
		b.characters.Write(e).Jump = 0
	}
	return err
}

// MoveCharacter implements [scene.Bodies].
func (b *Bodies) MoveCharacter(hits []physics.Hit, e ecs.Entity, displacement math32.Vector3) ([]physics.Hit, error) {
	err := b.moveAlone(e, func(r *record) (err error) {
		hits, err = b.physics.MoveCharacter(hits, r.handle, displacement)
		return err
	})
	return hits, err
}

// StepCharacter implements [scene.Bodies].
func (b *Bodies) StepCharacter(hits []physics.Hit, e ecs.Entity, dt float32) ([]physics.Hit, error) {
	err := b.moveAlone(e, func(r *record) (err error) {
		if err = b.takeJump(e, r); err == nil {
			hits, err = b.physics.StepCharacter(hits, r.handle, dt)
		}
		return err
	})
	return hits, err
}

// moveAlone does for one character what a step does before and after it moves them all.
func (b *Bodies) moveAlone(e ecs.Entity, move func(*record) error) error {
	if b.stepping {
		return errors.New("a contact hook cannot move a character")
	}
	if b.Lend(); !b.characters.Has(e) || b.of(e) == 0 {
		return fmt.Errorf("entity %s has no Character that is enabled and valid", b.scene.Describe(e))
	}
	err := b.simulate(func() error { return move(b.records.Get(e)) })
	if r := b.living(e); r != nil && !b.scene.Closed() { // which a hook may have ended
		r.pose.Position = r.atOwnZ(b.physics.Position(r.handle).Sub(r.lift))
		b.see(r)
		if b.writeCharacter(e, r); !r.nested {
			b.writeTransform(e, r)
		}
		b.relative = append(b.relative[:0], e)
		b.settleAll(b.driveOn)
	}
	if err != nil {
		return fmt.Errorf("entity %s: %w", b.scene.Describe(e), err)
	}
	return nil
}

func (b *Bodies) writeCharacter(e ecs.Entity, r *record) {
	state, _ := b.physics.CharacterState(r.handle)
	ground, _ := b.physics.BodyState(state.Ground)
	r.velocity, r.walked, r.steppedWalk = b.physics.Velocity(r.handle), true, r.walk
	c := b.characters.Write(e)
	c.Cramped, c.Size = r.resizing, [2]float32{state.Radius, state.Height}
	c.Stepped, c.Thrown, c.Carried, c.Pushed = r.velocity, state.Thrown, state.Carried, state.Pushed
	c.Velocity, c.Grounded, c.Ground, c.GroundNormal = r.velocity, state.Grounded, ecs.Entity(ground.User), state.GroundNormal
}
