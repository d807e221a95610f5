// Package polygon cuts the area within closed paths into convex pieces. It sweeps
// from left to right, making trapezoids and joining those that stay convex together.
package polygon

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/ingot3d/ingot/math32"
)

const (
	maxPoints    = 4096
	maxCrossings = 4096
	maxCorners   = 32 // of a piece
)

type point struct{ x, y float64 }

// turn is positive if the way from a through b to c bends left.
func turn(a, b, c point) float64 { return float64((b.x-a.x)*(c.y-b.y)) - float64((b.y-a.y)*(c.x-b.x)) }

type edge struct {
	left, right point
	winding     int // 1 if its path runs rightwards, and otherwise -1
}

func (e *edge) at(x float64) point {
	if x == e.right.x {
		return e.right
	}
	return point{x, e.left.y + float64((e.right.y-e.left.y)*((x-e.left.x)/(e.right.x-e.left.x)))}
}

// Convex returns anticlockwise convex pieces that together cover what the paths wind round, by the non-zero rule.
// The points must be finite. It refuses more than 4,096 of them, or of places where edges cross.
func Convex(paths [][]math32.Vector2) ([][]math32.Vector2, error) {
	edges, stops := edgesOf(paths)
	if len(stops) > maxPoints {
		return nil, fmt.Errorf("it has %d points, and the limit is %d", len(stops), maxPoints)
	}
	crossings := crossingsOf(edges)
	if len(crossings) > maxCrossings {
		return nil, fmt.Errorf("its edges cross more than %d times", maxCrossings)
	}
	stops = append(stops, crossings...)
	slices.Sort(stops)
	stops = slices.Compact(stops)

	var s sweep
	var active []*edge
	for i := 1; i < len(stops); i++ {
		from, to := stops[i-1], stops[i]
		for ; len(edges) > 0 && edges[0].left.x <= from; edges = edges[1:] {
			active = append(active, &edges[0])
		}
		active = slices.DeleteFunc(active, func(e *edge) bool { return e.right.x <= from })
		s.cross(active, from, to)
	}
	pieces := make([][]math32.Vector2, len(s.all))
	for i, p := range s.all {
		pieces[i] = p.corners()
	}
	return slices.DeleteFunc(pieces, func(p []math32.Vector2) bool { return len(p) < 3 }), nil
}

// edgesOf returns the edges that are not upright, by their left ends, and the X of every point.
func edgesOf(paths [][]math32.Vector2) (edges []edge, xs []float64) {
	for _, path := range paths {
		for i, from := range path {
			to := path[(i+1)%len(path)]
			a, b := point{float64(from.X), float64(from.Y)}, point{float64(to.X), float64(to.Y)}
			if xs = append(xs, a.x); a.x < b.x {
				edges = append(edges, edge{a, b, 1})
			} else if a.x > b.x {
				edges = append(edges, edge{b, a, -1})
			}
		}
	}
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(a.left.x, b.left.x) })
	return edges, xs
}

// crossingsOf returns the X of each place where two edges cross. It stops soon after the limit.
func crossingsOf(edges []edge) (xs []float64) {
	for i := 0; i < len(edges) && len(xs) <= maxCrossings; i++ {
		for j := i + 1; j < len(edges) && edges[j].left.x < edges[i].right.x; j++ {
			a, b := &edges[i], &edges[j]
			from, to := b.left.x, min(a.right.x, b.right.x)
			if before, after := a.at(from).y-b.at(from).y, a.at(to).y-b.at(to).y; before*after < 0 {
				xs = append(xs, from+float64((to-from)*(before/(before-after))))
			}
		}
	}
	return xs
}

// piece is convex, and has both its sides from left to right.
type piece struct {
	lower, upper   []point
	floor, ceiling *edge // on which those end
}

type sweep struct {
	all        []*piece
	open, next []*piece // that reach the left of this slab, and its right
}

// cross adds the trapezoids of a slab, within which no edges end or cross.
func (s *sweep) cross(edges []*edge, from, to float64) {
	middle := float64((from + to) / 2)
	slices.SortStableFunc(edges, func(a, b *edge) int { return cmp.Compare(a.at(middle).y, b.at(middle).y) })
	s.open, s.next = s.next, s.open[:0]
	var floor *edge
	winding := 0
	for _, e := range edges {
		if winding == 0 {
			floor = e
		}
		if winding += e.winding; winding == 0 && e.at(middle).y > floor.at(middle).y {
			s.add(floor, e, from, to)
		}
	}
}

func (s *sweep) add(floor, ceiling *edge, from, to float64) {
	var p *piece
	if i := slices.IndexFunc(s.open, func(p *piece) bool { return p.takes(floor, ceiling, from, to) }); i >= 0 {
		p = s.open[i]
	} else {
		p = &piece{lower: []point{floor.at(from)}, upper: []point{ceiling.at(from)}}
		s.all = append(s.all, p)
	}
	p.lower, p.upper = extend(p.lower, floor.at(to), p.floor == floor), extend(p.upper, ceiling.at(to), p.ceiling == ceiling)
	p.floor, p.ceiling, s.next = floor, ceiling, append(s.next, p)
}

// takes reports whether a trapezoid goes on from the piece, and leaves it convex.
func (p *piece) takes(floor, ceiling *edge, from, to float64) bool {
	low, high := p.lower[len(p.lower)-2:], p.upper[len(p.upper)-2:]
	return low[1] == floor.at(from) && high[1] == ceiling.at(from) && high[1].y > low[1].y && len(p.lower)+len(p.upper)+2 <= maxCorners &&
		(floor == p.floor || turn(low[0], low[1], floor.at(to)) >= 0) && (ceiling == p.ceiling || turn(high[0], high[1], ceiling.at(to)) <= 0)
}

func extend(side []point, to point, straight bool) []point {
	if straight {
		side = side[:len(side)-1]
	}
	return append(side, to)
}

func (p *piece) corners() []math32.Vector2 {
	slices.Reverse(p.upper)
	var corners []math32.Vector2
	for _, c := range append(p.lower, p.upper...) {
		corners = append(corners, math32.Vec2(float32(c.x), float32(c.y)))
	}
	if corners = slices.Compact(corners); corners[0] == corners[len(corners)-1] {
		corners = corners[1:]
	}
	return corners
}

// Centroid returns the area of a convex piece, and its middle.
func Centroid(corners []math32.Vector2) (area float32, middle math32.Vector2) {
	var sum, x, y float64
	at := func(i int) point {
		return point{float64(corners[i].X) - float64(corners[0].X), float64(corners[i].Y) - float64(corners[0].Y)}
	}
	for i := 2; i < len(corners); i++ {
		a, b := at(i-1), at(i)
		twice := math.Abs(turn(point{}, a, b))
		sum, x, y = sum+twice, x+float64(twice*(a.x+b.x)), y+float64(twice*(a.y+b.y))
	}
	if sum == 0 {
		return 0, corners[0]
	}
	return float32(sum / 2), corners[0].Add(math32.Vec2(float32(x/(3*sum)), float32(y/(3*sum))))
}
