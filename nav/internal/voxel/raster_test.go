package voxel

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// keep clips a polygon to where distance is not negative, as Sutherland and Hodgman do.
func keep(polygon []Point, distance func(Point) float64) (kept []Point) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		da, db := distance(a), distance(b)
		if da >= 0 {
			kept = append(kept, a)
		}
		if t := da / (da - db); da*db < 0 {
			kept = append(kept, Point{a.X + (b.X-a.X)*t, a.Y + (b.Y-a.Y)*t, a.Z + (b.Z-a.Z)*t})
		}
	}
	return kept
}

// heightsOver returns the triangle's extent over a cell that is grown by margin. low is above high if it has none.
func heightsOver(triangle []Point, x, z, margin float64) (low, high float64) {
	triangle = keep(triangle, func(p Point) float64 { return p.X - x + margin })
	triangle = keep(triangle, func(p Point) float64 { return x + 1 + margin - p.X })
	triangle = keep(triangle, func(p Point) float64 { return p.Z - z + margin })
	triangle = keep(triangle, func(p Point) float64 { return z + 1 + margin - p.Z })
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range triangle {
		low, high = min(low, p.Y), max(high, p.Y)
	}
	return low, high
}

func TestSpansAreThoseOfClipping(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 600 {
		f, size := New(Config{Cells: 16, Radius: 1, Height: 10, Step: 2}), []float64{1, 6, 60}[i%3]
		p := make([]Point, 3)
		for j := range p {
			p[j] = Point{8 + (r.Float64()-0.5)*size, r.Float64()*200 - 100, 8 + (r.Float64()-0.5)*size}
		}
		switch i % 5 {
		case 0: // upright
			p[2].X, p[2].Z = p[0].X, p[0].Z
		case 1:
			p[1].Z = p[0].Z
		}
		f.Add(p[0], p[1], p[2], true, 0)
		for column, first := range f.columns {
			x, z, s := float64(column%f.width-f.border), float64(column/f.width-f.border), f.spans[first]
			if low, high := heightsOver(p, x, z, -2*Graze); low <= high {
				require.True(t, first != 0 && float64(s.low) <= low+0.01 && float64(s.high) >= high-0.01, "%v misses %v to %v of %v", s, low, high, p)
			}
			if low, high := heightsOver(p, x, z, 2*Graze); first != 0 {
				require.True(t, float64(s.low) >= low-1.01 && float64(s.high) <= high+1.01, "%v exceeds %v to %v of %v", s, low, high, p)
			}
		}
	}
}
