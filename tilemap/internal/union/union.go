// Package union finds the outline of many small polygons, in whole numbers, so that it is the same on every machine.
//
// Each edge is cut wherever another meets it, and a piece is kept if the point just outside it is in no polygon.
// Coordinates have Y down, and outlines run anticlockwise as seen.
package union

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
)

const (
	unit = 256 // to a pixel
	// gap is the widest crack between shapes that is closed, as those drawn by hand have.
	gap = unit / 3
	// bins is the side of the grid that finds a polygon's neighbours.
	bins = 48
	// farthest keeps products within 63 bits.
	farthest = 1 << 21
)

// point is from the corner of the area.
type point struct{ x, y int64 }

func (p point) sub(o point) point   { return point{p.x - o.x, p.y - o.y} }
func (p point) cross(o point) int64 { return p.x*o.y - p.y*o.x }
func (p point) dot(o point) int64   { return p.x*o.x + p.y*o.y }

type polygon struct {
	first, end   int32 // in points
	low, high    point
	open, oneWay bool
	visit        int
}

// Union gathers polygons. The zero value is ready for Reset.
type Union struct {
	corner       math32.Vector2
	size, bin    point // of the area, and of a bin
	points       []point
	polygons     []polygon
	lists        [bins * bins][]int32
	margin       int64
	visit        int
	near         []int32
	cuts         []point
	solid, above []edge
}

// Bounds returns the box round some points.
func Bounds(points []math32.Vector2) math32.Box2 {
	b := math32.Box2{Min: points[0], Max: points[0]}
	for _, p := range points {
		b.Min, b.Max = b.Min.Min(p), b.Max.Max(p)
	}
	return b
}

// Reset empties the union, and says which area's edges are wanted, and how far round that polygons will mostly lie.
func (u *Union) Reset(area math32.Box2, margin float32) {
	u.corner = math32.Vec2(math32.Floor(area.Min.X), math32.Floor(area.Min.Y))
	u.size, u.margin = u.whole(area.Max), 3*fixed(margin)
	u.bin = point{max(u.size.x+2*u.margin, 0)/bins + 1, max(u.size.y+2*u.margin, 0)/bins + 1}
	u.points, u.polygons = u.points[:0], u.polygons[:0]
	for i := range u.lists {
		u.lists[i] = u.lists[i][:0]
	}
}

// fixed rounds what is nearly a whole pixel to that.
func fixed(x float32) int64 {
	if !(x > -farthest) {
		x = -farthest
	}
	x = min(x, farthest)
	if whole := math32.Round(x); math32.Abs(x-whole) < 0.2 {
		x = whole
	}
	return int64(math32.Round(x * unit))
}

func (u *Union) whole(p math32.Vector2) point {
	return point{fixed(p.X - u.corner.X), fixed(p.Y - u.corner.Y)}
}

// Add takes a polygon of either winding, or a line.
func (u *Union) Add(points []math32.Vector2, open, oneWay bool) {
	first := len(u.points)
	for _, p := range points {
		if q := u.whole(p); len(u.points) == first || q != u.points[len(u.points)-1] {
			u.points = append(u.points, q)
		}
	}
	own := u.points[first:]
	if len(own) < 2 {
		return
	}
	p, area := polygon{first: int32(first), end: int32(len(u.points)), low: own[0], high: own[0], open: open, oneWay: oneWay}, int64(0)
	for i, q := range own {
		p.low, p.high = point{min(p.low.x, q.x), min(p.low.y, q.y)}, point{max(p.high.x, q.x), max(p.high.y, q.y)}
		area += q.sub(own[0]).cross(own[(i+1)%len(own)].sub(own[0]))
	}
	if p.open = open || area == 0; area > 0 {
		slices.Reverse(own)
	}
	left, top, right, bottom := u.binsOf(p.low, p.high)
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			u.lists[y*bins+x] = append(u.lists[y*bins+x], int32(len(u.polygons)))
		}
	}
	u.polygons = append(u.polygons, p)
}

func (u *Union) binsOf(low, high point) (left, top, right, bottom int64) {
	index := func(x, side int64) int64 { return min(max((x+u.margin)/side, 0), bins-1) }
	return index(low.x, u.bin.x), index(low.y, u.bin.y), index(high.x, u.bin.x), index(high.y, u.bin.y)
}

// findNear lists the polygons that can cover an edge of one, or be touched by it.
func (u *Union) findNear(of *polygon) {
	u.visit++
	u.near, of.visit = u.near[:0], u.visit
	low, high := of.low.sub(point{gap, gap}), of.high.sub(point{-gap, -gap})
	left, top, right, bottom := u.binsOf(low, high)
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			for _, i := range u.lists[y*bins+x] {
				p := &u.polygons[i]
				if p.visit != u.visit && !p.open && (of.oneWay || !p.oneWay) && p.low.x <= high.x && p.high.x >= low.x && p.low.y <= high.y && p.high.y >= low.y {
					u.near = append(u.near, i)
				}
				p.visit = u.visit
			}
		}
	}
}

// covered reports whether a point is in any of the near polygons, by the even-odd rule.
func (u *Union) covered(q point) bool {
	for _, i := range u.near {
		p := &u.polygons[i]
		if q.x < p.low.x || q.x > p.high.x || q.y < p.low.y || q.y > p.high.y {
			continue
		}
		inside, a := false, u.points[p.end-1]
		for _, b := range u.points[p.first:p.end] {
			if a.y > q.y != (b.y > q.y) && b.sub(a).cross(q.sub(a)) > 0 == (b.y > a.y) {
				inside = !inside
			}
			a = b
		}
		if inside {
			return true
		}
	}
	return false
}
