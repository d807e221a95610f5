package script

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
)

// Collision is a contact between two bodies, as one of them sees it.
type Collision struct {
	// Other is the entity of the body touched. It may be dead: a destroy causes an Exit, and
	// does not withdraw the contacts of the step in which it happens.
	Other ecs.Entity

	Normal  math32.Vector3   // unit, from Other to this body: upward for one that lands on a floor
	Points  []math32.Vector3 // in the world's space, and valid until the handler returns
	Impulse float32          // along Normal during the step, in newton seconds
	Speed   float32          // in an Enter, at which they approached along Normal, in metres a second; 0 for a sensor
	Sensor  bool             // either is a sensor, so they only overlap

	// Part and OtherPart are the entities of the two colliders, which for a body
	// with parts may lie beneath it. In an Exit they are those of the Enter.
	Part, OtherPart ecs.Entity
}

// PreSolve is a patch of contact that is about to be solved, as one of its bodies sees it. Its handler runs within the physics
// step, perhaps several times, and for bodies that turn out not to touch. It may read the scene, but not change physics.
type PreSolve struct {
	Other           ecs.Entity
	Part, OtherPart ecs.Entity     // as in [Collision]
	Normal          math32.Vector3 // unit, from Other to this body
	Point           math32.Vector3 // in the world's space

	// The handler may change the rest, for this step.
	Disabled              bool    // the bodies pass through each other here, and have no collision
	Friction, Restitution float32 // at first, what the two surfaces give
	// Velocity is added to that at which this body's surface runs, as a conveyor belt's does, in the world's space.
	Velocity math32.Vector3
}

// JointBreak is sent to the entity of a [scene.Joint] after the step that broke it.
type JointBreak struct {
	A, B ecs.Entity // of the two bodies; none for the world
}
