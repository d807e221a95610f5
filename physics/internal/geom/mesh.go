package geom

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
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

// smooth reports whether the surface goes on into next, flat or bending
// inward. far is a point of next that is not on the edge that they share.
func (t *Triangle) smooth(edge int, next *Triangle, far vec) bool {
	normal := t.Normal()
	bend := normal.Dot(next.Normal())
	return bend > flatCosine || bend > -flatCosine && normal.Dot(far.Sub(t.Corners[edge])) > 0
}

// Triangles is the surface of a mesh or a height field.
type Triangles struct {
	vertices []vec
	indices  []uint32
	field    *Field
	flags    []uint8 // Sharp and absent
}

// Count includes the triangles that At finds absent.
func (m *Triangles) Count() int32 { return int32(len(m.flags)) }

// At sets t to a triangle, and reports whether it is part of the surface.
func (m *Triangles) At(t *Triangle, i int32) bool {
	if m.field != nil {
		m.field.corners(&t.Corners, int(i))
	} else {
		corners := m.indices[3*i:][:3]
		t.Corners[0], t.Corners[1], t.Corners[2] = m.vertices[corners[0]], m.vertices[corners[1]], m.vertices[corners[2]]
	}
	t.Sharp = m.flags[i]
	return t.Sharp&absent == 0
}

// NewMesh returns a surface of triangles, three indices each. It keeps both slices.
// It reports false if no triangle has an area.
func NewMesh(vertices []vec, indices []uint32) (Shape, bool) {
	m := &Triangles{vertices: vertices, indices: indices, flags: make([]uint8, len(indices)/3)}
	items := make([]bvh.Item, 0, m.Count())
	var t Triangle
	for i := range m.Count() {
		if m.At(&t, i); t.degenerate() {
			m.flags[i] = absent
		} else {
			items = append(items, bvh.Item{Box: math32.BoundPoints(t.Corners[:]), ID: i})
		}
	}
	m.findRidges()
	return surface(m, items), len(items) > 0
}

func surface(m *Triangles, items []bvh.Item) Shape {
	bounds := math32.EmptyBox3()
	for i := range items {
		bounds = bounds.Union(items[i].Box)
	}
	tree := bvh.Build(items)
	return Shape{
		Kind: Mesh, Middle: bounds.Center(), Half: bounds.Size().Scale(0.5), Triangles: m, tree: &tree,
		Reach: bounds.Min.Abs().Max(bounds.Max.Abs()).Length(), Thickness: math32.MaxFloat32,
	}
}

// findRidges joins triangles by the positions of their corners, since models
// repeat a vertex wherever its normal or texture changes.
func (m *Triangles) findRidges() {
	welded, seen := make([]uint32, len(m.vertices)), make(map[vec]uint32, len(m.vertices))
	for i, v := range m.vertices {
		if _, ok := seen[v]; !ok {
			seen[v] = uint32(i)
		}
		welded[i] = seen[v]
	}
	ends := func(corner int) (from, to uint32) {
		return welded[m.indices[corner]], welded[m.indices[corner-corner%3+(corner+1)%3]]
	}
	edges := make(map[[2]uint32]int32, len(m.indices))
	for corner := range m.indices {
		if from, to := ends(corner); m.flags[corner/3] != absent {
			edges[[2]uint32{from, to}] = int32(corner)
		}
	}
	var t, next Triangle
	for corner := range m.indices {
		if !m.At(&t, int32(corner/3)) {
			continue
		}
		from, to := ends(corner)
		twin, shared := edges[[2]uint32{to, from}]
		if !shared || !m.At(&next, twin/3) || !t.smooth(corner%3, &next, next.Corners[(twin+2)%3]) {
			m.flags[corner/3] |= 1 << (corner % 3)
		}
	}
}
