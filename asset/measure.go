package asset

import "github.com/ingot3d/ingot/math32"

// TriangleCount returns how many triangles the default scene draws. A mesh
// counts once for each node or instance that shows it.
func (m *Model) TriangleCount() int {
	count := 0
	for p := range m.Primitives() {
		count += p.Mesh.TriangleCount()
	}
	return count
}

// Points returns, in world space, the vertices of the triangles that the default
// scene draws at rest, morphed and skinned: the input for a convex hull. Points
// and lines are left out.
func (m *Model) Points() []math32.Vector3 {
	var points []math32.Vector3
	surfaces := newSurfaceCache(m)
	for p, world := range m.RestPrimitives() {
		for _, v := range surfaces.of(p.Mesh).corners {
			points = append(points, world.MulPoint(v))
		}
	}
	return points
}

// Bounds returns the tight box around [Model.Points], which is empty if there
// are no triangles. It is computed on each call.
func (m *Model) Bounds() math32.Box3 {
	bounds := math32.EmptyBox3()
	surfaces := newSurfaceCache(m)
	for p, world := range m.RestPrimitives() {
		s := surfaces.of(p.Mesh)
		switch loose := s.bounds.Transform(world); {
		case bounds.ContainsBox(loose):
		case keepsAxes(world):
			bounds = bounds.Union(loose)
		default:
			for _, v := range s.corners {
				bounds = bounds.Include(world.MulPoint(v))
			}
		}
	}
	return bounds
}

// keepsAxes reports whether m takes a tight box to a tight box.
func keepsAxes(m math32.Matrix4) bool {
	for r := range 3 {
		if row := m.Row(r); row.X != 0 && row.Y != 0 || row.Y != 0 && row.Z != 0 || row.Z != 0 && row.X != 0 {
			return false
		}
	}
	return true
}

// usedVertices is the vertices of a mesh that its triangles use.
type usedVertices struct {
	corners []math32.Vector3
	bounds  math32.Box3
}

// surfaceCache has a key for each of a model's own meshes. Deformed copies are
// met once, and would only pile up.
type surfaceCache map[*Mesh]*usedVertices

func newSurfaceCache(m *Model) surfaceCache {
	c := make(surfaceCache, len(m.Meshes))
	for _, mesh := range m.Meshes {
		c[mesh] = nil
	}
	return c
}

func (c surfaceCache) of(mesh *Mesh) *usedVertices {
	s, own := c[mesh]
	if s != nil {
		return s
	}
	s = &usedVertices{}
	if mesh.Topology == Triangles {
		used := make([]bool, len(mesh.Positions))
		for _, i := range mesh.Indices {
			if !used[i] {
				used[i] = true
				s.corners = append(s.corners, mesh.Positions[i])
			}
		}
	}
	s.bounds = math32.BoundPoints(s.corners)
	if own {
		c[mesh] = s
	}
	return s
}
