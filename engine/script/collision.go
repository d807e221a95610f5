package script

import (
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/math32"
)

// Collision is a contact between two bodies, as one of them sees it.
type Collision struct {
	// Other is the entity touched. It may be dead: a destroy causes an Exit, and
	// does not withdraw the contacts of the step in which it happens.
	Other ecs.Entity

	Normal  math32.Vector3   // unit, from Other to this body: upward for one that lands on a floor
	Points  []math32.Vector3 // in the world's space, and valid until the handler returns
	Impulse float32          // along Normal during the step, in newton seconds
	Sensor  bool             // either is a sensor, so they only overlap

	Part, OtherPart int // which parts of the two shapes touch
}
