package voxel

import "math"

// Point is a place measured from the tile's low corner sideways, and from zero upwards.
type Point struct{ X, Y, Z float64 }

// Graze is how far a triangle may reach into a cell without filling it,
// so that rounding does not thicken geometry that lies on the grid.
const Graze = 1.0 / 256

// fixed is a number with a binary point, whose minima and rounding need no branch.
type fixed int64

const (
	point       = 24
	one   fixed = 1 << point
	graze       = one / (1 / Graze)
)

func toFixed(v float64) fixed { return fixed(v * float64(one)) }

func (v fixed) down() int32 { return int32((v + graze) >> point) }

func (v fixed) up() int32 { return int32((v - graze + one - 1) >> point) }

// band is the extent of a triangle within one row, along X and in height. With X and Z swapped it is a column's.
type band struct{ left, right, low, high fixed }

func (b band) union(o band) band {
	return band{min(b.left, o.left), max(b.right, o.right), min(b.low, o.low), max(b.high, o.high)}
}

func bandAt(x, y float64) band { return band{toFixed(x), toFixed(x), toFixed(y), toFixed(y)} }

// Add fills every voxel that a triangle touches. A surface is walked on, unless its area is blocked.
//
// Nothing is clipped to a cell. By the separating axis theorem, the triangle's heights over a cell are exactly
// those that it has in the cell's row, in its column, and on its plane over the cell.
func (f *Field) Add(a, b, c Point, isSurface bool, area uint8) {
	firstRow, lastRow := f.slice(f.rows, a, b, c)
	if firstRow > lastRow {
		return
	}
	p := paint{isSurface, area}
	if a.Y == b.Y && b.Y == c.Y {
		s := p.span(toFixed(a.Y), toFixed(a.Y))
		for z := firstRow; z <= lastRow; z++ {
			first, last := f.cellRange(f.rows[z].left, f.rows[z].right)
			f.insertRow(z*f.width+first, z*f.width+last, s)
		}
		return
	}
	firstColumn, lastColumn := f.slice(f.cols, Point{a.Z, a.Y, a.X}, Point{b.Z, b.Y, b.X}, Point{c.Z, c.Y, c.X})
	if firstColumn > lastColumn {
		return
	}
	g := planeOf(a, b, c)
	for z := firstRow; z <= lastRow; z++ {
		row := f.rows[z]
		first, last := f.cellRange(row.left, row.right)
		if first > last {
			continue
		}
		y := toFixed(a.Y + float64(g.dx*(float64(first-f.border)-a.X)) + float64(g.dz*(float64(z-f.border)-a.Z)))
		for x := first; x <= last; x++ {
			column := &f.cols[min(max(x, firstColumn), lastColumn)]
			f.insert(z*f.width+x, p.span(max(row.low, column.low, y+g.below), max(min(row.high, column.high, y+g.above), row.low)))
			y += g.step
		}
	}
}

// paint is what a triangle leaves in its spans.
type paint struct {
	isSurface bool
	area      uint8
}

func (p paint) span(low, high fixed) span {
	s := span{surface: noSurface, low: min(low.down(), high.up()), high: high.up()}
	if p.isSurface {
		s.surface = surface(s.high)<<8 | surface(p.area)
	}
	return s
}

// plane is a triangle's slope, and how far its heights over a cell are from that at the cell's low corner.
type plane struct {
	dx, dz             float64
	step, below, above fixed
}

func planeOf(a, b, c Point) plane {
	const sheer = 1 << 20
	u, v := Point{b.X - a.X, b.Y - a.Y, b.Z - a.Z}, Point{c.X - a.X, c.Y - a.Y, c.Z - a.Z}
	x, y, z := float64(u.Y*v.Z)-float64(u.Z*v.Y), float64(u.Z*v.X)-float64(u.X*v.Z), float64(u.X*v.Y)-float64(u.Y*v.X)
	if math.Abs(y) < 1e-6 || math.Abs(x)+math.Abs(z) >= sheer*math.Abs(y) {
		return plane{below: math.MinInt64 / 2, above: math.MaxInt64 / 2}
	}
	p := plane{dx: -x / y, dz: -z / y}
	dx, dz := toFixed(p.dx), toFixed(p.dz)
	p.step, p.below, p.above = dx, min(dx, 0)+min(dz, 0), max(dx, 0)+max(dz, 0)
	return p
}

// cellRange returns the field's cells that an interval covers. last is below first if there are none.
func (f *Field) cellRange(from, to fixed) (first, last int) {
	first = int(from.down())
	last = max(first, int(to.up())-1)
	return max(first+f.border, 0), min(last+f.border, f.width-1)
}

// slice writes the triangle's band in each row that it covers, and returns those rows.
func (f *Field) slice(bands []band, a, b, c Point) (first, last int) {
	if b.Z < a.Z {
		a, b = b, a
	}
	if c.Z < b.Z {
		b, c = c, b
	}
	if b.Z < a.Z {
		a, b = b, a
	}
	first, last = f.cellRange(toFixed(a.Z), toFixed(c.Z))
	if first > last {
		return first, last
	}
	long, lower, upper := slope(a, c), slope(a, b), slope(b, c)
	cut := func(z float64) band {
		from, short := &a, &lower
		if z > b.Z {
			from, short = &b, &upper
		}
		return along(&a, &long, z).union(along(from, short, z))
	}
	start, end := float64(first-f.border), float64(last+1-f.border)
	near, final := bandAt(a.X, a.Y), bandAt(c.X, c.Y)
	if start > a.Z && start < c.Z {
		near = cut(start)
	}
	if end < c.Z && end > a.Z {
		final = cut(end)
	}
	for row, z := first, start+1; row < last; row, z = row+1, z+1 {
		far := cut(z)
		bands[row], near = near.union(far), far
	}
	bands[last] = near.union(final)
	if b.Z >= start-Graze && b.Z <= end+Graze {
		row := min(max(int(toFixed(b.Z)>>point)+f.border, first), last)
		bands[row] = bands[row].union(bandAt(b.X, b.Y))
	}
	return first, last
}

// slope is the change along an edge for each unit of Z.
func slope(a, b Point) Point {
	per := 1 / (b.Z - a.Z + 1e-12)
	return Point{X: (b.X - a.X) * per, Y: (b.Y - a.Y) * per}
}

func along(from, slope *Point, z float64) band {
	return bandAt(from.X+float64(slope.X*(z-from.Z)), from.Y+float64(slope.Y*(z-from.Z)))
}
