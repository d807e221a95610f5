package ragdoll

import (
	"slices"

	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

const (
	muscleHertz  = 12
	muscleLoads  = 10 // that a joint can lift at a Strength of 1
	mostStrength = 1e3
	// A pinned limb that is not where the animation has it gets there no faster than these, in m/s and rad/s.
	pinSpeed, pinSpin = 3, 6
	teleport          = 50 // m/s, beyond which the animation is taken to have jumped
)

// drive gives the joints their targets, and a pinned root its place.
func (s *subsystem) drive(e ecs.Entity, r *Ragdoll, rig *scene.Rig, dt float32) {
	powered := measure(r.Strength) && r.Strength > 0
	var pose *anim.Pose
	var earlier, toWorld math32.Matrix4
	if powered || r.Pinned {
		if r.Pinned {
			earlier = s.matrixAt(e, 0)
		}
		toWorld = s.scene.WorldMatrix(e)
		pose = s.animated(e)
	}
	if powered && fits(r.held, rig) {
		r.enliven(pose, stride(dt, r.BlendIn.Or(defaultBlendIn)))
	} else {
		r.lively = 0
	}
	was := r.led
	if r.led = powered && r.Pinned; was && !r.led {
		s.excuseOverlaps(r)
	}
	aimOf := func(limb ecs.Entity) (scene.Transform, bool) {
		if l := s.limbs.Read(limb); l != nil && pose != nil {
			if node, err := rig.Node(l.Bone); err == nil {
				return rigid(toWorld.Mul(pose.Matrix(node)).Mul(inverse(l.bone))), true
			}
		}
		return scene.Transform{}, false
	}
	for _, link := range r.limbs[1:] {
		joint, l := s.joints.Read(link.entity), s.limbs.Read(link.entity)
		if joint == nil || l == nil {
			continue
		}
		var target physics.Target
		if powered {
			own, found := aimOf(link.entity)
			if parent, ok := aimOf(joint.A); ok && found {
				rest, _ := joint.Rest.Get()
				target = physics.Target{
					Rotation: parent.Rotation.Mul(rest.Rotation.OrIdentity()).Conjugate().Mul(own.Rotation), Hertz: muscleHertz, Damping: 1,
					Inertia: max(l.inertia, 1e-8), MaxTorque: opt.Float(min(r.Strength, mostStrength) * muscleLoads * l.load),
				}
			}
		}
		if target != joint.Target {
			s.joints.Write(link.entity).Target = target
		}
	}
	aim, found := aimOf(r.limbs[0].entity)
	aim.Position = aim.Position.Add(toWorld.Translation().Sub(earlier.Translation())) // the carrier has yet to take this step
	s.pin(r, aim, found && r.Pinned, dt)
}

// excuseOverlaps keeps limbs that are inside each other from springing apart when they begin to collide.
func (s *subsystem) excuseOverlaps(r *Ragdoll) {
	for i, link := range r.limbs {
		own, ok := s.capsuleOf(link.entity)
		for _, earlier := range r.limbs[:i] {
			other, found := s.capsuleOf(earlier.entity)
			if ok && found && own.overlaps(&other) && !slices.Contains(s.limbs.Read(link.entity).apart, earlier.entity) {
				l := s.limbs.Write(link.entity)
				l.apart = append(l.apart, earlier.entity)
			}
		}
	}
}

func (s *subsystem) capsuleOf(limb ecs.Entity) (capsule, bool) {
	c, ok := scene.Get[scene.Collider](s.scene, limb)
	return capsule{s.scene.Local(limb), c.Radius, c.Height}, ok && s.limbs.Has(limb)
}

func (s *subsystem) pin(r *Ragdoll, aim scene.Transform, pinned bool, dt float32) {
	root := r.limbs[0].entity
	body := s.bodies.Read(root)
	if body == nil {
		return
	}
	switch was := body.Motion == physics.Kinematic; {
	case was && !pinned:
		state, _ := s.scene.Physics().BodyState(s.scene.BodyOf(root))
		body = scene.Edit[scene.Body](s.scene, root)
		body.Motion, body.Velocity, body.Spin = physics.Dynamic, state.Velocity, state.Spin
	case pinned && !was:
		body = scene.Edit[scene.Body](s.scene, root)
		body.Motion, body.Velocity, body.Spin = physics.Kinematic, math32.Vector3{}, math32.Vector3{}
		if r.was > 0 {
			r.aim = aim
		}
	}
	if !pinned {
		return
	}
	if aim.Position.Distance(r.aim.Position) > teleport*dt {
		r.aim = aim
	}
	// It moves as the animation does, and makes up some of the way by which it was off.
	now := s.scene.Local(root)
	off, turn := now.Position.Sub(r.aim.Position), r.aim.Rotation.Conjugate().Mul(now.Rotation)
	next := now
	next.Position = aim.Position.AddScaled(off, remaining(off.Length(), pinSpeed*dt))
	next.Rotation = aim.Rotation.Mul(math32.QuatIdentity().Slerp(turn, remaining(turnOf(turn).Length(), pinSpin*dt)))
	if r.aim = aim; next != now {
		*scene.Edit[scene.Transform](s.scene, root) = next
	}
}

// remaining returns the share of a distance that is left after going some of it.
func remaining(distance, gone float32) float32 {
	if distance > gone {
		return 1 - gone/distance
	}
	return 0
}
