package nav

// portal is an edge that is not a wall, with what searches need of it. A walker leaving the polygon has a on the right.
type portal struct {
	edge
	heights [2]float32 // at a and b
	mark    int32      // in the tile; both sides of an edge within a tile have the same
	deadEnd bool       // all that lies beyond is in this tile, and has no other way out
	loose   [2]bool    // no wall of this region ends at a, or at b
}

// The ends of a portal.
const (
	rightEnd = 0
	leftEnd  = 1
)

func (e *edge) end(side int) vec {
	if side == rightEnd {
		return e.a
	}
	return e.b
}

func (m *Mesh) portals(at id) []portal {
	t := m.tiles[at.tile].stitched
	p := &t.polygons[at.polygon]
	return t.portals[p.firstPortal:p.endPortal]
}

// portal returns the portal from one polygon to another, or nil. Where storeys interleave
// on the border of a tile there may be several, and any leads from the one to the other.
func (m *Mesh) portal(from, to id) *portal {
	portals := m.portals(from)
	for i := range portals {
		if portals[i].to == to {
			return &portals[i]
		}
	}
	return nil
}

// findPortals finds the heights of a tile's corners, and lists its portals.
func (m *Mesh) findPortals(tile int32) {
	t := m.tiles[tile].stitched
	t.heights = make([]float32, len(t.edges))
	type corner struct {
		vec
		region int32
	}
	walled, walls := make(map[corner]bool, len(t.edges)), 0
	for _, p := range t.polygons {
		for _, e := range t.edges[p.first:p.end] {
			if e.to == nowhere {
				walled[corner{e.a, p.region}], walled[corner{e.b, p.region}] = true, true
				walls++
			}
		}
	}
	t.portals = make([]portal, 0, len(t.edges)-walls)
	for i := range t.polygons {
		at, p := id{tile, int32(i)}, &t.polygons[i]
		for j := p.first; j < p.end; j++ {
			t.heights[j] = m.lift(at, t.edges[j].a).Y
		}
		p.firstPortal = int32(len(t.portals))
		for j, e := range m.edges(at) {
			if e.to == nowhere {
				continue
			}
			mark := int32(len(t.portals))
			if e.to.tile == tile && e.to.polygon < at.polygon {
				if twin := m.portal(e.to, at); twin != nil {
					mark = twin.mark
				}
			}
			t.portals = append(t.portals, portal{e, m.heights(at, j), mark, false, [2]bool{!walled[corner{e.a, p.region}], !walled[corner{e.b, p.region}]}})
		}
		p.endPortal = int32(len(t.portals))
	}
	m.findDeadEnds(tile)
}

// findDeadEnds peels off each polygon that has one way out, and then its neighbour if that is left with one.
func (m *Mesh) findDeadEnds(tile int32) {
	for i := range m.tiles[tile].polygons {
		for at := (id{tile, int32(i)}); ; {
			ways, out := 0, nowhere
			for _, p := range m.portals(at) {
				if !p.deadEnd {
					ways, out = ways+1, p.to
				}
			}
			if ways != 1 || out.tile != tile {
				break
			}
			in := m.portal(out, at)
			if in == nil || in.deadEnd {
				break
			}
			in.deadEnd, at = true, out
		}
	}
}

// heights returns those of the ends of one of a polygon's edges.
func (m *Mesh) heights(at id, edge int) [2]float32 {
	p := m.polygon(at)
	corners := m.tiles[at.tile].heights[p.first:p.end]
	if edge+1 == len(corners) {
		return [2]float32{corners[edge], corners[0]}
	}
	return [2]float32(corners[edge:])
}
