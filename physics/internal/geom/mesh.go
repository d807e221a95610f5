package geom

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// flatCosine is the cosine of the bend, about 3°, below which an edge is not Sharp.
const flatCosine = 0.9985

// absent marks a triangle that has no area, or lies in a hole.
const absent = 1 << 3

// Triangle is one-sided, with its corners anticlockwise from outside.
type Triangle struct {
	Corners [3]vec
	// Sharp has bit i set if the edge from corner i is an outer edge or a ridge.
	// The other edges lie within a surface, and nothing may catch on them.
	Sharp uint8
}

// Normal returns the unit normal.
func (t *Triangle) Normal() math32.Vector3 { return t.area().Normalize() }

func (t *Triangle) area() vec {
	return t.Corners[1].Sub(t.Corners[0]).Cross(t.Corners[2].Sub(t.Corners[0]))
}

// degenerate reports whether rounding would decide the normal.
func (t *Triangle) degenerate() bool {
	size := math32.BoundPoints(t.Corners[:]).Size().LengthSq()
	return !(t.area().Length() > math32.Max(1e-6*size, 1e-12))
}

// Triangles is the surface of a mesh or a height field.
type Triangles struct {
	vertices []vec
	// Each of a mesh's has the low bits of its three indices, and then its flags. A
	// mesh with more vertices than those can count has the other bits too.
	packed []uint64
	high   []uint32
	order  []int32 // the triangles in the runs of the tree; nil if each has a leaf of its own

	// Kinds is nil, or has one for each triangle. Those of two kinds share no contact.
	Kinds []uint8

	field *Field
	flags []uint8 // of the field's: Sharp and absent
}

const (
	lowBits, highBits = 20, 10
	flagShift         = 3 * lowBits
	// MaxMeshVertices is the most that a mesh can index.
	MaxMeshVertices = 1 << (lowBits + highBits)
	// manyTriangles is a mesh whose tree is worth making small, at some cost in speed.
	manyTriangles = 1 << 17
)

// Count includes the triangles that At finds absent.
func (m *Triangles) Count() int32 { return int32(len(m.packed) + len(m.flags)) }

// KindOf returns 0 for a triangle that has no kind, or does not exist.
func (m *Triangles) KindOf(i int32) uint8 {
	if uint(i) < uint(len(m.Kinds)) {
		return m.Kinds[i]
	}
	return 0
}

func (m *Triangles) corners(i int32) (a, b, c uint32) {
	const low, high = 1<<lowBits - 1, 1<<highBits - 1
	p := m.packed[i]
	a, b, c = uint32(p&low), uint32(p>>lowBits&low), uint32(p>>(2*lowBits)&low)
	if m.high != nil {
		h := m.high[i]
		a, b, c = a|h&high<<lowBits, b|h>>highBits&high<<lowBits, c|h>>(2*highBits)<<lowBits
	}
	return a, b, c
}

// Indices returns those that a mesh was made with.
func (m *Triangles) Indices() []uint32 {
	indices := make([]uint32, 0, 3*len(m.packed))
	for i := range int32(len(m.packed)) {
		a, b, c := m.corners(i)
		indices = append(indices, a, b, c)
	}
	return indices
}

// At sets t to a triangle, and reports whether it is part of the surface.
func (m *Triangles) At(t *Triangle, i int32) bool {
	if m.field != nil {
		m.field.corners(&t.Corners, int(i))
		t.Sharp = m.flags[i]
	} else {
		a, b, c := m.corners(i)
		t.Corners[0], t.Corners[1], t.Corners[2], t.Sharp = m.vertices[a], m.vertices[b], m.vertices[c], uint8(m.packed[i]>>flagShift)
	}
	return t.Sharp&absent == 0
}

