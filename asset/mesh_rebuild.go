package asset

import (
	"slices"

	"github.com/ingot3d/ingot/asset/internal/source"
	"github.com/ingot3d/ingot/math32"
)

const indexBytes = 4

// complete drops the vertices that a loaded mesh cannot be using, and generates
// its missing normals, and tangents if tangentUVSet is one that it has.
func (m *Mesh) complete(tangentUVSet int, budget *source.Budget) error {
	// Either rebuild makes at most one vertex for each index.
	flatten := m.Topology == Triangles && m.Normals == nil
	if flatten || len(m.Indices) < len(m.Positions) {
		if err := budget.Expand(int64(len(m.Indices)) * (m.vertexBytes() + 2*indexBytes)); err != nil {
			return err
		}
		if flatten {
			m.flatten()
		} else {
			m.dropUnused()
		}
	}
	if m.Tangents == nil && m.canHaveTangents(tangentUVSet) {
		if err := budget.Expand(m.tangentBytes()); err != nil {
			return err
		}
		m.generateTangents(tangentUVSet)
	}
	return nil
}

// vertexBytes is the size of one vertex, counting its normal and those of its
// morph targets whether or not the mesh has any yet.
func (m *Mesh) vertexBytes() int64 {
	others := 16*len(m.Tangents) + 8*len(m.UVs) + 8*len(m.UVs2) + 16*len(m.Colors) + 24*len(m.Joints)
	return int64(24+others/max(len(m.Positions), 1)) + 24*int64(len(m.Targets))
}

// flatten gives each triangle its own normal. Neighbours that face the same way,
// such as the halves of a quad, go on sharing their vertices, unless a morph
// target might fold them.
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
			if last := lastCopy[vertex]; last == 0 || len(m.Targets) > 0 || normals[last-1] != normal {
				sources, normals = append(sources, vertex), append(normals, normal)
				lastCopy[vertex] = uint32(len(sources))
			}
			indices[i+c] = lastCopy[vertex] - 1
		}
	}
	m.reorder(sources, indices)
	m.Normals = normals
	for i := range m.Targets {
		if t := &m.Targets[i]; len(t.Positions) > 0 {
			t.Normals = m.flatNormalOffsets(t.Positions)
		}
	}
}

// flatNormalOffsets returns what moving the vertices does to their flat normals.
func (m *Mesh) flatNormalOffsets(moves []math32.Vector3) []math32.Vector3 {
	offsets := make([]math32.Vector3, len(moves))
	moved := func(v uint32) math32.Vector3 { return m.Positions[v].Add(moves[v]) }
	for corners := range slices.Chunk(m.Indices, 3) {
		normal := faceNormal(moved(corners[0]), moved(corners[1]), moved(corners[2]))
		for _, v := range corners {
			offsets[v] = normal.Sub(m.Normals[v])
		}
	}
	return offsets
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

// reorder makes vertex i a copy of vertex sources[i], in new slices. It drops the LODs.
func (m *Mesh) reorder(sources, indices []uint32) {
	m.Indices, m.LODs = indices, nil
	m.Positions = gather(m.Positions, sources)
	m.Normals = gather(m.Normals, sources)
	m.Tangents = gather(m.Tangents, sources)
	m.UVs = gather(m.UVs, sources)
	m.UVs2 = gather(m.UVs2, sources)
	m.Colors = gather(m.Colors, sources)
	m.Joints = gather(m.Joints, sources)
	m.Weights = gather(m.Weights, sources)
	m.Targets = slices.Clone(m.Targets)
	for i, t := range m.Targets {
		m.Targets[i] = MorphTarget{t.Name, gather(t.Positions, sources), gather(t.Normals, sources), gather(t.Tangents, sources)}
	}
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
