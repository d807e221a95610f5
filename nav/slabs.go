package nav

import (
	"iter"
	"math/bits"
)

const slabCount = 16

// slabs index 64 polygons of a tile. The tile is cut into slabs along X and along Z, and bit i of a slab is set if
// the box of polygon i reaches into it. So the polygons that may be in a rectangle are found by a few ORs and an AND.
type slabs struct{ x, z [slabCount]uint64 }

// slab returns the slabs of a tile that a place is in, or is nearest to.
func (t *stitched) slab(p vec) (x, z int) {
	clamp := func(v float32) int { return int(min(max(v*t.perSlab, 0), slabCount-1)) }
	return clamp(p.x - t.origin.x), clamp(p.z - t.origin.z)
}

func (t *stitched) indexPolygons() {
	t.slabs = make([]slabs, (len(t.polygons)+63)/64)
	for i, p := range t.polygons {
		x0, z0 := t.slab(p.low)
		x1, z1 := t.slab(p.high)
		for x := x0; x <= x1; x++ {
			t.slabs[i/64].x[x] |= 1 << (i % 64)
		}
		for z := z0; z <= z1; z++ {
			t.slabs[i/64].z[z] |= 1 << (i % 64)
		}
	}
}

// polygonsIn yields, in order, every polygon whose box meets a rectangle, and perhaps a few more.
func (t *stitched) polygonsIn(low, high vec) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		x0, z0 := t.slab(low)
		x1, z1 := t.slab(high)
		for i := range t.slabs {
			var inX, inZ uint64
			for _, set := range t.slabs[i].x[x0 : x1+1] {
				inX |= set
			}
			for _, set := range t.slabs[i].z[z0 : z1+1] {
				inZ |= set
			}
			for set := inX & inZ; set != 0; set &= set - 1 {
				if !yield(int32(64*i + bits.TrailingZeros64(set))) {
					return
				}
			}
		}
	}
}