// Load puts triangles in the lanes of as many blocks as they take. An absent one leaves its lane unused.
func (m *Triangles) Load(blocks []wide.TriangleBlock, ids []int32) {
	blocks[len(blocks)-1].Live = wide.Ints{}
	var t Triangle
	for i, id := range ids {
		block, lane := &blocks[i/wide.Width], i&(wide.Width-1)
		if m.field != nil {
			m.At(&t, id)
			block.Corners[0].Put(lane, t.Corners[0])
			block.Corners[1].Put(lane, t.Corners[1])
			block.Corners[2].Put(lane, t.Corners[2])
		} else {
			a, b, c := m.corners(id)
			t.Sharp = uint8(m.packed[id] >> flagShift)
			block.Corners[0].Put(lane, m.vertices[a])
			block.Corners[1].Put(lane, m.vertices[b])
			block.Corners[2].Put(lane, m.vertices[c])
		}
		block.Live[lane], block.Sharp[lane] = int32(^t.Sharp&absent), int32(t.Sharp)
	}
}

func (m *Triangles) box(i int32) math32.Box3 { return m.bound(m.corners(i)) }

func (m *Triangles) bound(a, b, c uint32) math32.Box3 {
	p, q, r := m.vertices[a], m.vertices[b], m.vertices[c]
	return math32.Box3{ // the built-in min and max do not branch
		Min: vec{X: min(p.X, q.X, r.X), Y: min(p.Y, q.Y, r.Y), Z: min(p.Z, q.Z, r.Z)},
		Max: vec{X: max(p.X, q.X, r.X), Y: max(p.Y, q.Y, r.Y), Z: max(p.Z, q.Z, r.Z)},
	}
}

func (m *Triangles) pack(indices []uint32) {
	const low = 1<<lowBits - 1
	if m.packed = make([]uint64, len(indices)/3); len(m.vertices) > 1<<lowBits {
		m.high = make([]uint32, len(m.packed))
	}
	for i := range m.packed {
		a, b, c := indices[3*i], indices[3*i+1], indices[3*i+2]
		if m.packed[i] = uint64(a&low) | uint64(b&low)<<lowBits | uint64(c&low)<<(2*lowBits); m.high != nil {
			m.high[i] = a>>lowBits | b>>lowBits<<highBits | c>>lowBits<<(2*highBits)
		}
	}
}

// NewMesh returns a surface of triangles, three indices each. It keeps vertices.
// It reports false if no triangle has an area.
func NewMesh(vertices []vec, indices []uint32) (Shape, bool) {
	m := &Triangles{vertices: vertices}
	m.pack(indices)
	items, normals := make([]bvh.Item, 0, m.Count()), make([]vec, m.Count())
	var t Triangle
	for i := range m.Count() {
		if m.At(&t, i); t.degenerate() {
			m.packed[i] |= absent << flagShift
		} else {
			items, normals[i] = append(items, bvh.Item{Box: m.box(i), ID: i}), t.Normal()
		}
	}
	m.findRidges(indices, normals)
	if len(items) <= manyTriangles {
		return surface(m, items, bvh.BuildTight(items)), len(items) > 0
	}
	tree := bvh.BuildRuns(items)
	m.order = make([]int32, len(items))
	for i := range items {
		m.order[i] = items[i].ID
	}
	return surface(m, items, tree), true
}

// openRuns replaces the leaves at the end of ids with those of their triangles that overlap a box.
func (m *Triangles) openRuns(ids []int32, from int, box math32.Box3) []int32 {
	leaves := ids[from:]
	for _, leaf := range leaves {
		first, end := bvh.Run(leaf)
		for _, i := range m.order[first:end] {
			if end-first == 1 || m.box(i).Overlaps(box) {
				ids = append(ids, i)
			}
		}
	}
	return slices.Delete(ids, from, from+len(leaves))
}

func surface(m *Triangles, items []bvh.Item, tree bvh.Tree) Shape {
	bounds := math32.EmptyBox3()
	for i := range items {
		bounds = bounds.Union(items[i].Box)
	}
	return Shape{
		Kind: Mesh, Middle: bounds.Center(), Half: bounds.Size().Scale(0.5), Triangles: m, tree: &tree,
		Reach: bounds.Min.Abs().Max(bounds.Max.Abs()).Length(), Thickness: math32.MaxFloat32,
	}
}
