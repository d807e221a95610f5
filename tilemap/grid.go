package tilemap

import (
	"image"

	"github.com/ingot3d/ingot/math32"
)

// Orientation is the shape of a grid's cells.
type Orientation uint8

// The orientations.
const (
	Orthogonal Orientation = iota
	Isometric
	Staggered // isometric, in rows or columns that zigzag
	Hexagonal
)

// Grid says where a layer's cells are.
type Grid struct {
	Orientation Orientation
	Origin      math32.Vector2 // the top left of the box round cell (0, 0), were that not staggered
	Cell        math32.Vector2 // the size of that box

	// These are for staggered and hexagonal grids.
	Side                  float32 // the length of a hexagon's sides that lie along the staggered axis
	StaggerX, StaggerEven bool    // columns are shifted, in place of rows; the even ones are, in place of the odd

	// Leftward and Upward reverse the order in which an orthogonal grid is drawn.
	Leftward, Upward bool
}

// shifted returns 1 for a row or a column that is staggered.
func (g *Grid) shifted(index int) float32 {
	if index&1 == 0 == g.StaggerEven {
		return 1
	}
	return 0
}

// pitch returns the steps between columns and between rows, of any grid but an isometric one.
func (g *Grid) pitch() math32.Vector2 {
	switch {
	case g.Orientation == Orthogonal:
		return g.Cell
	case g.StaggerX:
		return math32.Vec2(math32.Floor((g.Cell.X-g.Side)/2)+g.Side, g.Cell.Y)
	}
	return math32.Vec2(g.Cell.X, math32.Floor((g.Cell.Y-g.Side)/2)+g.Side)
}

// Box returns the rectangle round a cell.
func (g *Grid) Box(at image.Point) math32.Box2 {
	x, y := float32(at.X), float32(at.Y)
	var corner math32.Vector2
	switch half := g.Cell.Scale(0.5); {
	case g.Orientation == Isometric:
		corner = math32.Vec2(x-y, x+y).Mul(half)
	case g.Orientation == Orthogonal:
		corner = math32.Vec2(x, y).Mul(g.Cell)
	case g.StaggerX:
		corner = math32.Vec2(x, y).Mul(g.pitch()).Add(math32.Vec2(0, g.shifted(at.X)).Mul(half))
	default:
		corner = math32.Vec2(x, y).Mul(g.pitch()).Add(math32.Vec2(g.shifted(at.Y), 0).Mul(half))
	}
	corner = corner.Add(g.Origin)
	return math32.Box2{Min: corner, Max: corner.Add(g.Cell)}
}

// AppendOutline appends the corners of a cell.
func (g *Grid) AppendOutline(points []math32.Vector2, at image.Point) []math32.Vector2 {
	b := g.Box(at)
	low, high, mid, side := b.Min, b.Max, b.Center(), float32(g.Side/2)
	switch {
	case g.Orientation == Orthogonal:
		return append(points, low, math32.Vec2(low.X, high.Y), high, math32.Vec2(high.X, low.Y))
	case g.StaggerX:
		return append(points, math32.Vec2(mid.X-side, low.Y), math32.Vec2(low.X, mid.Y), math32.Vec2(mid.X-side, high.Y),
			math32.Vec2(mid.X+side, high.Y), math32.Vec2(high.X, mid.Y), math32.Vec2(mid.X+side, low.Y))
	}
	return append(points, math32.Vec2(mid.X, low.Y), math32.Vec2(low.X, mid.Y-side), math32.Vec2(low.X, mid.Y+side),
		math32.Vec2(mid.X, high.Y), math32.Vec2(high.X, mid.Y+side), math32.Vec2(high.X, mid.Y-side))
}

// floor is for indices of cells, which it keeps in range.
func floor(x float32) int {
	const most = 1 << 29
	if !(x > -most) {
		return -most
	}
	return int(math32.Floor(min(x, most)))
}

// CellAt returns the cell that holds a point.
func (g *Grid) CellAt(point math32.Vector2) image.Point {
	p := point.Sub(g.Origin)
	if g.Orientation == Isometric {
		p = p.Div(g.Cell)
		return image.Pt(floor(p.Y+(p.X-0.5)), floor(p.Y-(p.X-0.5)))
	}
	p = p.Div(g.pitch())
	guess := image.Pt(floor(p.X), floor(p.Y))
	if g.Orientation == Orthogonal {
		return guess
	}
	best, least := guess, math32.Inf(1)
	for _, step := range [...]image.Point{{}, {X: -1}, {Y: -1}, {X: -1, Y: -1}} {
		at := guess.Add(step)
		d, half := point.Sub(g.Box(at).Center()).Abs(), g.Cell.Scale(0.5)
		if !g.StaggerX {
			d, half = math32.Vec2(d.Y, d.X), math32.Vec2(half.Y, half.X)
		}
		// This is 1 on the cell's outline.
		if out := max(d.Y/half.Y, (d.X+float32(d.Y/half.Y*(half.X-float32(g.Side/2))))/half.X); out < least {
			best, least = at, out
		}
	}
	return best
}

// Row is a line of cells across the picture. Rows are drawn from the top, and each from the left, unless the grid says otherwise.
type Row struct {
	First, Step image.Point
	Count       int
}

// Rows returns the numbers of the first and the last row whose cells may reach into an area.
func (g *Grid) Rows(area math32.Box2) (first, last int) {
	low, high := area.Min.Y-g.Origin.Y-g.Cell.Y, area.Max.Y-g.Origin.Y
	pitch := g.pitch().Y
	if g.Orientation == Isometric || g.Orientation != Orthogonal && g.StaggerX {
		pitch = g.Cell.Y / 2
	}
	return floor(low/pitch) + 1, floor(high / pitch)
}

// Row returns those cells of a row that may reach between two values of X.
func (g *Grid) Row(number int, left, right float32) Row {
	r := Row{First: image.Pt(0, number), Step: image.Pt(1, 0)}
	if g.Orientation == Isometric {
		r.Step.Y = -1
	} else if g.Orientation != Orthogonal && g.StaggerX {
		if r = (Row{First: image.Pt(number&1, number>>1), Step: image.Pt(2, 0)}); g.StaggerEven {
			r.First.X ^= 1
		}
	}
	start := g.Box(r.First).Min.X
	pitch := g.Cell.X
	if r.Step.X == 2 {
		pitch = 2 * g.pitch().X
	}
	from, to := floor((left-start-g.Cell.X)/pitch)+1, floor((right-start)/pitch)
	r.First, r.Count = r.First.Add(r.Step.Mul(from)), max(to-from+1, 0)
	return r
}

// Area returns the rectangle round some cells.
func (g *Grid) Area(cells image.Rectangle) math32.Box2 {
	last := cells.Max.Sub(image.Pt(1, 1))
	area := g.Box(cells.Min)
	for _, x := range [...]int{cells.Min.X, min(cells.Min.X+1, last.X), last.X} {
		for _, y := range [...]int{cells.Min.Y, min(cells.Min.Y+1, last.Y), last.Y} {
			area = area.Union(g.Box(image.Pt(x, y)))
		}
	}
	return area
}
