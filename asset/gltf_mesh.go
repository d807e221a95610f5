package asset

import (
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/asset/internal/gltf"
)

// absent marks an accessor that a primitive does not have. No file can name it,
// being beyond the range of a gltf.Int.
const absent gltf.Int = -1 << 62

// geometry is everything that decides a primitive's vertices and indices.
type geometry struct {
	mode, indices                    gltf.Int
	position, normal, tangent, color gltf.Int
	uv                               [2]gltf.Int
	sets                             uvSets
}

func (l *gltfLoader) readMeshes() error {
	for i, from := range l.file.Meshes {
		var list []Primitive
		for j := range from.Primitives {
			p, err := l.readPrimitive(&from.Primitives[j])
			if err != nil {
				return fmt.Errorf("%s: primitive %d: %w", place("mesh", i, from.Name), j, err)
			}
			if p.Mesh != nil {
				p.Mesh.Name = from.Name
				l.model.Meshes = append(l.model.Meshes, p.Mesh)
				list = append(list, p)
			}
		}
		l.primitives = append(l.primitives, slices.Clip(list))
	}
	return nil
}

// readPrimitive returns no mesh for a primitive that draws nothing.
func (l *gltfLoader) readPrimitive(from *gltf.Primitive) (Primitive, error) {
	var p Primitive
	sets := uvSets{0, 1}
	if from.Material != nil {
		material, err := gltf.At(l.model.Materials, *from.Material, "material")
		if err != nil {
			return p, err
		}
		p.Material, sets = *material, l.uvSets[*from.Material]
	}
	attribute := func(name string) gltf.Int { return from.Attributes[name].Or(absent) }
	g := geometry{
		mode: from.Mode.Or(modeTriangles), indices: from.Indices.Or(absent),
		position: attribute("POSITION"), normal: attribute("NORMAL"), tangent: attribute("TANGENT"), color: attribute("COLOR_0"),
		uv: [2]gltf.Int{attribute(sets.name(0)), attribute(sets.name(1))}, sets: sets,
	}
	if g.position == absent {
		return p, nil
	}
	mesh, ok := l.geometries[g]
	if !ok {
		var err error
		if mesh, err = l.readGeometry(g); err != nil {
			return p, err
		}
		l.geometries[g] = mesh
	}
	if len(mesh.Indices) > 0 {
		p.Mesh = new(*mesh)
	}
	return p, nil
}

func (s uvSets) name(slot int) string { return fmt.Sprintf("TEXCOORD_%d", s[slot]) }

func (l *gltfLoader) readGeometry(g geometry) (*Mesh, error) {
	if g.mode < modePoints || g.mode > modeTriangleFan {
		return nil, fmt.Errorf("mode %d is outside 0 to 6", g.mode)
	}
	mesh, err := l.attributes.read(l.file, g)
	if err != nil {
		return nil, err
	}
	indices, err := l.readIndices(g, len(mesh.Positions))
	if err != nil {
		return nil, err
	}
	if g.mode != modeTriangles {
		if err := l.budget.Expand(3 * indexBytes * int64(len(indices))); err != nil {
			return nil, err
		}
	}
	mesh.Topology, mesh.Indices = toList(g.mode, indices)

	// Either rebuild makes at most one vertex for each index.
	flatten := mesh.Topology == Triangles && mesh.Normals == nil
	if flatten || len(mesh.Indices) < len(mesh.Positions) {
		if err := l.budget.Expand(int64(len(mesh.Indices)) * (mesh.vertexBytes() + 2*indexBytes)); err != nil {
			return nil, err
		}
		if flatten {
			mesh.flatten()
		} else {
			mesh.dropUnused()
		}
	}
	return mesh, nil
}

func (l *gltfLoader) readIndices(g geometry, vertices int) ([]uint32, error) {
	if g.indices == absent {
		if err := l.budget.Expand(indexBytes * int64(vertices)); err != nil {
			return nil, err
		}
		indices := make([]uint32, vertices)
		for i := range indices {
			indices[i] = uint32(i)
		}
		return indices, nil
	}
	indices, err := l.file.Indices(g.indices)
	if err != nil {
		return nil, fmt.Errorf("indices: %w", err)
	}
	for _, i := range indices {
		if i >= uint32(vertices) {
			return nil, fmt.Errorf("index %d is past the %d vertices of accessor %d", i, vertices, g.position)
		}
	}
	return indices, nil
}

// The primitive modes of glTF.
const (
	modePoints = iota
	modeLines
	modeLineLoop
	modeLineStrip
	modeTriangles
	modeTriangleStrip
	modeTriangleFan
)

// toList unrolls strips, loops and fans, and drops an incomplete last element.
func toList(mode gltf.Int, in []uint32) (Topology, []uint32) {
	n := len(in)
	switch mode {
	case modePoints:
		return Points, in
	case modeLines:
		return Lines, in[:n-n%2]
	case modeTriangles:
		return Triangles, in[:n-n%3]
	case modeLineLoop, modeLineStrip:
		out := make([]uint32, 0, 2*n)
		for i := range n - 1 {
			out = append(out, in[i], in[i+1])
		}
		if mode == modeLineLoop && n > 1 {
			out = append(out, in[n-1], in[0])
		}
		return Lines, out
	}
	out := make([]uint32, 0, 3*n)
	for i := range n - 2 {
		if mode == modeTriangleFan {
			out = append(out, in[i+1], in[i+2], in[0])
		} else {
			out = append(out, in[i], in[i+1+i%2], in[i+2-i%2])
		}
	}
	return Triangles, out
}
