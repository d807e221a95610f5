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

// JointBreak is sent to the entity of a [scene.Joint] after the step that broke it.
type JointBreak struct {
	A, B ecs.Entity // of the two bodies; none for the world
}
