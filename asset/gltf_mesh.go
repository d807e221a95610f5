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
	tangentUVSet                     int    // to generate tangents from; -1 for none
	deformers                        string // the accessors of joints, weights and morph targets
}

type loadedGeometry struct {
	mesh   *Mesh
	joints int // the length of skin that it needs
}

// loadedMesh is what a node takes from a glTF mesh.
type loadedMesh struct {
	primitives []Primitive
	weights    []float32
	joints     int // the length of skin that it needs
}

func (l *gltfLoader) readMeshes() error {
	primitives, end := 0, 0.95
	for i := range l.file.Meshes {
		primitives += len(l.file.Meshes[i].Primitives)
	}
	if len(l.imageJobs) > 0 {
		end = 0.3
	}
	l.progress.begin(end, primitives)
	l.meshes = make([]loadedMesh, len(l.file.Meshes))
	for i := range l.file.Meshes {
		from := &l.file.Meshes[i]
		if err := l.readMesh(from, &l.meshes[i]); err != nil {
			return fmt.Errorf("%s: %w", place("mesh", i, from.Name), err)
		}
		if slices.ContainsFunc(from.Primitives, morphsSurface) {
			l.model.warn("%s: morph targets' changes of colour and texture coordinates are ignored", place("mesh", i, from.Name))
		}
		if slices.ContainsFunc(from.Primitives, func(p gltf.Primitive) bool { return p.Attributes["JOINTS_1"] != nil }) {
			l.model.warn("%s: only the four heaviest joints of each vertex are kept", place("mesh", i, from.Name))
		}
	}
	return nil
}

func (l *gltfLoader) readMesh(from *gltf.Mesh, to *loadedMesh) (err error) {
	if to.weights, err = restWeights(from); err != nil {
		return err
	}
	for i := range from.Primitives {
		p, joints, err := l.readPrimitive(&from.Primitives[i])
		if err != nil {
			return fmt.Errorf("primitive %d: %w", i, err)
		}
		if p.Mesh != nil {
			p.Mesh.Name, p.Mesh.Targets = from.Name, slices.Clone(p.Mesh.Targets)
			for t := range min(len(p.Mesh.Targets), len(from.Extras.TargetNames)) {
				p.Mesh.Targets[t].Name = from.Extras.TargetNames[t]
			}
			if p.Material == nil && l.model.DefaultMaterial == nil {
				l.model.DefaultMaterial, _ = readFactors(&gltf.Material{}) // with no properties, none is wrong
			}
			l.model.Meshes = append(l.model.Meshes, p.Mesh)
			to.primitives, to.joints = append(to.primitives, p), max(to.joints, joints)
		}
		if err := l.progress.advance(1); err != nil {
			return err
		}
	}
	to.primitives = slices.Clip(to.primitives)
	return nil
}

// readPrimitive returns no mesh for a primitive that draws nothing.
func (l *gltfLoader) readPrimitive(from *gltf.Primitive) (p Primitive, joints int, err error) {
	if p.Material, err = optional(l.model.Materials, from.Material, "material"); err != nil {
		return p, 0, err
	}
	sets, tangentUVSet := uvSets{0, 1}, -1
	if p.Material != nil {
		sets = l.uvSets[*from.Material]
		if normals := p.Material.NormalTexture; normals.Image != nil {
			tangentUVSet = normals.UVSet
		} else if coat := p.Material.ClearcoatNormalTexture; coat.Image != nil {
			tangentUVSet = coat.UVSet
		}
	}
	attribute := func(name string) gltf.Int { return from.Attributes[name].Or(absent) }
	g := geometry{
		mode: from.Mode.Or(modeTriangles), indices: from.Indices.Or(absent),
		position: attribute("POSITION"), normal: attribute("NORMAL"), tangent: attribute("TANGENT"), color: attribute("COLOR_0"),
		uv: [2]gltf.Int{attribute(sets.name(0)), attribute(sets.name(1))}, sets: sets, tangentUVSet: tangentUVSet,
	}
	if g.position == absent {
		return p, 0, nil
	}
	skinning, targets := influenceSets(from), targetsOf(from)
	g.deformers = fmt.Sprint(skinning, targets)
	loaded, ok := l.geometries[g]
	if !ok {
		if loaded.mesh, err = l.readGeometry(g, skinning, targets); err != nil {
			return p, 0, err
		}
		loaded.joints = loaded.mesh.jointsNeeded()
		l.geometries[g] = loaded
	}
	if len(loaded.mesh.Indices) > 0 {
		p.Mesh = new(*loaded.mesh)
	}
	return p, loaded.joints, nil
}

func (s uvSets) name(slot int) string { return fmt.Sprintf("TEXCOORD_%d", s[slot]) }

func (l *gltfLoader) readGeometry(g geometry, skinning []influenceSet, targets []targetAccessors) (*Mesh, error) {
	if g.mode < modePoints || g.mode > modeTriangleFan {
		return nil, fmt.Errorf("mode %d is outside 0 to 6", g.mode)
	}
	mesh, err := l.attributes.read(l.file, g)
	if err != nil {
		return nil, err
	}
	in, err := l.readInfluences(skinning, len(mesh.Positions))
	if err != nil {
		return nil, err
	}
	mesh.Joints, mesh.Weights = in.joints, in.weights
	if err := l.readTargets(targets, mesh); err != nil {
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
	return mesh, mesh.complete(g.tangentUVSet, l.budget)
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
