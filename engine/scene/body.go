package scene

import (
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// Collider makes its entity solid. With no [Body] it is static. The zero value
// fits the entity's [Model].
//
// The entity's scale in the world stretches the shape. A Collider beneath an
// entity with a Body must have a Body of its own.
type Collider struct {
	Shape  Shape
	Model  library.Model  // for ShapeFit; zero means that of the entity's Model, or else a 1 m cube
	Size   math32.Vector3 // of ShapeBox: whole edges, in metres; each 0 means 1
	Radius float32        // of ShapeSphere and ShapeCapsule; 0 means 0.5
	Height float32        // of ShapeCapsule, tip to tip; 0 means four radii

	Surface physics.Surface
	Filter  physics.Filter
	Sensor  bool // it reports what overlaps it, and stops nothing
}

// Shape is the kind of a [Collider].
type Shape uint8

// The shapes. All but ShapeFit are centred on their entity.
const (
	ShapeFit Shape = iota // what [library.Library.Shape] gives: the convex hull of a model
	ShapeBox
	ShapeSphere
	ShapeCapsule // along Y
)

// Body lets an entity with a [Collider] move. The zero value is a dynamic body
// at rest. The fields are those of [physics.BodyOptions].
//
// Changing any field but Velocity and Spin, or the Collider, or the scale, makes
// a new physics body in the same motion: its contacts Exit and Enter again.
//
// A dynamic body is simulated in the world's space whatever its parent, and its
// [Transform] is kept relative to that parent. When physics moves the parent, it
// is left where it is, while kinematic and static bodies are carried along.
type Body struct {
	Motion physics.Motion

	// Velocity and Spin are in the world's space, in metres and radians a second.
	// Each step updates them, and writing them changes the motion.
	Velocity, Spin math32.Vector3

	Density float32 // kg/m³; with it, mass grows with scale
	Mass    float32 // kg, whatever the scale; 0 means from Density

	LinearDamping, AngularDamping float32
	GravityScale                  opt.Value[float32] // unset means 1
	Locks                         physics.Locks
	Fast                          bool // swept against moving bodies too
}
