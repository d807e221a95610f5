package simplify

import (
	"math"

	"github.com/ingot3d/ingot/asset/internal/surface"
)

const (
	weldDistance = 1e-6 // closes the gaps that rounding leaves, such as that from sin 2π to 0
	weldCell     = 16 * weldDistance

	// longestSearch bounds each walk along a list that a strange mesh could make as long as itself.
	longestSearch = 64
)

// weld makes a point of each set of used vertices that are in one place and move together.
// Points are numbered in the order of their first use, which keeps neighbours close in memory.
func (s *simplifier) weld(places []surface.Vec) {
	s.pointOf = filled(len(places), none)
	cells := make(map[uint64]uint32, len(places)/2) // the latest point in each
	var earlier []uint32                            // for each point, the one before it in its cell
	find := func(vertex uint32) uint32 {
		p, reach := places[vertex], surface.Vec{X: weldDistance, Y: weldDistance, Z: weldDistance}
		low, high := cellOf(p.Sub(reach)), cellOf(p.Add(reach))
		for x := low[0]; x <= high[0]; x++ {
			for y := low[1]; y <= high[1]; y++ {
				for z := low[2]; z <= high[2]; z++ {
					point, ok := cells[cellKey([3]uint64{x, y, z})]
					for n := 0; ok && point != none && n < longestSearch; point, n = earlier[point], n+1 {
						if s.places[point].Sub(p).Square() <= weldDistance*weldDistance && s.moveTogether(s.vertexOf[point], vertex) {
							return point
						}
					}
				}
			}
		}
		return none
	}
	for _, vertex := range s.mesh.Indices {
		if s.pointOf[vertex] != none {
			continue
		}
		point := find(vertex)
		if point == none {
			point = uint32(len(s.places))
			key := cellKey(cellOf(places[vertex]))
			before, ok := cells[key]
			if !ok {
				before = none
			}
			cells[key], earlier = point, append(earlier, before)
			s.places, s.vertexOf = append(s.places, places[vertex]), append(s.vertexOf, vertex)
		}
		s.pointOf[vertex] = point
	}
}

func cellOf(p surface.Vec) [3]uint64 {
	along := func(x float64) uint64 { return uint64(math.Round((x + 1) / weldCell)) }
	return [3]uint64{along(p.X), along(p.Y), along(p.Z)}
}

func cellKey(c [3]uint64) uint64 { return c[0]<<42 | c[1]<<21 | c[2] }

// moveTogether is false of closed lips, say, which are in one place only at rest.
func (s *simplifier) moveTogether(a, b uint32) bool {
	for _, offsets := range s.mesh.Motions {
		if surface.Widen(offsets[a].Sub(offsets[b])).Length() > 100*weldDistance*s.size {
			return false
		}
	}
	return true
}
