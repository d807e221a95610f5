package simplify

import (
	"context"
	"math"
	"slices"

	"github.com/ingot3d/ingot/asset/internal/surface"
)

// none ends a list, and marks the corners of a triangle that is gone.
const none uint32 = math.MaxUint32

// Lengths are in units of the mesh's size, which is the diagonal of its box.
const (
	leastError = 1e-5 // covers welding and rounding
	mostError  = 0.5
	pinnedCost = 0.01
)

type simplifier struct {
	mesh *Mesh
	size float64

	pointOf  []uint32 // by vertex; none if it is unused
	vertexOf []uint32 // by point: the first of its vertices
	places   []surface.Vec
	points   []point
	borders  []quadric // by point; nil if there is no border
	waiting  []waiting // the points that remain

	original   *surface.Tree
	corners    []uint32 // the point of each; a triangle's three are together
	nextCorner []uint32 // at the same point
	faces      []face
	attributes []attribute
	remaining  int // triangles

	pass      uint32
	threshold float64
	cost      float64 // the greatest of the collapses so far

	collapse collapse
	vertices vertexTable
}

type point struct {
	quadric     quadric
	least       float32 // that moving it costs
	drift       float32 // the error in the attributes around it
	firstCorner uint32  // its list may still hold those of triangles that are gone
	pass        uint32  // the latest in which its triangles changed
	slot        uint32  // its index in waiting

	// These are for a point that has collapsed, and is now a sample of the original surface.
	into       uint32
	nextSample uint32
}

// waiting is a point with the least that it can cost to collapse, which is 0 until it is tried.
type waiting struct {
	point uint32 // none once it has gone
	cost  float32
}

type face struct {
	firstSample uint32 // of the collapsed points that it stands for
	faceted     bool   // it is flat shaded, so its normal follows its corners
	moved       bool
}

func filled(n int, value uint32) []uint32 { return slices.Repeat([]uint32{value}, n) }

// newSimplifier returns nil for a mesh in which no triangle has three different corners.
func newSimplifier(m *Mesh) *simplifier {
	if len(m.Indices) == 0 {
		return nil
	}
	whole := surface.Mesh{Points: make([]surface.Vec, len(m.Positions)), Indices: m.Indices}
	for i, p := range m.Positions {
		whole.Points[i] = surface.Widen(p)
	}
	center, size := whole.Bounds()
	if size < 1e-30 || size > 1e37 { // its errors would not fit in 32 bits
		return nil
	}
	for i, p := range whole.Points {
		whole.Points[i] = p.Sub(center).Scale(1 / size)
	}
	s := &simplifier{mesh: m, size: size, threshold: leastError, cost: leastError}
	s.weld(whole.Points)
	vertices := s.link()
	if s.remaining == 0 {
		return nil
	}
	s.original = surface.NewTree(surface.Mesh{Points: s.places, Indices: slices.Clone(s.corners)})
	s.addAttributes(vertices)
	s.addQuadrics()
	s.vertices = newVertexTable(s)
	for vertex, pinned := range m.Pinned {
		if p := s.pointOf[vertex]; pinned && p != none {
			s.points[p].least = max(s.points[p].least, pinnedCost)
		}
	}
	return s
}

// link lists the corners at each point, and returns the vertex of each corner.
func (s *simplifier) link() (vertices []uint32) {
	s.points, s.waiting = make([]point, len(s.places)), make([]waiting, len(s.places))
	for p := range uint32(len(s.points)) {
		s.points[p], s.waiting[p] = point{firstCorner: none, slot: p, into: p}, waiting{point: p}
	}
	n := len(s.mesh.Indices)
	vertices, s.corners, s.nextCorner = make([]uint32, 0, n), make([]uint32, 0, n), make([]uint32, 0, n)
	for t := range slices.Chunk(s.mesh.Indices, 3) {
		a, b, c := s.pointOf[t[0]], s.pointOf[t[1]], s.pointOf[t[2]]
		if a == b || b == c || c == a {
			continue
		}
		for _, p := range [...]uint32{a, b, c} {
			s.nextCorner = append(s.nextCorner, s.points[p].firstCorner)
			s.points[p].firstCorner = uint32(len(s.corners))
			s.corners = append(s.corners, p)
		}
		vertices = append(vertices, t...)
	}
	s.remaining = len(s.corners) / 3
	s.faces = slices.Repeat([]face{{firstSample: none}}, s.remaining)
	s.collapse.slots = make([]uint32, len(s.points))
	return vertices
}

func (s *simplifier) addQuadrics() {
	for t := range s.faces {
		triangle := s.original.Triangle(t)
		normal := triangle.Normal()
		q := planeQuadric(normal.Unit(), triangle[0], normal.Length())
		for _, p := range s.corners[3*t:][:3] {
			s.points[p].quadric.add(&q)
		}
	}
	c := &s.collapse
	for p := range uint32(len(s.points)) {
		if s.gather(p); !c.onBorder {
			continue
		}
		if s.borders == nil {
			s.borders = make([]quadric, len(s.points))
		}
		if s.mesh.LockBorders {
			s.points[p].least = float32(math.Inf(1))
		}
		for i := range c.fan {
			b := &c.fan[i]
			triangle := s.original.Triangle(int(b.corner / 3))
			for _, end := range b.rim {
				if c.ring[c.slots[end]].balance != 0 {
					edge := s.places[end].Sub(s.places[p])
					q := planeQuadric(edge.Cross(triangle.Normal()).Unit(), s.places[p], edge.Length())
					s.borders[p].add(&q)
				}
			}
		}
	}
}

// reduce collapses edges until no more than that many triangles remain, or every collapse would cost more than limit.
func (s *simplifier) reduce(ctx context.Context, triangles int, limit float64) error {
	for s.remaining > triangles {
		s.pass++
		for i := 0; i < len(s.waiting) && s.remaining > triangles; i++ {
			if i%1024 == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			// Leaving the neighbours of a collapse until the next pass thins the mesh evenly.
			if w := s.waiting[i]; float64(w.cost) <= s.threshold && s.points[w.point].pass != s.pass {
				s.tryPoint(w.point)
			}
		}
		ready, cheapest := s.compact()
		switch {
		case cheapest > limit:
			return nil
		case s.remaining > triangles && ready <= len(s.waiting)/4:
			s.threshold = min(max(s.threshold*1.15, cheapest), limit)
		}
	}
	return nil
}

// compact drops the points that have gone, and counts those that are under the threshold.
func (s *simplifier) compact() (ready int, cheapest float64) {
	kept, least := s.waiting[:0], float32(math.Inf(1))
	for i, w := range s.waiting {
		if w.point == none {
			continue
		}
		if len(kept) != i {
			s.points[w.point].slot = uint32(len(kept))
		}
		if kept = append(kept, w); w.cost < least {
			least = w.cost
		}
		if float64(w.cost) <= s.threshold {
			ready++
		}
	}
	s.waiting = kept
	return ready, float64(least)
}

// measure returns the error of the triangles that remain.
func (s *simplifier) measure(ctx context.Context) (float64, error) {
	now := surface.Mesh{Points: s.places, Indices: make([]uint32, 0, 3*s.remaining)}
	for _, p := range s.corners {
		if p != none {
			now.Indices = append(now.Indices, p)
		}
	}
	return surface.Distance(ctx, s.original, surface.NewTree(now), s.cost, s.mesh.Workers)
}
