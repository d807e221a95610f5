package physics

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

const maxTriangles = 1 << 26

// NewMesh returns a surface for static and kinematic bodies. Each three indices
// make a triangle, anticlockwise from the side that is solid to the touch; from
// behind, bodies and rays pass through. Triangles without area are left out,
// and the rest keep their numbers.
func NewMesh(vertices []math32.Vector3, indices []uint32) (*Shape, error) {
	if len(indices)%3 != 0 {
		return nil, fmt.Errorf("%w: a mesh has %d indices, which is not three for each triangle", ErrInvalid, len(indices))
	}
	if err := cmp.Or(checkRange("the number of triangles", float32(len(indices)/3), 1, maxTriangles),
		checkRange("the number of vertices", float32(len(vertices)), 0, geom.MaxMeshVertices/2), checkPoints(vertices)); err != nil {
		return nil, err
	}
	for i, index := range indices {
		if int(index) >= len(vertices) {
			return nil, fmt.Errorf("%w: triangle %d uses vertex %d of %d", ErrInvalid, i/3, index, len(vertices))
		}
	}
	s := &Shape{points: slices.Clone(vertices)}
	var ok bool
	if s.geom, ok = geom.NewMesh(s.points, indices); !ok {
		return nil, invalid("no triangle of the mesh has an area")
	}
	return s, nil
}

// HeightFieldOptions describes the grid of [NewHeightField].
type HeightFieldOptions struct {
	Columns int            // heights in each row, along X
	Scale   math32.Vector3 // the spacing along X and Z, and a factor for the heights; zero means 1
	Holes   []bool         // one for each cell, row by row; nil means none
	Origin  math32.Vector3 // where the first height is measured from
}

// NewHeightField returns ground for static and kinematic bodies. The first height
// is over Origin and the rows follow each other along Z. Cell c, counted row by
// row, is triangles 2c and 2c+1, split from its +X corner to its +Z corner.
func NewHeightField(heights []float32, options HeightFieldOptions) (*Shape, error) {
	columns, scale := options.Columns, options.Scale.OrOne()
	if columns < 2 || len(heights)/columns < 2 || len(heights)%columns != 0 {
		return nil, fmt.Errorf("%w: %d heights do not make two or more whole rows of %d columns", ErrInvalid, len(heights), columns)
	}
	across, down := columns-1, len(heights)/columns-1
	if options.Holes != nil && len(options.Holes) != across*down {
		return nil, fmt.Errorf("%w: Holes has %d entries for %d cells", ErrInvalid, len(options.Holes), across*down)
	}
	if err := cmp.Or(
		checkRange("the number of triangles", float32(2*across*down), 2, maxTriangles),
		checkSize("Scale.X", scale.X), checkRange("Scale.Y", scale.Y, 1e-9, maxSize), checkSize("Scale.Z", scale.Z),
		checkVector("Origin", options.Origin, maxSize), checkSize("the width", float32(across)*scale.X), checkSize("the depth", float32(down)*scale.Z),
	); err != nil {
		return nil, err
	}
	for i, height := range heights {
		if !(math32.Abs(height*scale.Y) <= maxSize) {
			return nil, checkRange(fmt.Sprintf("height %d", i), height*scale.Y, -maxSize, maxSize)
		}
	}
	field := &geom.Field{Heights: slices.Clone(heights), Holes: slices.Clone(options.Holes), Columns: columns, Scale: scale}
	s := &Shape{geom: geom.NewField(field), field: field}
	if options.Origin != (vec{}) {
		s.geom.Center = options.Origin
	}
	return s, nil
}

func (s *Shape) scaledSurface(scale vec) (*Shape, error) {
	if f := s.field; f != nil {
		return NewHeightField(f.Heights, HeightFieldOptions{Columns: f.Columns, Scale: f.Scale.Mul(scale), Holes: f.Holes, Origin: s.geom.Center.Mul(scale)})
	}
	indices := s.geom.Triangles.Indices()
	if scale.X*scale.Y*scale.Z < 0 {
		for i := 0; i < len(indices); i += 3 {
			indices[i+1], indices[i+2] = indices[i+2], indices[i+1]
		}
	}
	return NewMesh(scaledPoints(s.points, scale), indices)
}
