// Package convex divides an outline with holes into convex polygons: a constrained Delaunay
// triangulation by gift wrapping, then Hertel and Mehlhorn's removal of diagonals. All arithmetic is exact.
package convex

import (
	"math"

	"github.com/ingot3d/ingot/nav/internal/outline"
)

// half is one side of an edge, with its polygon on the left.
type half struct {
	from, to       outline.Point
	next, previous int32
	twin           int32 // the other side of a diagonal, or -1 on the outline
	beyond         int32 // on the outline
	polygon        int32
}

// open is an edge of the part that is not yet covered by triangles.
type open struct {
	from, to outline.Point
	half     int32
	refused  bool // from is not the apex for the edge in hand
}

// Divider is the scratch memory for one outline at a time.
type Divider struct {
	halves    []half
	front     []open
	diagonals []uint64
	sides     []Side
	ends      []int32
}

const (
	unassigned = -1
	removed    = -2
)

// triangulate reports whether it covered the outline, which it does unless that crosses itself.
func (d *Divider) triangulate(edges []outline.Edge) bool {
	d.halves, d.front = d.halves[:0], d.front[:0]
	for i, e := range edges {
		d.halves = append(d.halves, half{from: e.A, to: e.B, twin: -1, beyond: e.Beyond, polygon: unassigned})
		d.front = append(d.front, open{from: e.A, to: e.B, half: int32(i)})
	}
	for triangles := 0; len(d.front) > 0; triangles++ {
		base := d.front[len(d.front)-1]
		d.front = d.front[:len(d.front)-1]
		apex, ok := d.apex(base.from, base.to)
		if !ok || triangles > 2*len(edges) {
			return false
		}
		second, third := d.side(base.to, apex), d.side(apex, base.from)
		d.chain(base.half, second)
		d.chain(second, third)
		d.chain(third, base.half)
	}
	return true
}

func (d *Divider) chain(a, b int32) { d.halves[a].next, d.halves[b].previous = b, a }

// side returns the half from a to b: one that was open, or that of a new diagonal, whose twin is then open.
func (d *Divider) side(a, b outline.Point) int32 {
	for i := len(d.front) - 1; i >= 0; i-- {
		if o := d.front[i]; o.from == a && o.to == b {
			d.front[i] = d.front[len(d.front)-1]
			d.front = d.front[:len(d.front)-1]
			return o.half
		}
	}
	h := int32(len(d.halves))
	d.halves = append(d.halves, half{from: a, to: b, twin: h + 1, polygon: unassigned}, half{from: b, to: a, twin: h, polygon: unassigned})
	d.front = append(d.front, open{from: b, to: a, half: h + 1})
	return h
}

// apex returns the corner that sees the edge from a to b under the widest angle, with nothing in the way.
func (d *Divider) apex(a, b outline.Point) (outline.Point, bool) {
	for again := false; ; again = true {
		// The widest angle has the least cotangent, which is dot over cross.
		best, bestDot, bestCross := -1, int64(math.MaxInt32), int64(1)
		for i := range d.front {
			o := &d.front[i]
			o.refused = o.refused && again
			cross := int64(outline.Cross(a, b, o.from))
			if cross <= 0 || o.refused {
				continue
			}
			if dot := int64((a.X-o.from.X)*(b.X-o.from.X) + (a.Z-o.from.Z)*(b.Z-o.from.Z)); dot*bestCross < bestDot*cross {
				best, bestDot, bestCross = i, dot, cross
			}
		}
		if best < 0 {
			return outline.Point{}, false
		}
		if c := d.front[best].from; d.empty(a, b, c) {
			return c, true
		}
		d.front[best].refused = true
	}
}

// empty reports whether no open edge enters a triangle.
func (d *Divider) empty(a, b, c outline.Point) bool {
	x0, x1, z0, z1 := min(a.X, b.X, c.X), max(a.X, b.X, c.X), min(a.Z, b.Z, c.Z), max(a.Z, b.Z, c.Z)
	for i := range d.front {
		p, q := d.front[i].from, d.front[i].to
		// A sign bit survives if both ends are off the same side of the box.
		if (p.X-x0)&(q.X-x0)|(x1-p.X)&(x1-q.X)|(p.Z-z0)&(q.Z-z0)|(z1-p.Z)&(z1-q.Z) < 0 {
			continue
		}
		if outline.Cross(a, b, p)|outline.Cross(b, c, p)|outline.Cross(c, a, p) >= 0 && p != a && p != b && p != c {
			return false
		}
		if crosses(b, c, p, q) || crosses(c, a, p, q) {
			return false
		}
	}
	return true
}

func crosses(a, b, p, q outline.Point) bool {
	return int64(outline.Cross(a, b, p))*int64(outline.Cross(a, b, q)) < 0 &&
		int64(outline.Cross(p, q, a))*int64(outline.Cross(p, q, b)) < 0
}
