package scene

import (
	"cmp"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

func (c *Character) recipe() recipe {
	return recipe{walks: true, body: Body{GravityScale: c.GravityScale}, character: physics.CharacterOptions{
		Radius: c.Radius, Height: c.Height, MaxSlope: c.MaxSlope, StepHeight: c.StepHeight,
		Mass: c.Mass, Strength: c.Strength, Filter: c.Filter,
	}}
}

func (b *bodies) buildCharacter(e ecs.Entity, r *record) (err error) {
	options := r.recipe.character
	options.Position, options.Listen, options.User = r.pose.Position, r.listen, uint64(e)
	if r.handle, err = b.physics.AddCharacter(options); err != nil {
		return err
	}
	r.walk = math32.Vector3{}
	// Its velocity includes its walk, which must not carry on as a throw.
	c := b.characters.Read(e)
	thrown := r.velocity
	if c.Grounded {
		thrown = math32.Vector3{}
	} else if r.built {
		thrown = thrown.Sub(math32.Vec3(c.Walk.X, 0, c.Walk.Z))
	}
	return cmp.Or(b.physics.SetGravityScale(r.handle, c.GravityScale.Or(1)), b.physics.SetVelocity(r.handle, thrown))
}

// placeCharacter teleports only for a new position, so that turning to face
// somewhere leaves a character on its ground, and drawn between its steps.
func (b *bodies) placeCharacter(r *record, target Transform) error {
	if !samePlace(Transform{Position: target.Position, Rotation: r.pose.Rotation}, r.pose) {
		if err := b.physics.SetPose(r.handle, target.Position, math32.QuatIdentity()); err != nil {
			return err
		}
		r.to.position, r.movedAt = target.Position, 0
	}
	r.pose, r.from.rotation, r.to.rotation = target, target.Rotation, target.Rotation
	return nil
}

func (b *bodies) steer(e ecs.Entity, r *record) (err error) {
	c := b.characters.Read(e)
	if c.Walk != r.walk {
		r.walk, err = c.Walk, b.physics.SetWalk(r.handle, c.Walk)
	}
	if c.Jump != 0 && !r.jumping {
		r.jumping, b.jumpers = true, append(b.jumpers, e)
	}
	return err
}

// takeJumps waits for a step, so that a scene which is only edited is never written to.
func (b *bodies) takeJumps() {
	for _, e := range b.jumpers {
		r, c := b.records.Get(e), b.characters.Read(e)
		if r == nil || !b.world.Alive(e) {
			continue
		}
		if r.jumping = false; c != nil && c.Jump != 0 {
			b.report(e, b.physics.Jump(r.handle, c.Jump))
			b.characters.Write(e).Jump = 0
		}
	}
	b.jumpers = b.jumpers[:0]
}

func (b *bodies) writeCharacter(e ecs.Entity, r *record) {
	state, _ := b.physics.CharacterState(r.handle)
	ground, _ := b.physics.BodyState(state.Ground)
	r.velocity = b.physics.Velocity(r.handle)
	c := b.characters.Write(e)
	c.Velocity, c.Grounded, c.Ground, c.GroundNormal = r.velocity, state.Grounded, ecs.Entity(ground.User), state.GroundNormal
}
