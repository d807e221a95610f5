package voxel

// Point is a place measured from the tile's low corner sideways, and from zero upwards.
type Point struct{ X, Y, Z float64 }

// Graze is how far a triangle may reach into a cell without filling it,
// so that rounding does not thicken geometry that lies on the grid.
const Graze = 1.0 / 256

// profile is a point of a triangle within one row.
type profile struct{ x, y float64 }

// paint is what a triangle leaves in its spans.
type paint struct {
	surface bool
	area    uint8
}

// Add fills every cell that a triangle touches. A surface is walked on, unless its area is blocked.
func (f *Field) Add(a, b, c Point, surface bool, area uint8) {
	if b.Z < a.Z {
		a, b = b, a
	}
	if c.Z < b.Z {
		b, c = c, b
	}
	if b.Z < a.Z {
		a, b = b, a
	}
	first, last := f.cellRange(a.Z, c.Z)
	p := paint{surface, area}
	long, lower, upper := slope(a, c), slope(a, b), slope(b, c)
	flat := a.Y == b.Y && b.Y == c.Y
	var shape [5]profile
	for row := first; row <= last; row++ {
		z0 := float64(row - f.border)
		z1 := z0 + 1
		// The part of the triangle in this row, from the long edge round the two short ones and back.
		shape[0], shape[1] = profile{a.X, a.Y}, profile{a.X, a.Y}
		if z0 > a.Z {
			shape[0] = along(a, long, z0)
			if z0 > b.Z {
				shape[1] = along(b, upper, z0)
			} else {
				shape[1] = along(a, lower, z0)
			}
		}
		n := 2
		if z0 <= b.Z && b.Z <= z1 {
			shape[n] = profile{b.X, b.Y}
			n++
		}
		switch {
		case z1 >= c.Z:
			shape[n] = profile{c.X, c.Y}
			n++
		case z1 < b.Z:
			shape[n], shape[n+1] = along(a, lower, z1), along(a, long, z1)
			n += 2
		default:
			shape[n], shape[n+1] = along(b, upper, z1), along(a, long, z1)
			n += 2
		}
		f.addRow(row, shape[:n], flat, p)
	}
}

// slope is the change along an edge for each unit of Z.
func slope(a, b Point) profile {
	if b.Z-a.Z < 1e-12 {
		return profile{}
	}
	return profile{(b.X - a.X) / (b.Z - a.Z), (b.Y - a.Y) / (b.Z - a.Z)}
}

func along(from Point, slope profile, z float64) profile {
	return profile{from.X + float64(slope.x*(z-from.Z)), from.Y + float64(slope.y*(z-from.Z))}
}

// cellRange returns the field's cells that an interval covers. last is below first if there are none.
func (f *Field) cellRange(from, to float64) (first, last int) {
	first = roundDown(from + Graze)
	last = max(first, roundDown(to-Graze))
	return max(first+f.border, 0), min(last+f.border, f.width-1)
}

func roundDown(x float64) int {
	i := int(x)
	if float64(i) > x {
		i--
	}
	return i
}

// addRow fills the cells under a convex shape. Its extremes in a cell are at its own corners,
// or where its edges cross the cell's sides, so nothing needs clipping.
func (f *Field) addRow(row int, shape []profile, flat bool, p paint) {
	left, right, bottom, top := shape[0].x, shape[0].x, shape[0].y, shape[0].y
	for _, s := range shape[1:] {
		if s.x < left {
			left = s.x
		} else if s.x > right {
			right = s.x
		}
		if s.y < bottom {
			bottom = s.y
		} else if s.y > top {
			top = s.y
		}
	}
	first, last := f.cellRange(left, right)
	if first > last {
		return
	}
	row *= f.width
	if flat || first == last && right-left <= 1 {
		s := p.span(bottom, top)
		for x := first; x <= last; x++ {
			f.insert(row+x, s)
		}
		return
	}

	// Cell x is at x+1 in these, so that the cells on either side need no test.
	low, high := f.low, f.high
	for x := first; x <= last; x++ {
		low[x+1], high[x+1] = top, bottom
	}
	include := func(i int, y float64) {
		if y < low[i] {
			low[i] = y
		}
		if y > high[i] {
			high[i] = y
		}
	}
	previous := shape[len(shape)-1]
	for _, s := range shape {
		a, b := previous, s
		previous = s
		if x := roundDown(s.x) + f.border; x >= first && x <= last {
			include(x+1, s.y)
		}
		if a.x > b.x {
			a, b = b, a
		}
		from, to := max(f.border-roundDown(-a.x), first), min(roundDown(b.x)+f.border, last+1)
		if from > to || b.x-a.x < 1e-12 {
			continue
		}
		rise := (b.y - a.y) / (b.x - a.x)
		for x := from; x <= to; x++ {
			y := a.y + float64(rise*(float64(x-f.border)-a.x))
			include(x, y)
			include(x+1, y)
		}
	}
	for x := first; x <= last; x++ {
		if low[x+1] > high[x+1] {
			low[x+1], high[x+1] = bottom, top
		}
		f.insert(row+x, p.span(low[x+1], high[x+1]))
	}
}

func (p paint) span(bottom, top float64) span {
	s := span{high: int32(-roundDown(Graze - top)), surface: noSurface}
	s.low = min(int32(roundDown(bottom+Graze)), s.high)
	if p.surface {
		s.surface, s.area = s.high, p.area
	}
	return s
}
