package scene

import (
	"reflect"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// Body makes one moving thing of its entity's [Collider] and those beneath it,
// down to the next Body. With none it does nothing, and is warned of. The zero value is a dynamic
// body at rest. The fields are those of [physics.BodyOptions].
//
// Through any change to its fields, its scale, its colliders' fields or its parts
// it stays the same physics body, with its motion, its joints and the contacts
// that still hold. Removing or replacing the Collider on its own entity makes a new one.
//
// A dynamic body is simulated in the world's space whatever its parent, and its
// [Transform] is kept relative to that parent. When physics moves the parent, it
// is left where it is, while kinematic and static bodies are carried along.
type Body struct {
	Motion physics.Motion

	// Velocity and Spin are in the world's space, in metres and radians a second.
	// Each step updates them, and writing them changes the motion. [Get] and [Edit]
	// show an impulse at once; a kept store or query may not until the next step.
	Velocity, Spin math32.Vector3

	Density float32 // kg/m³; with it, mass grows with scale
	Mass    float32 // kg, whatever the scale; 0 means from Density

	LinearDamping, AngularDamping float32
	GravityScale                  opt.Value[float32] // unset means 1
	Locks                         physics.Locks
	Fast                          bool // swept against moving bodies too
}

var bodyType, characterType = reflect.TypeFor[Body](), reflect.TypeFor[Character]()
