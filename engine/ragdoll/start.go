package ragdoll

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// newLimb is one that is about to be spawned, in the world's space.
type newLimb struct {
	capsule
	given Bone
	bone  math32.Matrix4
	body  scene.Body
	limb  Limb
}

const (
	smallest = 0.001 // radius, in metres
	// lightest is a limb's least share of the heaviest's mass, as a joint between very unequal bodies is soft.
	lightest = 1.0 / 16
	// friction is a joint's, as a share of its load. It lets the body come to rest.
	friction = 0.04
	gravity  = 9.81
)

// start spawns the limbs where the model is shown as the step begins.
func (s *subsystem) start(e ecs.Entity, r *Ragdoll, rig *scene.Rig, dt float32) {
	p := s.plans.of(s.scene, rig, r)
	if len(p.limbs) == 0 {
		return
	}
	// Clips have taken this step, and bodies the last, so the two ends give the motion of both.
	earlier, toWorld := s.matrixAt(e, 0), s.matrixAt(e, 1)
	before := s.poseAt(e, 0)
	shown := slices.Clone(before.Matrices())
	held := hold(nil, rig, before, p.limbs[0].node)
	next := s.poseAt(e, 1).Matrices()

	limbs := make([]newLimb, len(p.limbs))
	for i := range limbs {
		l, planned := &limbs[i], &p.limbs[i]
		l.given, l.bone = given(r, rig, planned.node), toWorld.Mul(shown[planned.node])
		place := l.bone.Mul(planned.frame)
		scale := place.Column(1).XYZ().Length()
		if !(scale > 0) || !math32.IsFinite(scale) || !place.Translation().IsFinite() {
			return // a model with no size has no bodies
		}
		l.Transform, l.radius = rigid(place), max(cmp.Or(l.given.Radius, planned.atRest.radius*scale), smallest)
		l.height = max(cmp.Or(l.given.Height, planned.atRest.height*scale), 2*l.radius)
		from, to := rigid(earlier.Mul(shown[planned.node]).Mul(planned.frame)), rigid(toWorld.Mul(next[planned.node]).Mul(planned.frame))
		l.body = scene.Body{
			Velocity: to.Position.Sub(from.Position).Scale(1 / dt), Spin: turnOf(to.Rotation.Mul(from.Rotation.Conjugate())).Scale(1 / dt),
			AngularDamping: 0.5,
		}
		l.limb = Limb{Owner: e, Bone: planned.name, bone: inverse(l.Matrix()).Mul(l.bone)}
	}
	weigh(limbs, cmp.Or(r.Mass, s.standingMass(e)))
	load(limbs, p)
	for i := range limbs {
		r.limbs = append(r.limbs, link{limbs[i].limb.Bone, s.spawn(r, p, limbs, i)})
	}
	if r.held, r.aim = held, limbs[0].Transform; r.weight > 0 { // the limbs already have what was left of a fade
		r.was, r.weight = 1, 1
	}
}

// given returns what a game has listed for a bone, if that makes sense.
func given(r *Ragdoll, rig *scene.Rig, node int) Bone {
	for _, b := range slices.Backward(r.Bones) {
		if found, err := rig.Node(b.Name); err == nil && found == node && b.valid() {
			return b
		}
	}
	return Bone{}
}

// standingMass returns what the game has said that a model weighs while it is no ragdoll, or 0.
// A Body above it does not count, as that may be a car.
func (s *subsystem) standingMass(model ecs.Entity) float32 {
	if c := s.walkers.Read(s.carrier(model)); c != nil {
		return c.Mass.Or(physics.DefaultCharacterMass)
	}
	if b := s.bodies.Read(model); b != nil {
		return b.Mass
	}
	return 0
}

// weigh shares a mass among the limbs that are not given one, by their volumes.
func weigh(limbs []newLimb, total float32) {
	var largest, volume, taken float32
	for i := range limbs {
		largest = max(largest, limbs[i].volume())
	}
	size := func(l *newLimb) float32 { return max(l.volume(), largest*lightest) }
	for i := range limbs {
		if taken += limbs[i].given.Mass; limbs[i].given.Mass == 0 {
			volume += size(&limbs[i])
		}
	}
	density := float32(physics.DefaultDensity)
	if measure(total) && total > taken && volume > 0 {
		density = (total - taken) / volume
	}
	for i := range limbs {
		limbs[i].body.Mass = cmp.Or(limbs[i].given.Mass, density*size(&limbs[i]))
	}
}

// load adds each limb to the joints that it hangs from.
func load(limbs []newLimb, p *plan) {
	for i := range limbs {
		l := &limbs[i]
		for above := i; above > 0; above = p.limbs[above].parent {
			joint := &limbs[above]
			arm := max(l.Position.Distance(joint.bone.Translation()), l.radius)
			joint.limb.load += float32(l.body.Mass * gravity * arm)
			joint.limb.inertia += float32(l.body.Mass * (float32(arm*arm) + float32(l.height*l.height)/12))
		}
	}
}

func (s *subsystem) spawn(r *Ragdoll, p *plan, limbs []newLimb, i int) ecs.Entity {
	l, planned := &limbs[i], &p.limbs[i]
	for other := range i {
		if l.overlaps(&limbs[other].capsule) || planned.atRest.overlaps(&p.limbs[other].atRest) {
			l.limb.apart = append(l.limb.apart, r.limbs[other].entity)
		}
	}
	collider := scene.Collider{Shape: scene.ShapeCapsule, Radius: l.radius, Height: l.height, Surface: r.Surface, Filter: r.Filter, Hooked: true}
	if i == 0 {
		return s.scene.Spawn(l.Transform, collider, l.body, l.limb)
	}
	parent, limits := &limbs[planned.parent], planned.limits
	if limits.override(&l.given, planned.along); l.bone.Mul(planned.frame).Determinant() < 0 {
		limits.mirror()
	}
	limits.allow(parent.Rotation.Conjugate().Mul(l.Rotation)) // or it would snap into them
	anchor := l.limb.bone.Translation()
	inParent := parent.Rotation.Conjugate().Rotate(l.bone.Translation().Sub(parent.Position))
	return s.scene.Spawn(l.Transform, collider, l.body, l.limb, scene.Joint{
		Kind: physics.JointBall, A: r.limbs[planned.parent].entity, Anchor: anchor, Axis: limits.axis,
		Cone: opt.Of(limits.cone), Limit: opt.Of(limits.twist), Motor: physics.Motor{MaxForce: friction * l.limb.load},
		Rest: opt.Of(scene.Transform{Position: inParent.Sub(limits.rest.Rotate(anchor)), Rotation: limits.rest}),
	})
}
