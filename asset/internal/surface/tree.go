package surface

import "math"

// Mesh is triangles on shared points.
type Mesh struct {
	Points  []Vec
	Indices []uint32
}

// Len returns the number of triangles.
func (m *Mesh) Len() int { return len(m.Indices) / 3 }

// Triangle returns the corners of triangle i.
func (m *Mesh) Triangle(i int) Triangle {
	c := m.Indices[3*i : 3*i+3]
	return Triangle{m.Points[c[0]], m.Points[c[1]], m.Points[c[2]]}
}

// Tree is a bounding volume hierarchy over a mesh, which must have a triangle and must not change.
type Tree struct {
	Mesh
	nodes  []node
	order  []uint32 // of the triangles, so that each leaf's are together
	leaves []uint32 // by triangle
}

type node struct {
	box
	first, count uint32 // of order; or with no count, the first of two children
	parent       uint32
}

type box struct{ low, high Vec }

func (b *box) include(p Vec) {
	widen(&b.low.X, &b.high.X, p.X)
	widen(&b.low.Y, &b.high.Y, p.Y)
	widen(&b.low.Z, &b.high.Z, p.Z)
}

func widen(low, high *float64, x float64) {
	if x < *low {
		*low = x
	}
	if x > *high {
		*high = x
	}
}

// square returns the square of the distance to p.
func (b *box) square(p Vec) float64 {
	return Vec{gap(b.low.X, b.high.X, p.X), gap(b.low.Y, b.high.Y, p.Y), gap(b.low.Z, b.high.Z, p.Z)}.Square()
}

func gap(low, high, x float64) float64 {
	switch {
	case x < low:
		return low - x
	case x > high:
		return x - high
	}
	return 0
}

// Bounds returns the middle of the box around the triangles, of which there must be one, and its diagonal.
func (m *Mesh) Bounds() (center Vec, size float64) {
	b := box{m.Points[m.Indices[0]], m.Points[m.Indices[0]]}
	for _, i := range m.Indices {
		b.include(m.Points[i])
	}
	return b.low.Add(b.high).Scale(0.5), b.high.Sub(b.low).Length()
}

// NewTree sorts the triangles of m.
func NewTree(m Mesh) *Tree {
	t := &Tree{Mesh: m, nodes: make([]node, 1, m.Len()*3/4+1), order: make([]uint32, m.Len()), leaves: make([]uint32, m.Len())}
	centers := make([]Vec, m.Len())
	for i := range centers {
		triangle := m.Triangle(i)
		t.order[i], centers[i] = uint32(i), triangle.Center()
	}
	t.build(0, 0, centers, 0)
	return t
}

// build fills in a node for the triangles from order[first] on that have these centres.
func (t *Tree) build(at, first int, centers []Vec, depth int) {
	const leaf, deepest = 4, 40
	order := t.order[first:][:len(centers)]
	b := box{centers[0], centers[0]}
	if len(centers) <= leaf {
		for _, i := range order {
			t.leaves[i] = uint32(at)
			for _, p := range t.Triangle(int(i)) {
				b.include(p)
			}
		}
		t.nodes[at] = node{box: b, first: uint32(first), count: uint32(len(order))}
		return
	}
	for _, p := range centers {
		b.include(p)
	}
	size, axis := b.high.Sub(b.low), Vec{X: 1}
	if size.Y > size.X && size.Y >= size.Z {
		axis = Vec{Y: 1}
	} else if size.Z > size.X {
		axis = Vec{Z: 1}
	}
	middle, below := b.low.Add(b.high).Dot(axis)/2, 0
	for i, p := range centers {
		if p.Dot(axis) < middle {
			centers[i], centers[below], order[i], order[below] = centers[below], p, order[below], order[i]
			below++
		}
	}
	if below == 0 || below == len(centers) || depth > deepest {
		below = len(centers) / 2
	}
	child := len(t.nodes)
	t.nodes = append(t.nodes, node{}, node{})
	t.build(child, first, centers[:below], depth+1)
	t.build(child+1, first+below, centers[below:], depth+1)
	t.nodes[child].parent, t.nodes[child+1].parent = uint32(at), uint32(at)
	b = t.nodes[child].box
	b.include(t.nodes[child+1].low)
	b.include(t.nodes[child+1].high)
	t.nodes[at] = node{box: b, first: uint32(child)}
}

// search is the state of one query. Distances are squared.
type search struct {
	point    Vec
	accept   func(triangle int) bool // nil takes all
	enough   float64                 // any triangle this near will do
	square   float64
	triangle int
}

// Nearest returns the triangle nearest to p of those that accept takes, or -1 if it takes none.
func (t *Tree) Nearest(p Vec, accept func(triangle int) bool) int {
	s := search{point: p, accept: accept, square: math.Inf(1), triangle: -1}
	t.visit(&t.nodes[0], &s)
	return s.triangle
}

// climb searches outwards from the triangle that s has, which is quick if one that is near enough lies beside it.
func (t *Tree) climb(s *search) {
	at := t.leaves[s.triangle]
	t.visit(&t.nodes[at], s)
	for ; at != 0 && s.square > s.enough; at = t.nodes[at].parent {
		if sibling := &t.nodes[((at-1)^1)+1]; sibling.square(s.point) < s.square {
			t.visit(sibling, s)
		}
	}
}

func (t *Tree) visit(n *node, s *search) {
	if n.count > 0 {
		for _, i := range t.order[n.first:][:n.count] {
			triangle := t.Triangle(int(i))
			if square := triangle.Nearest(s.point).Square; square < s.square && (s.accept == nil || s.accept(int(i))) {
				if s.square, s.triangle = square, int(i); square <= s.enough {
					return
				}
			}
		}
		return
	}
	near, far := &t.nodes[n.first], &t.nodes[n.first+1]
	toNear, toFar := near.square(s.point), far.square(s.point)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if toNear < s.square {
		t.visit(near, s)
	}
	if toFar < s.square && s.square > s.enough {
		t.visit(far, s)
	}
}
