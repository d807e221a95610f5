package ragdoll

import (
	"math"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// Ragdoll lets physics pose its entity's Model. The zero value has no bodies until it is Active, and is then limp.
type Ragdoll struct {
	// Active gives it limbs in the next step, with the pose and the motion that are shown.
	// Clearing it removes them, and the pose fades from where they lay.
	Active bool
	// Strength turns each joint to follow the animation. At 0 it is limp, and at 1 a joint can lift ten times what hangs from it.
	Strength float32
	// Pinned has the root limb go with the animation whatever it meets, so that the figure stays up.
	Pinned bool

	BlendIn, BlendOut opt.Value[float32] // seconds; unset means 0.1 and 0.4

	// These are read when it becomes Active.
	Mass       float32 // kg in all; 0 means that of its Character or its own Body, or else of the limbs' volume of water
	Bones      []Bone
	OnlyListed bool // no bone but those of Bones is a limb, save one that is needed to join them
	Surface    physics.Surface
	Filter     physics.Filter

	limbs       []link          // parents first; empty while it has no bodies
	held        []heldBone      // the root limb's bone and those beneath it, where no body places them
	lying       math32.Matrix4  // the first of those in the world, since the bodies went
	aim         scene.Transform // where the animation had the root limb in the last step, if Pinned
	was, weight float32         // its share of the pose, before and after the last step
	lively      float32         // how far held has come to follow the animation, as it does while there is Strength
	led         bool            // it is pinned and powered, so its limbs pass through each other as the clips may have them do
	pushes      []push
}

// Bone makes a limb of a bone, or changes the one that would be made. Lengths are in the world's metres, and each zero is fitted.
type Bone struct {
	Name           string
	Skip           bool // it is no limb, and is a rigid part of the one above it
	Radius, Height float32
	Mass           float32 // kg; the other limbs share what this leaves of the ragdoll's

	// Cone is how far the joint above it may swing from the middle of its range, and Twist how far it may
	// turn about the bone either way, in radians. With either set, it is no hinge.
	Cone, Twist opt.Value[float32]
}

// Limb is on each body of an active ragdoll, so a hit's entity tells what was struck. Limbs have no parent, and the plugin
// spawns and destroys them. Each has a Body and a Collider, and all but the root a Joint.
type Limb struct {
	Owner ecs.Entity // that has the Ragdoll
	Bone  string     // its name, or its number if it has none of its own

	bone    math32.Matrix4 // from the bone's space to the limb's
	inertia float32        // of all that hangs from its joint, about that
	load    float32        // the torque with which that would weigh on the joint, held out level
	apart   []ecs.Entity   // earlier limbs that it overlapped from the start, and so passes through
}

type link struct {
	bone   string
	entity ecs.Entity
}

type heldBone struct {
	node     int
	position math32.Vector3
	rotation math32.Quaternion
}

type push struct {
	bone    string
	impulse math32.Vector3
}

// RequiredPlugin makes it a [plugin.Dependent].
func (Ragdoll) RequiredPlugin() string { return Name }

// Limb returns the entity of a bone's limb, or none if there are no limbs yet or the bone is not one.
func (r *Ragdoll) Limb(bone string) ecs.Entity {
	for _, l := range r.limbs {
		if l.bone == bone {
			return l.entity
		}
	}
	return ecs.None
}

// Push gives an impulse, in N·s along the world's axes, to the limb that a bone is or is a part of. It comes in the
// next step, if the ragdoll is Active then, so it can go with the blow that makes it so.
func (r *Ragdoll) Push(bone string, impulse math32.Vector3) {
	r.pushes = append(r.pushes, push{bone, impulse})
}

// Weight returns its share of the pose, from 0 to 1.
func (r *Ragdoll) Weight() float32 { return r.weight }

const defaultBlendIn, defaultBlendOut = 0.1, 0.4

func components() []plugin.Component {
	inf := math.Inf(1)
	return []plugin.Component{
		plugin.ComponentOf("ingot.Ragdoll", scene.TypeOptions[Ragdoll]{Icon: scene.IconJoint, Fields: scene.Fields{
			"Strength":   {Max: inf, Tooltip: "With which it follows the animation. At 0 it is limp"},
			"Pinned":     {Tooltip: "The root limb goes with the animation"},
			"BlendIn":    {Max: inf, Unit: "s", Placeholder: defaultBlendIn},
			"BlendOut":   {Max: inf, Unit: "s", Placeholder: defaultBlendOut},
			"Mass":       {Max: inf, Unit: "kg", ZeroLabel: "Automatic"},
			"Bones":      {Tooltip: "Limbs to add, leave out or change"},
			"OnlyListed": {Tooltip: "No other bones are limbs"},
		}}),
		plugin.ComponentOf("ingot.RagdollLimb", scene.TypeOptions[Limb]{Fields: scene.Fields{"Owner": {ReadOnly: true}, "Bone": {ReadOnly: true}}}),
	}
}
