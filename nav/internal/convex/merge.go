package convex

import (
	"slices"

	"github.com/ingot3d/ingot/nav/internal/outline"
)

// Side is an edge of a polygon, which is on its left.
type Side struct {
	outline.Edge       // Beyond counts only on the outline
	Neighbor     int32 // the polygon across a diagonal, or -1 on the outline
}

// Divide returns the sides of each polygon in turn, and where each polygon's end. It reuses both slices.
// There are none if the outline crosses itself.
func (d *Divider) Divide(edges []outline.Edge) (sides []Side, ends []int32) {
	if !d.triangulate(edges) {
		return nil, nil
	}
	d.removeDiagonals(len(edges))
	return d.gather()
}

// removeDiagonals removes those that no corner needs to stay convex, the longest first.
func (d *Divider) removeDiagonals(first int) {
	d.diagonals = d.diagonals[:0]
	for i := first; i < len(d.halves); i += 2 {
		dx, dz := d.halves[i].to.X-d.halves[i].from.X, d.halves[i].to.Z-d.halves[i].from.Z
		d.diagonals = append(d.diagonals, uint64(dx*dx+dz*dz)<<32|uint64(i))
	}
	slices.Sort(d.diagonals)
	for _, key := range slices.Backward(d.diagonals) {
		a, b := &d.halves[uint32(key)], &d.halves[uint32(key)+1]
		if d.convex(a.previous, b.next) && d.convex(b.previous, a.next) {
			d.chain(a.previous, b.next)
			d.chain(b.previous, a.next)
			a.polygon, b.polygon = removed, removed
		}
	}
}

func (d *Divider) convex(in, out int32) bool {
	a, b, c := d.halves[in].from, d.halves[in].to, d.halves[out].to
	turn := outline.Cross(a, b, c)
	return turn > 0 || turn == 0 && outline.Between(a, c, b)
}

func (d *Divider) gather() ([]Side, []int32) {
	d.sides, d.ends = d.sides[:0], d.ends[:0]
	for i := range d.halves {
		if d.halves[i].polygon != unassigned {
			continue
		}
		for h := &d.halves[i]; h.polygon == unassigned; h = &d.halves[h.next] {
			h.polygon = int32(len(d.ends))
			d.sides = append(d.sides, Side{outline.Edge{A: h.from, B: h.to, Beyond: h.beyond}, h.twin})
		}
		d.ends = append(d.ends, int32(len(d.sides)))
	}
	for i := range d.sides {
		if s := &d.sides[i]; s.Neighbor >= 0 {
			s.Neighbor = d.halves[s.Neighbor].polygon
		}
	}
	return d.sides, d.ends
}
