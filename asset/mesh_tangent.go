package asset

import (
	"fmt"
	"math"
	"slices"

	"github.com/ingot3d/ingot/math32"
)

// GenerateTangents gives a mesh of triangles the Tangents that a normal map on
// one of its sets of texture coordinates, 0 or 1, needs. [Load] does so already
// where a material has a normal map and the file no tangents.
//
// They are weighted and joined as by MikkTSpace. A vertex on the seam of a
// mirrored texture is split, so the mesh may grow. Its slices are replaced and
// never written to.
func (m *Mesh) GenerateTangents(uvSet int) error {
	if err := m.Validate(); err != nil {
		return err
	}
	if !m.canHaveTangents(uvSet) {
		return fmt.Errorf("%s: tangents need triangles, Normals and texture coordinates in set %d", label("mesh", m.Name), uvSet)
	}
	m.generateTangents(uvSet)
	return nil
}

func (m *Mesh) uvs(set int) []math32.Vector2 {
	switch set {
	case 0:
		return m.UVs
	case 1:
		return m.UVs2
	}
	return nil
}

func (m *Mesh) canHaveTangents(uvSet int) bool {
	return m.Topology == Triangles && len(m.Normals) > 0 && len(m.uvs(uvSet)) > 0
}

// tangentBytes bounds the memory that generateTangents takes, and so its time.
func (m *Mesh) tangentBytes() int64 {
	return 2*int64(len(m.Positions))*(m.vertexBytes()+64) + int64(len(m.Indices))*int64(indexBytes+len(m.Targets))
}

func (m *Mesh) generateTangents(uvSet int) {
	signs := m.splitMirrored(uvSet)
	uvs := m.uvs(uvSet)
	groups := weld(m.Positions, m.Normals, uvs, signs)
	rest := averageTangents(m.Indices, groups, m.Positions, m.Normals, uvs)
	m.Tangents = make([]math32.Vector4, len(rest))
	for v, tangent := range rest {
		m.Tangents[v] = tangent.Vector4(signs[v])
	}
	m.Targets = slices.Clone(m.Targets)
	for i := range m.Targets {
		t := &m.Targets[i]
		if t.Tangents = nil; len(t.Positions)+len(t.Normals) == 0 {
			continue
		}
		t.Tangents = averageTangents(m.Indices, groups, displaced(m.Positions, t.Positions), displaced(m.Normals, t.Normals), uvs)
		for v := range rest {
			t.Tangents[v] = t.Tangents[v].Sub(rest[v])
		}
	}
}

func displaced(values, offsets []math32.Vector3) []math32.Vector3 {
	values = slices.Clone(values)
	for i, offset := range offsets {
		values[i] = values[i].Add(offset)
	}
	return values
}

// handedness is 1 for a triangle whose texture reads the right way round from
// the front, -1 for a mirrored one, and 0 if its texture has no area.
func handedness(uvs []math32.Vector2, corners []uint32) float32 {
	switch area := uvs[corners[1]].Sub(uvs[corners[0]]).Cross(uvs[corners[2]].Sub(uvs[corners[0]])); {
	case area < 0: // V runs down the image
		return 1
	case area > 0:
		return -1
	}
	return 0
}

// splitMirrored copies each vertex that triangles of both handednesses use, and
// returns the handedness of every vertex.
func (m *Mesh) splitMirrored(uvSet int) []float32 {
	signs, indices := make([]float32, len(m.Positions)), slices.Clone(m.Indices)
	sources := make([]uint32, len(signs))
	for v := range sources {
		sources[v] = uint32(v)
	}
	twins := make([]uint32, len(signs)) // 0 for none
	for i := 0; i < len(indices); i += 3 {
		sign := handedness(m.uvs(uvSet), m.Indices[i:])
		for c, v := range m.Indices[i : i+3] {
			switch signs[v] {
			case 0:
				signs[v] = sign
			case -sign:
				if twins[v] == 0 {
					twins[v], sources, signs = uint32(len(sources)), append(sources, v), append(signs, sign)
				}
				indices[i+c] = twins[v]
			}
		}
	}
	if len(sources) > len(m.Positions) {
		levels := slices.Clone(m.LODs)
		for i := range levels {
			levels[i].Indices = slices.Clone(levels[i].Indices)
			for corners := range slices.Chunk(levels[i].Indices, 3) {
				sign := handedness(m.uvs(uvSet), corners)
				for c, v := range corners {
					if twins[v] != 0 && signs[v] == -sign {
						corners[c] = twins[v]
					}
				}
			}
		}
		m.reorder(sources, indices)
		m.LODs = levels
	}
	for v := range signs {
		signs[v] = math32.Copysign(1, signs[v])
	}
	return signs
}

// weld returns, for each vertex, the first that equals it, so that tangents do
// not depend on how a mesh happens to be indexed.
func weld(positions, normals []math32.Vector3, uvs []math32.Vector2, signs []float32) []uint32 {
	type key struct {
		position, normal math32.Vector3
		uv               math32.Vector2
		sign             float32
	}
	first, groups := make(map[key]uint32, len(positions)), make([]uint32, len(positions))
	for v := range groups {
		k := key{positions[v], normals[v], uvs[v], signs[v]}
		group, ok := first[k]
		if !ok {
			group, first[k] = uint32(v), uint32(v)
		}
		groups[v] = group
	}
	return groups
}

// averageTangents weights each triangle's direction of +U by its corner's angle,
// both as seen along the vertex's normal.
func averageTangents(indices, groups []uint32, positions, normals []math32.Vector3, uvs []math32.Vector2) []math32.Vector3 {
	up := math32.Vec3(0, 1, 0)
	sums := make([]math32.Vector3, len(positions))
	for t := range slices.Chunk(indices, 3) {
		ab, ac := positions[t[1]].Sub(positions[t[0]]), positions[t[2]].Sub(positions[t[0]])
		alongU := ac.Scale(uvs[t[1]].Y - uvs[t[0]].Y).Sub(ab.Scale(uvs[t[2]].Y - uvs[t[0]].Y)).Scale(handedness(uvs, t))
		for c, v := range t {
			normal := unitOr(normals[v], up)
			angle := angleBetween(across(positions[t[(c+1)%3]].Sub(positions[v]), normal), across(positions[t[(c+2)%3]].Sub(positions[v]), normal))
			sums[groups[v]] = sums[groups[v]].AddScaled(across(alongU, normal), angle)
		}
	}
	tangents := make([]math32.Vector3, len(positions))
	for v, group := range groups {
		normal := unitOr(normals[v], up)
		tangents[v] = unitOr(across(sums[group], normal), normal.Perpendicular())
	}
	return tangents
}

// across is the direction of v in the plane of a unit normal, or zero.
func across(v, normal math32.Vector3) math32.Vector3 {
	return unitOr(v.AddScaled(normal, -v.Dot(normal)), math32.Vector3{})
}

// angleBetween takes unit vectors.
func angleBetween(a, b math32.Vector3) float32 {
	return float32(math.Acos(float64(math32.Clamp(a.Dot(b), -1, 1))))
}
