package physics

import (
	"iter"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// Triangles yields the shape's surface in its own coordinates, each triangle anticlockwise from outside.
// A round shape has its corners on the true surface, 24 to a full turn. Holes and triangles with no area are left out.
func (s *Shape) Triangles() iter.Seq[[3]math32.Vector3] {
	return func(yield func([3]math32.Vector3) bool) {
		s.geom.Tessellate(geom.Pose{Position: s.geom.Center, Rotation: math32.QuatIdentity()}, yield)
	}
}
