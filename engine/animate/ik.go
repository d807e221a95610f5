package animate

import (
	"cmp"
	"fmt"

	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/engine/script"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// IK bends its entity's Model to targets, after its clips and Nodes: first the looks, and then the limbs.
type IK struct {
	Looks []Look
	Limbs []Limb
}

// RequiredPlugin makes it a [plugin.Dependent].
func (IK) RequiredPlugin() string { return Name }

// Target is a point that a bone looks or reaches for.
type Target struct {
	Entity ecs.Entity     // none means the world; while it is dead, the bone is left alone
	Point  math32.Vector3 // in that entity's space
}

// Look turns a bone to a target. Forward and Limit are those of [anim.Aim].
type Look struct {
	Bone    string
	Target  Target
	Weight  opt.Value[float32] // from 0 to 1; unset means 1
	Forward math32.Vector3
	Limit   float32
}

// Limb puts a hand or foot on a target, by two-bone IK.
type Limb struct {
	End string
	// Middle and Upper are the elbow and the shoulder. Empty means the parent of the one before, but a Middle
	// passes over a wrist: a parent that is less than a third as far from End as from its own.
	Middle, Upper string
	Target        Target
	Weight        opt.Value[float32] // from 0 to 1; unset means 1
	Pole          math32.Vector3     // the way that the elbow points, in the model's space; zero leaves it to the clips
}

type solver struct {
	scene   *scene.Scene
	changed *ecs.Tracker[IK]
}

func newSolver(s *scene.Scene) *solver {
	k := &solver{s, ecs.NewTracker[IK](s.World())}
	scene.AddPoser(s, scene.Poser[IK]{
		Stage: scene.PoseIK, Pose: k.pose,
		Moves:  func(_ ecs.Entity, c *IK) bool { return len(c.Looks)+len(c.Limbs) > 0 },
		Bounds: func(_ ecs.Entity, _ *IK, b anim.Bounds) anim.Bounds { return b }, // it only turns bones
	})
	return k
}

func (k *solver) pose(to scene.Posing, c *IK) {
	toModel, ok := to.Matrix(to.Entity).Inverse()
	find := func(t Target) (math32.Vector3, bool) {
		return toModel.MulPoint(to.Matrix(t.Entity).MulPoint(t.Point)), ok && (t.Entity == ecs.None || k.scene.World().Alive(t.Entity))
	}
	for _, look := range c.Looks {
		bone, err := to.Rig.Node(look.Bone)
		if target, found := find(look.Target); found && err == nil {
			to.Pose.LookAt(anim.Aim{Bone: bone, Target: target, Forward: look.Forward, Limit: look.Limit}, look.Weight.Or(1))
		}
	}
	for i := range c.Limbs {
		limb, err := c.Limbs[i].bones(to.Rig)
		if target, found := find(c.Limbs[i].Target); found && err == nil {
			limb.Target, limb.Pole = target, c.Limbs[i].Pole
			to.Pose.Reach(limb, c.Limbs[i].Weight.Or(1))
		}
	}
}

func (l *Limb) bones(rig *scene.Rig) (k anim.TwoBone, err error) {
	above := func(name string, below int) (bone int) {
		if err != nil {
			return -1
		}
		if bone = rig.Skeleton.Parent(below); name != "" {
			bone, err = rig.Node(name)
		}
		if err == nil && !rig.Skeleton.Beneath(below, bone) {
			err = fmt.Errorf("bone %q is not beneath %s", rig.Skeleton.Name(below), cmp.Or(name, "another"))
		}
		return bone
	}
	k.End, err = rig.Node(l.End)
	k.Middle = above(l.Middle, k.End)
	if err == nil && l.Middle == "" && isWrist(rig, k.Middle, k.End) {
		if elbow := rig.Skeleton.Parent(k.Middle); l.Upper == "" || l.Upper != rig.Skeleton.Name(elbow) {
			k.Middle = elbow
		}
	}
	k.Upper = above(l.Upper, k.Middle)
	return k, err
}

// isWrist reports whether a hand's parent is too near to it to be its elbow, and has two more bones above.
func isWrist(rig *scene.Rig, bone, hand int) bool {
	if elbow := rig.Skeleton.Parent(bone); elbow < 0 || rig.Skeleton.Parent(elbow) < 0 {
		return false
	}
	nodes := rig.Model.Nodes
	return 3*nodes[hand].Position.Length() < nodes[bone].Position.Length()
}

func (k *solver) review(*script.Context) {
	for e, c := range k.changed.All() {
		rig := k.scene.RigOf(e)
		if rig == nil {
			k.scene.Warn(e, "it has IK but no Model with an asset; put both on one entity")
			continue
		}
		for _, look := range c.Looks {
			if _, err := rig.Node(look.Bone); err != nil {
				k.scene.Warn(e, "a Look of its IK does nothing: "+err.Error())
			}
		}
		for i := range c.Limbs {
			if _, err := c.Limbs[i].bones(rig); err != nil {
				k.scene.Warn(e, "a Limb of its IK does nothing: "+err.Error())
			}
		}
	}
}
