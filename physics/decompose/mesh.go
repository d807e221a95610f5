package decompose

import (
	"math"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// mesh is the caller's triangles in working units, where their bounds run from zero to size.
type mesh struct {
	triangles []polygon
	size      point
	origin    point   // in metres
	unit      float64 // likewise
}

func newMesh(vertices []math32.Vector3, indices []uint32) (*mesh, error) {
	switch n := len(indices); {
	case n == 0 || n%3 != 0:
		return nil, invalid("there are %d indices; give three for each triangle, and at least one triangle", n)
	case n/3 > maxTriangles:
		return nil, invalid("%d triangles are more than %d; use a simpler mesh", n/3, maxTriangles)
	}
	corners := make([]point, 0, len(indices))
	for i, index := range indices {
		if uint64(index) >= uint64(len(vertices)) {
			return nil, invalid("triangle %d has index %d, past the %d vertices", i/3, index, len(vertices))
		}
		v := vertices[index]
		if !(v.Abs().X <= maxLength && v.Abs().Y <= maxLength && v.Abs().Z <= maxLength) {
			return nil, invalid("vertex %d is %v; it must be finite and within %g m", index, v, maxLength)
		}
		corners = append(corners, point{float64(v.X), float64(v.Y), float64(v.Z)})
		if n := len(corners); n%3 == 0 && polygon(corners[n-3:]).areaVector() == (point{}) {
			corners = corners[:n-3]
		}
	}
	if len(corners) == 0 {
		return nil, invalid("no triangle has any area")
	}
	low, high := bounds(corners)
	length := high.sub(low).longest()
	if length < minLength {
		return nil, invalid("the mesh is %.3g m long, and must be at least %g m; scale it up", length, minLength)
	}
	m := &mesh{triangles: make([]polygon, len(corners)/3), size: high.sub(low).scale(span / length), origin: low, unit: float64(length / span)}
	for i, p := range corners {
		corners[i] = p.sub(low).scale(span / length)
	}
	for i := range m.triangles {
		m.triangles[i] = corners[3*i : 3*i+3]
	}
	return m, nil
}

// shapeOf returns the hull of points, in metres. What is added to a sheet stays within
// the mesh's bounds where they have room for it, so that the mesh still touches the floor.
func (m *mesh) shapeOf(points []point) (*physics.Shape, error) {
	thickness := max(sheet, minSheet/m.unit)
	points, _ = thicken(points, thickness)
	low, high := bounds(points)
	var shift point
	for _, axis := range axes {
		under, over := math.Max(-low.dot(axis), 0), math.Max(high.sub(m.size).dot(axis), 0)
		if high.sub(low).dot(axis) <= m.size.dot(axis) {
			shift = shift.add(axis.scale(under - over))
		}
	}
	corners := make([]math32.Vector3, len(points))
	for i, p := range points {
		p = p.add(shift).scale(m.unit).add(m.origin)
		corners[i] = math32.Vec3(float32(p.x), float32(p.y), float32(p.z))
	}
	return physics.NewHull(corners, physics.HullOptions{})
}
