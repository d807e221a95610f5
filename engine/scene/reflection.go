package scene

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// ReflectionProbe has the surfaces in a box round its entity reflect the scene in place of the sky. Fit the box to a
// room's walls. It is captured when it is new or has moved, and when Mask, Revision or the baked light change.
type ReflectionProbe struct {
	Size     math32.Vector3 // metres, before the entity's scale; a side of 0 means 10
	Offset   math32.Vector3 // from the entity to where it is captured, likewise
	Blend    float32        // metres outside the box over which it fades out; 0 means 0.5
	Mask     render.Mask    // the groups of models that it captures; 0 means all
	Revision int            // change it to capture again
}
