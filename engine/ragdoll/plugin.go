package ragdoll

import (
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// Name is the plugin's, for others to order themselves by.
const Name = "ingot.ragdoll"

// Plugin returns the feature, for an engine's Use. It runs after animation has advanced, just before bodies move.
func Plugin() plugin.Plugin {
	return plugin.Plugin{
		Name: Name, After: []string{plugin.Animation}, Before: []string{plugin.RigidBodies},
		Components: components(), Subsystem: newSubsystem,
	}
}

type subsystem struct {
	scene    *scene.Scene
	all      *ecs.Query1[Ragdoll]
	allLimbs *ecs.Query1[Limb]
	changed  *ecs.Tracker[Ragdoll]
	ragdolls *ecs.Store[Ragdoll]
	limbs    *ecs.Store[Limb]
	joints   *ecs.Store[scene.Joint]
	bodies   *ecs.Store[scene.Body]
	walkers  *ecs.Store[scene.Character]
	plans    plans
	hooked   bool

	unposed ecs.Entity // whose pose is being worked out without its ragdoll
	busy    []ecs.Entity
	local   []heldBone
}

func newSubsystem(s *scene.Scene) (plugin.Subsystem, error) {
	w := s.World()
	sub := &subsystem{
		scene: s, all: ecs.NewQuery1(w, ecs.Read[Ragdoll]()), allLimbs: ecs.NewQuery1(w, ecs.Read[Limb](), ecs.IncludeDisabled()),
		changed: ecs.NewTracker[Ragdoll](w), ragdolls: ecs.StoreOf[Ragdoll](w), limbs: ecs.StoreOf[Limb](w),
		joints: ecs.StoreOf[scene.Joint](w), bodies: ecs.StoreOf[scene.Body](w), walkers: ecs.StoreOf[scene.Character](w),
	}
	scene.Provide(s, sub)
	scene.AddPoser(s, scene.Poser[Ragdoll]{
		Stage: scene.PosePhysics, Pose: sub.pose, Bounds: bounds,
		Moves: func(_ ecs.Entity, r *Ragdoll) bool { return r.was+r.weight > 0 },
	})
	return plugin.Subsystem{Tasks: []plugin.Task{
		{Phase: plugin.Physics, Modes: plugin.Simulate | plugin.Play, Run: sub.step},
		{Phase: plugin.EndFrame, Modes: plugin.Always, Run: sub.review},
	}}, nil
}

func (s *subsystem) step(ctx *script.Context) {
	if !s.hooked { // not before, as this subsystem is made ahead of physics
		s.hooked = true
		scene.Service[scene.Bodies](s.scene).World().AddHook(physics.Hook{Filter: s.mayMeet})
	}
	s.busy = s.busy[:0] // a list, so that what is spawned is there at once
	for e, r := range s.all.All() {
		if r.Active || r.was+r.weight > 0 || len(r.limbs)+len(r.pushes) > 0 {
			s.busy = append(s.busy, e)
		}
	}
	for _, e := range s.busy {
		s.advance(e, ctx.Delta())
	}
	for e, l := range s.allLimbs.All() {
		if r := s.ragdolls.Read(l.Owner); r == nil || !s.scene.Enabled(l.Owner) || r.Limb(l.Bone) != e {
			s.scene.Destroy(e)
		}
	}
}

func (s *subsystem) advance(e ecs.Entity, dt float32) {
	r, rig := s.ragdolls.Write(e), s.scene.RigOf(e)
	if rig == nil || len(r.limbs) > 0 && !s.hasBodies(e, r) {
		r.limbs, r.held, r.weight, r.lively = r.limbs[:0], r.held[:0], 0, 0
	}
	switch r.was = r.weight; {
	case r.Active && len(r.limbs) == 0 && rig != nil:
		s.start(e, r, rig, dt)
	case !r.Active && len(r.limbs) > 0:
		s.stop(e, r, rig)
	}
	if len(r.limbs) > 0 {
		r.weight = min(r.weight+stride(dt, r.BlendIn.Or(defaultBlendIn)), 1)
		s.drive(e, r, rig, dt)
		s.push(e, r, rig)
	} else if r.weight = max(r.weight-stride(dt, r.BlendOut.Or(defaultBlendOut)), 0); r.was == 0 {
		r.held = r.held[:0]
	}
	r.pushes = r.pushes[:0]
}

// stride returns the share of a blend that one step takes.
func stride(dt, seconds float32) float32 {
	if seconds > dt {
		return dt / seconds
	}
	return 1
}

// hasBodies is false for a copy of an active ragdoll, and for one that was disabled.
func (s *subsystem) hasBodies(e ecs.Entity, r *Ragdoll) bool {
	if len(r.limbs) == 0 {
		return false
	}
	root := s.limbs.Read(r.limbs[0].entity)
	return root != nil && root.Owner == e
}

func (s *subsystem) push(e ecs.Entity, r *Ragdoll, rig *scene.Rig) {
	for _, p := range r.pushes {
		node, err := rig.Node(p.bone)
		if err == nil {
			err = s.pushNode(r, rig, node, p.impulse)
		}
		if err != nil {
			s.scene.Warn(e, "a Push of its Ragdoll does nothing: "+err.Error())
		}
	}
}

func (s *subsystem) pushNode(r *Ragdoll, rig *scene.Rig, node int, impulse math32.Vector3) error {
	limb := r.limbs[0].entity
	for _, l := range r.limbs { // of which the last to match is the nearest
		if bone, err := rig.Node(l.bone); err == nil && (bone == node || rig.Skeleton.Beneath(node, bone)) {
			limb = l.entity
		}
	}
	return s.scene.Physics().ApplyImpulse(s.scene.BodyOf(limb), impulse)
}

// carrier returns the nearest entity at or above a model that has a Character or a Body, or else the model.
func (s *subsystem) carrier(model ecs.Entity) ecs.Entity {
	for e := model; e != ecs.None; e = s.scene.World().Parent(e) {
		if s.walkers.Has(e) || s.bodies.Has(e) {
			return e
		}
		if s.scene.Tools().Attached(e) {
			break
		}
	}
	return model
}

func (s *subsystem) mayMeet(pair physics.Pair) bool {
	a, b := ecs.Entity(pair.UserA), ecs.Entity(pair.UserB)
	return !s.passesThrough(a, b) && !s.passesThrough(b, a)
}

// passesThrough keeps a limb from its carrier and all that is beneath that.
func (s *subsystem) passesThrough(limb, other ecs.Entity) bool {
	l := s.limbs.Read(limb)
	if l == nil {
		return false
	}
	if o := s.limbs.Read(other); o != nil {
		r := s.ragdolls.Read(l.Owner)
		return o.Owner == l.Owner && r != nil && r.led || slices.Contains(l.apart, other)
	}
	for carrier := s.carrier(l.Owner); other != ecs.None; other = s.scene.World().Parent(other) {
		if other == carrier {
			return true
		}
	}
	return false
}

// review warns of mistakes, and fits the limbs while a level loads and not when the blow falls.
func (s *subsystem) review(*script.Context) {
	for e, r := range s.changed.All() {
		rig := s.scene.RigOf(e)
		if rig == nil {
			s.scene.Warn(e, "it has a Ragdoll but no Model with an asset; put both on one entity")
			continue
		}
		if m, _ := scene.Get[scene.Model](s.scene, e); s.scene.Assets().Missing(m.Asset) { // loading has warned
			continue
		}
		for i := range r.Bones {
			if _, err := rig.Node(r.Bones[i].Name); err != nil {
				s.scene.Warn(e, "its Ragdoll lists what its model lacks: "+err.Error())
			} else if !r.Bones[i].valid() {
				s.scene.Warn(e, fmt.Sprintf("bone %q of its Ragdoll has a number that is negative or not finite, and is fitted instead", r.Bones[i].Name))
			}
		}
		if !measure(r.Mass) || !measure(r.Strength) {
			s.scene.Warn(e, "the Mass or Strength of its Ragdoll is negative or not finite, and counts as 0")
		}
		if len(s.plans.of(s.scene, rig, r).limbs) == 0 {
			s.scene.Warn(e, "its Ragdoll has no limbs; give the model a mesh, or list its Bones")
		}
	}
}

func measure(v float32) bool { return v >= 0 && math32.IsFinite(v) }

func (b *Bone) valid() bool {
	return measure(b.Radius) && measure(b.Height) && measure(b.Mass) && measure(b.Cone.Or(0)) && measure(b.Twist.Or(0))
}
