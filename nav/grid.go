package nav

import (
	"fmt"
	"iter"
	"math"

	"github.com/ingot3d/ingot/math32"
)

// rect is the tiles from x0 and z0 up to, but not including, x1 and z1. Tile 0, 0 starts at the origin.
type rect struct{ x0, z0, x1, z1 int }

func (r rect) count() int { return max(r.x1-r.x0, 0) * max(r.z1-r.z0, 0) }

func (r rect) has(x, z int) bool { return x >= r.x0 && x < r.x1 && z >= r.z0 && z < r.z1 }

func (r rect) index(x, z int) int { return (z-r.z0)*(r.x1-r.x0) + x - r.x0 }

func (r rect) place(index int) (x, z int) { return r.x0 + index%(r.x1-r.x0), r.z0 + index/(r.x1-r.x0) }

func (r rect) intersect(o rect) rect {
	return rect{max(r.x0, o.x0), max(r.z0, o.z0), min(r.x1, o.x1), min(r.z1, o.z1)}
}

// within yields the index in r of each tile that is also in o.
func (r rect) within(o rect) iter.Seq[int] {
	return func(yield func(int) bool) {
		o := o.intersect(r)
		for z := o.z0; z < o.z1 && o.x0 < o.x1; z++ {
			for x := o.x0; x < o.x1; x++ {
				if !yield(r.index(x, z)) {
					return
				}
			}
		}
	}
}

// tilesUnder returns the tiles within margin of a box, which holds no NaN.
func (s *settings) tilesUnder(b math32.Box3, margin float32) rect {
	perTile := 1 / (float64(s.cell) * float64(s.cells))
	tile := func(v float32) int {
		t := float64(v) * perTile
		if t < -maxCoordinate || t > maxCoordinate {
			t = math.Copysign(maxCoordinate, t)
		}
		return int(math.Floor(t))
	}
	return rect{tile(b.Min.X - margin), tile(b.Min.Z - margin), tile(b.Max.X+margin) + 1, tile(b.Max.Z+margin) + 1}
}

func (s *settings) checkGrid(r rect) error {
	if r.count() > maxTiles || r.count()*s.cells*s.cells > maxCells {
		side := float32(s.cells) * s.cell
		return fmt.Errorf("a level of %.6g by %.6g is too large for cells of %v: the limits are %d cells and %d tiles; use larger cells, or several meshes",
			float32(r.x1-r.x0)*side, float32(r.z1-r.z0)*side, s.cell, maxCells, maxTiles)
	}
	return nil
}
