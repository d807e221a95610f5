package physics

import (
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/physics/internal/geom"
)

// WithSurfaces returns a mesh or height field whose triangles have surfaces of their own, in place of the body's:
// triangle i has surfaces[kinds[i]]. It shares its geometry with s. What lies across several is held by each where it touches that.
func (s *Shape) WithSurfaces(surfaces []Surface, kinds []uint8) (*Shape, error) {
	if err := checkShape(s); err != nil {
		return nil, err
	}
	if s.geom.Kind != geom.Mesh {
		return nil, invalid("only a mesh or height field has triangles; each Part of a compound can have a Surface")
	}
	triangles := *s.geom.Triangles
	if len(kinds) != int(triangles.Count()) {
		return nil, fmt.Errorf("%w: there are %d kinds for %d triangles", ErrInvalid, len(kinds), triangles.Count())
	}
	if i := slices.IndexFunc(kinds, func(kind uint8) bool { return int(kind) >= len(surfaces) }); i >= 0 {
		return nil, fmt.Errorf("%w: triangle %d has surface %d of %d", ErrInvalid, i, kinds[i], len(surfaces))
	}
	coated := &Shape{geom: s.geom, points: s.points, field: s.field}
	triangles.Kinds, coated.geom.Triangles = slices.Clone(kinds), &triangles
	for i, own := range surfaces {
		if err := own.check(); err != nil {
			return nil, fmt.Errorf("surface %d: %w", i, err)
		}
		coated.surfaces = append(coated.surfaces, own.resolve().public())
		coated.rolls, coated.runs = coated.rolls || own.RollingResistance > 0, coated.runs || own.Velocity != vec{}
	}
	return coated, nil
}
