package scene

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// Joint ties the body of entity B to that of entity A. Put it on B, or, where a
// body needs several, on entities of their own. The zero value fixes its entity
// to the world.
//
// While either entity is dead or has no body, the joint holds nothing.
type Joint struct {
	Kind physics.JointKind
	A    ecs.Entity // none means the world
	B    ecs.Entity // none means the joint's own entity

	Anchor math32.Vector3 // in B's space, so B's scale stretches it
	Axis   math32.Vector3 // in B's space; zero means +X, or +Z for a hinge on a flat body
	AxisY  math32.Vector3 // of a six-axis joint, in B's space; zero means where the least turn from +X to Axis takes +Y
	// AnchorA is the point, in A's space, that Anchor is tied to. Unset, it is
	// where Anchor lies at the joint's zero, or for a distance joint A's origin.
	AnchorA opt.Value[math32.Vector3]

	// These are as in [physics.JointOptions].
	Length                  opt.Value[float32]
	Cone                    opt.Value[float32]
	Limit                   opt.Value[physics.Range]
	Motor                   physics.Motor
	Spring                  physics.Spring
	Target                  physics.Target // its Rotation is about B's axes
	Axes                    physics.Axes
	BreakForce, BreakTorque float32
	Collide                 bool

	// Rest is the pose of B's body, seen from A's, that limits and springs count
	// from; its Scale is ignored. Unset, it is the way they lie when joined, and
	// the next step fills it in, so that a copy or a saved game keeps its limits.
	// It is taken afresh when A or B changes, or the joint breaks.
	Rest opt.Value[Transform]

	// Broken is set by the step that overloads the joint. Setting it lets go,
	// and clearing it joins the bodies as they lie then.
	Broken bool
}
