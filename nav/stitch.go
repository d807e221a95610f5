package nav

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/nav/internal/convex"
	"github.com/ingot3d/ingot/nav/internal/ground"
	"github.com/ingot3d/ingot/nav/internal/outline"
)

// stitched is a patch in metres, joined to the four round it. It is what queries read.
type stitched struct {
	polygons []polygon
	edges    []edge
	heights  []float32 // at the start of each edge
	portals  []portal
	joins    []join
	slabs    []slabs
	origin   vec
	perSlab  float32
	bounds   math32.Box3
	size     float32 // square metres
}

// id is a polygon of one mesh.
type id struct{ tile, polygon int32 }

var nowhere = id{-1, -1}

// polygon is convex. It lies to the left of its edges, where left is from X towards Z.
type polygon struct {
	low, high              vec
	first, end             int32 // its edges, in order round it
	firstPortal, endPortal int32
	region                 int32
	size                   float32 // square metres
	area                   Area
}

// edge is wholly a wall, or wholly shared with one polygon.
type edge struct {
	a, b vec
	to   id // nowhere at a wall
}

// join says that a region of a tile touches one of another tile, or of the same.
type join struct{ region, tile, other int32 }

// For each side of a tile, the way to the next.
var neighbors = [4][2]int{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

// around returns the tile beyond each side of a tile, or -1 outside the grid.
func (m *Mesh) around(tile int) (tiles [4]int32) {
	x, z := m.grid.place(tile)
	for side, d := range neighbors {
		tiles[side] = -1
		if m.grid.has(x+d[0], z+d[1]) {
			tiles[side] = int32(m.grid.index(x+d[0], z+d[1]))
		}
	}
	return tiles
}

// stitcher makes the polygons of one tile.
type stitcher struct {
	stitched
	*patch
	mesh   *Mesh
	step   int32
	around [4]int32
	first  int    // the first edge of the polygon in hand
	added  [4]int // how many seams on each side have been added
	gates  []gate
}

// gate is a stretch of a seam that leads to a polygon of the next tile.
type gate struct{ low, high, polygon int32 }

func (m *Mesh) stitch(tile int) stitched {
	s := stitcher{patch: m.tiles[tile].patch, mesh: m, step: m.voxels().Step, around: m.around(tile)}
	s.bounds = math32.EmptyBox3()
	s.polygons, s.edges = make([]polygon, 0, len(s.faces)), make([]edge, 0, len(s.sides)+len(s.sides)/8)
	for _, f := range s.faces {
		s.first = len(s.edges)
		for _, side := range s.sides[f.first:f.end] {
			switch {
			case side.Neighbor >= 0:
				s.addEdge(side.A, side.B, id{int32(tile), side.Neighbor})
			case side.Beyond <= outline.Seam:
				s.addGates(side)
			default:
				s.addEdge(side.A, side.B, nowhere)
			}
		}
		s.closePolygon(int32(tile), f)
	}
	s.origin, s.perSlab = vec{float32(s.x) * m.cell, float32(s.z) * m.cell}, slabCount/(float32(m.cells)*m.cell)
	s.indexPolygons()
	return s.stitched
}

// addEdge adds an edge, or lengthens the last if that leads to the same polygon.
func (s *stitcher) addEdge(a, b outline.Point, to id) {
	place := func(p outline.Point) vec {
		return vec{float32(s.x+int(p.X)) * s.mesh.cell, float32(s.z+int(p.Z)) * s.mesh.cell}
	}
	switch last := len(s.edges) - 1; {
	case a == b:
	case last >= s.first && to != nowhere && s.edges[last].to == to:
		s.edges[last].b = place(b)
	default:
		s.edges = append(s.edges, edge{place(a), place(b), to})
	}
}

// addGates splits a side on the tile's border by what is beyond it.
func (s *stitcher) addGates(e convex.Side) {
	side := outline.Seam - e.Beyond
	from, to := alongSeam(side, e.A), alongSeam(side, e.B)
	s.findGates(side, s.seams[side][s.added[side]])
	s.added[side]++
	slices.SortFunc(s.gates, func(a, b gate) int { return cmp.Compare(a.low*(to-from), b.low*(to-from)) })
	point := func(along int32) outline.Point {
		if side&1 == 0 {
			return outline.Point{X: along, Z: e.A.Z}
		}
		return outline.Point{X: e.A.X, Z: along}
	}
	at := e.A
	for _, g := range s.gates {
		a, b := point(g.low), point(g.high)
		if from > to {
			a, b = b, a
		}
		s.addEdge(at, a, nowhere)
		s.addEdge(a, b, id{s.around[side], g.polygon})
		at = b
	}
	s.addEdge(at, e.B, nowhere)
}

// findGates lists the stretches of a seam where the next tile's ground is a step away.
func (s *stitcher) findGates(side int32, own seam) {
	s.gates = s.gates[:0]
	if s.around[side] < 0 || s.mesh.tiles[s.around[side]].patch == nil {
		return
	}
	other := s.mesh.tiles[s.around[side]].patch
	for _, o := range other.seams[side^2] {
		for i := max(own.low, o.low); i < min(own.high, o.high); i++ {
			if !ground.Near(own.heights[i-own.low], o.heights[i-o.low], s.step) {
				continue
			}
			if n := len(s.gates); n > 0 && s.gates[n-1].polygon == o.polygon && s.gates[n-1].high == i {
				s.gates[n-1].high++
			} else {
				s.gates = append(s.gates, gate{i, i + 1, o.polygon})
			}
		}
	}
}

func (s *stitcher) closePolygon(tile int32, f face) {
	if first, last := &s.edges[s.first], s.edges[len(s.edges)-1]; last.to != nowhere && last.to == first.to {
		first.a, s.edges = last.a, s.edges[:len(s.edges)-1]
	}
	r, origin := s.regions[f.region], s.edges[s.first].a
	p := polygon{low: origin, high: origin, first: int32(s.first), end: int32(len(s.edges)), region: f.region, area: r.area}
	for _, e := range s.edges[s.first:] {
		p.low, p.high = vec{min(p.low.x, e.a.x), min(p.low.z, e.a.z)}, vec{max(p.high.x, e.a.x), max(p.high.z, e.a.z)}
		p.size += float32(turn(origin, e.a, e.b) / 2)
		if e.to == nowhere {
			continue
		}
		j := join{f.region, e.to.tile, s.mesh.tiles[e.to.tile].faces[e.to.polygon].region}
		if (j.tile > tile || j.tile == tile && j.other > j.region) && !slices.Contains(s.joins[max(len(s.joins)-8, 0):], j) {
			s.joins = append(s.joins, j)
		}
	}
	s.polygons = append(s.polygons, p)
	s.size += p.size
	s.bounds = s.bounds.Include(p.low.at(r.low)).Include(p.high.at(r.high))
}
