package nav

import (
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/math32"
)

// Check returns the first way in which the mesh is not sound: polygons must be convex and closed,
// every portal must have its twin, and every region must have been divided.
func (m *Mesh) Check() error {
	for i, t := range m.tiles {
		for r := 0; t.patch != nil && r < len(t.regions); r++ {
			if t.regions[r].first == t.regions[r].end {
				return fmt.Errorf("tile %d: region %d has no polygon", i, r)
			}
		}
		for s := 0; t.patch != nil && s < len(t.sides); s++ {
			if side := t.sides[s]; side.Neighbor < 0 && side.Beyond >= 0 {
				return fmt.Errorf("tile %d: no polygon is beyond %v", i, side)
			}
		}
	}
	for at := range m.ids {
		edges := m.edges(at)
		for i, e := range edges {
			next := edges[(i+1)%len(edges)]
			slack := math32.Sqrt(m.toleranceSq(e.a)) * (e.a.distance(e.b) + e.b.distance(next.b))
			if len(edges) < 3 || e.a == e.b || e.b != next.a || turn(e.a, e.b, next.b) < -slack {
				return fmt.Errorf("polygon %v is not convex: %v", at, edges)
			}
			if e.to == nowhere {
				continue
			}
			if !slices.Contains(m.edges(e.to), edge{e.b, e.a, at}) {
				return fmt.Errorf("polygon %v: edge %v has no twin", at, e)
			}
		}
	}
	return nil
}

// SharedTiles returns how many tiles with ground m shares with other, and how many it has.
func (m *Mesh) SharedTiles(other *Mesh) (shared, all int) {
	for i, t := range m.tiles {
		if t.patch != nil {
			all++
			if x, z := m.grid.place(i); other.grid.has(x, z) && other.tiles[other.grid.index(x, z)].patch == t.patch {
				shared++
			}
		}
	}
	return shared, all
}
