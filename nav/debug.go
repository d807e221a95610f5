package nav

import (
	"iter"

	"github.com/ingot3d/ingot/math32"
)

// Polygon is one convex piece of a mesh. The ground need not be flat between its corners.
type Polygon struct {
	Ref     Ref
	Area    Area
	Corners []math32.Vector3 // anticlockwise seen from above; reused for the next polygon
}

// Edge is a line of a mesh, for drawing.
type Edge struct {
	A, B math32.Vector3
	Wall bool // or else it is between two polygons
}

func (m *Mesh) ids(yield func(id) bool) {
	for tile, t := range m.tiles {
		for i := 0; t.patch != nil && i < len(t.polygons); i++ {
			if !yield(id{int32(tile), int32(i)}) {
				return
			}
		}
	}
}

// Polygons yields every polygon.
func (m *Mesh) Polygons() iter.Seq[Polygon] {
	return func(yield func(Polygon) bool) {
		var corners []math32.Vector3
		for at := range m.ids {
			corners = corners[:0]
			edges := m.edges(at)
			for i := range edges {
				corners = append(corners, m.lift(at, edges[len(edges)-1-i].a))
			}
			if !yield(Polygon{m.ref(at), m.polygon(at).area, corners}) {
				return
			}
		}
	}
}

// Edges yields every edge once, in as many pieces as it takes to follow the ground.
func (m *Mesh) Edges() iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		for at := range m.ids {
			for _, e := range m.edges(at) {
				wall := e.to == nowhere
				if (wall || m.number(at) < m.number(e.to)) && !m.drape(at, Edge{m.lift(at, e.a), m.lift(at, e.b), wall}, yield) {
					return
				}
			}
		}
	}
}

// drape yields an edge in pieces, split where the ground is farthest from it.
func (m *Mesh) drape(at id, e Edge, yield func(Edge) bool) bool {
	var split math32.Vector3
	tolerance := m.cell / 2
	worst := tolerance
	if r := m.tiles[at.tile].regions[m.polygon(at).region]; r.high-r.low > tolerance {
		samples := int(flat(e.A).distance(flat(e.B)) / (2 * m.cell))
		for i := 1; i < samples; i++ {
			p := e.A.Lerp(e.B, float32(i)/float32(samples))
			if ground := m.lift(at, flat(p)); math32.Abs(ground.Y-p.Y) > worst {
				split, worst = ground, math32.Abs(ground.Y-p.Y)
			}
		}
	}
	if worst == tolerance {
		return yield(e)
	}
	return m.drape(at, Edge{e.A, split, e.Wall}, yield) && m.drape(at, Edge{split, e.B, e.Wall}, yield)
}

// Crossings yields every link that is attached, from its From to its To.
func (m *Mesh) Crossings() iter.Seq[Crossing] {
	return func(yield func(Crossing) bool) {
		for i := 0; i < len(m.crossings); i += 2 {
			if c := &m.crossings[i]; c.ref != 0 && !yield(c.Crossing) {
				return
			}
		}
	}
}
