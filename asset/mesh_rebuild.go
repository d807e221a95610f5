package asset

import "github.com/ingot3d/ingot/math32"

const indexBytes = 4

// vertexBytes is the size of one vertex, counting a normal whether or not the
// mesh has any yet.
func (m *Mesh) vertexBytes() int64 {
	others := 16*len(m.Tangents) + 8*len(m.UVs) + 8*len(m.UVs2) + 16*len(m.Colors)
	return int64(24 + others/max(len(m.Positions), 1))
}

// flatten gives each triangle its own normal. Neighbours that face the same way,
// such as the halves of a quad, go on sharing their vertices.
func (m *Mesh) flatten() {
	if len(m.Indices) < len(m.Positions) {
		m.dropUnused()
	}
	sources := make([]uint32, 0, len(m.Indices))
	normals := make([]math32.Vector3, 0, len(m.Indices))
	indices := make([]uint32, len(m.Indices))
	lastCopy := make([]uint32, len(m.Positions)) // plus one; 0 for none
	for i := 0; i < len(indices); i += 3 {
		corners := m.Indices[i : i+3]
		normal := faceNormal(m.Positions[corners[0]], m.Positions[corners[1]], m.Positions[corners[2]])
		for c, vertex := range corners {
			if last := lastCopy[vertex]; last == 0 || normals[last-1] != normal {
				sources, normals = append(sources, vertex), append(normals, normal)
				lastCopy[vertex] = uint32(len(sources))
			}
			indices[i+c] = lastCopy[vertex] - 1
		}
	}
	m.reorder(sources, indices)
	m.Normals = normals
}

// faceNormal falls back on unit edges where the product overflows or underflows.
func faceNormal(a, b, c math32.Vector3) math32.Vector3 {
	ab, ac := b.Sub(a), c.Sub(a)
	normal := ab.Cross(ac)
	if !hasDirection(normal) {
		normal = ab.Normalize().Cross(ac.Normalize())
	}
	return unitOr(normal, math32.Vec3(0, 1, 0))
}

func hasDirection(v math32.Vector3) bool { return v.IsFinite() && v != math32.Vector3{} }

func unitOr(v, fallback math32.Vector3) math32.Vector3 {
	if hasDirection(v) {
		return v.Normalize()
	}
	return fallback
}

// dropUnused keeps only the vertices that are indexed. Files often give many
// small primitives one large array, which each would otherwise carry whole.
func (m *Mesh) dropUnused() {
	var sources []uint32
	indices := make([]uint32, len(m.Indices))
	moved := map[uint32]uint32{}
	for i, vertex := range m.Indices {
		to, ok := moved[vertex]
		if !ok {
			to = uint32(len(sources))
			moved[vertex] = to
			sources = append(sources, vertex)
		}
		indices[i] = to
	}
	m.reorder(sources, indices)
}

// reorder makes vertex i a copy of vertex sources[i], in new slices.
func (m *Mesh) reorder(sources, indices []uint32) {
	m.Indices = indices
	m.Positions = gather(m.Positions, sources)
	m.Normals = gather(m.Normals, sources)
	m.Tangents = gather(m.Tangents, sources)
	m.UVs = gather(m.UVs, sources)
	m.UVs2 = gather(m.UVs2, sources)
	m.Colors = gather(m.Colors, sources)
}

func gather[T any](from []T, sources []uint32) []T {
	if len(from) == 0 {
		return nil
	}
	to := make([]T, len(sources))
	for i, source := range sources {
		to[i] = from[source]
	}
	return to
}
