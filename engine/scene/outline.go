package scene

import "github.com/ingot3d/ingot/math32"

// Outline is the shape of a [Collider] with [ShapePolygon] or [ShapeChain], in the entity's XY and in its units.
// Each write builds it afresh, and wakes what rests on it. With no paths it stops nothing.
//
// The solid is on the left of the direction of travel, so a solid's outline runs anticlockwise, a hole's clockwise,
// and a floor from right to left. A mirroring scale keeps the solid side.
//
// A polygon is what its paths wind round either way (the non-zero rule). They are closed, and have up to 4,096 points in all.
type Outline struct{ Paths []Path }

// Path is a line through some points.
type Path struct {
	Points []math32.Vector2 // at least three, or two if it is Open
	Open   bool             // no edge leads from the last point back to the first
}
