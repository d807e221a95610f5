package asset

import (
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/asset/internal/obj"
	"github.com/ingot3d/ingot/asset/internal/polygon"
	"github.com/ingot3d/ingot/math32"
)

// objMesher turns the parts of an OBJ file into meshes.
type objMesher struct {
	loading

	file      *obj.File
	fullColor float32 // 1, or 255 in a file whose colours are bytes
	smooth    map[smoothVertex]math32.Vector3
	cutter    polygon.Cutter
	outline   []math32.Vector3
}

// smoothVertex is a position as the faces of one smoothing group share it.
type smoothVertex struct {
	position int32
	group    uint32
}

// objVertex is what makes one vertex of a mesh differ from another.
type objVertex struct {
	position, uv int32
	normal       math32.Vector3
}

func newOBJMesher(l loading, file *obj.File) *objMesher {
	m := &objMesher{loading: l, file: file, fullColor: 1}
	if slices.ContainsFunc(file.Colors, func(c math32.Vector3) bool { return c.MaxComponent() >= 2 }) {
		m.fullColor = 255
	}
	return m
}

// trace returns an element's positions, in a slice that the next call reuses.
func (m *objMesher) trace(corners []obj.Corner) []math32.Vector3 {
	m.outline = m.outline[:0]
	for _, c := range corners {
		m.outline = append(m.outline, m.file.Positions[c.Position])
	}
	return m.outline
}

// sumSmoothNormals weights each face by its angle at the vertex. It covers every
// part, so that no crease shows where the material changes.
func (m *objMesher) sumSmoothNormals() map[smoothVertex]math32.Vector3 {
	sums := map[smoothVertex]math32.Vector3{}
	m.outline = nil // the caller is still using it
	for _, part := range m.file.Parts {
		for e, corners := range part.All {
			if part.Kind != obj.Face || e.Smoothing == 0 {
				continue
			}
			points := m.trace(corners)
			normal, n := polygon.Normal(points), len(points)
			for i, p := range points {
				key := smoothVertex{corners[i].Position, e.Smoothing}
				angle := angleBetween(across(points[(i+1)%n].Sub(p), normal), across(points[(i+n-1)%n].Sub(p), normal))
				sums[key] = sums[key].AddScaled(normal, angle)
			}
		}
	}
	return sums
}

// normal is the file's if it gives one, and otherwise smooth or flat.
func (m *objMesher) normal(c obj.Corner, smoothing uint32, face math32.Vector3) math32.Vector3 {
	if c.Normal != obj.None && hasDirection(m.file.Normals[c.Normal]) {
		return m.file.Normals[c.Normal].Normalize()
	}
	if face = unitOr(face, math32.Vec3(0, 1, 0)); smoothing == 0 {
		return face
	}
	if m.smooth == nil {
		m.smooth = m.sumSmoothNormals()
	}
	return unitOr(m.smooth[smoothVertex{c.Position, smoothing}], face)
}

func (m *objMesher) build(part *obj.Part, material *Material) (*Mesh, error) {
	const bytesPerCorner = 3*indexBytes + 48 // were no vertex shared
	if err := m.root.Budget.Expand(bytesPerCorner * int64(len(part.Corners))); err != nil {
		return nil, err
	}
	mesh := &Mesh{Name: part.Object, Topology: [...]Topology{obj.Face: Triangles, obj.Line: Lines, obj.Point: Points}[part.Kind]}
	var vertices []objVertex
	var ring []uint32
	known := map[objVertex]uint32{}
	for e, corners := range part.All {
		outline := m.trace(corners)
		face := polygon.Normal(outline)
		ring = ring[:0]
		for _, c := range corners {
			v := objVertex{position: c.Position, uv: c.UV}
			if part.Kind == obj.Face {
				v.normal = m.normal(c, e.Smoothing, face)
			}
			i, ok := known[v]
			if !ok {
				i, known[v] = uint32(len(vertices)), uint32(len(vertices))
				vertices = append(vertices, v)
			}
			ring = append(ring, i)
		}
		if err := m.connect(mesh, ring, outline, face); err != nil {
			return nil, fmt.Errorf("line %d: %w", e.Line, err)
		}
	}
	m.fill(mesh, vertices)
	tangentUVSet := -1
	if material != nil && material.NormalTexture.Image != nil {
		tangentUVSet = 0
	}
	return mesh, mesh.complete(tangentUVSet, &m.root.Budget)
}

// connect adds the indices of one element, whose vertices are ring.
func (m *objMesher) connect(mesh *Mesh, ring []uint32, outline []math32.Vector3, normal math32.Vector3) error {
	switch mesh.Topology {
	case Points:
		mesh.Indices = append(mesh.Indices, ring...)
	case Lines:
		for i := range len(ring) - 1 {
			mesh.Indices = append(mesh.Indices, ring[i], ring[i+1])
		}
	case Triangles:
		corners, err := m.cutter.Cut(outline, normal)
		if err != nil {
			return err
		}
		for _, c := range corners {
			mesh.Indices = append(mesh.Indices, ring[c])
		}
	}
	return m.progress.advance(1)
}

func (m *objMesher) fill(mesh *Mesh, vertices []objVertex) {
	file, n := m.file, len(vertices)
	mesh.Positions = make([]math32.Vector3, n)
	if mesh.Topology == Triangles {
		mesh.Normals = make([]math32.Vector3, n)
	}
	for i, v := range vertices {
		if mesh.Positions[i] = file.Positions[v.position]; mesh.Normals != nil {
			mesh.Normals[i] = v.normal
		}
		if v.uv != obj.None {
			if mesh.UVs == nil {
				mesh.UVs = make([]math32.Vector2, n)
			}
			mesh.UVs[i] = math32.Vec2(file.UVs[v.uv].X, 1-file.UVs[v.uv].Y)
		}
		if len(file.Colors) > 0 && file.Colors[v.position].X >= 0 {
			if mesh.Colors == nil {
				mesh.Colors = slices.Repeat([]math32.Color4{math32.RGBA(1, 1, 1, 1)}, n)
			}
			c := file.Colors[v.position].Scale(1 / m.fullColor).Min(math32.Vec3(1, 1, 1))
			mesh.Colors[i] = math32.SRGB(c.X, c.Y, c.Z).Alpha(1)
		}
	}
}
