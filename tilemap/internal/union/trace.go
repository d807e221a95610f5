package union

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/math32"
)

type edge struct{ from, to point }

// Trace gives each path of the area's outline. One-way polygons give only the edges that face up, and hide no solid one's.
func (u *Union) Trace(take func(points []math32.Vector2, open, oneWay bool)) {
	u.solid, u.above = u.solid[:0], u.above[:0]
	for i := range u.polygons {
		p := &u.polygons[i]
		if p.high.x < 0 || p.high.y < 0 || p.low.x > u.size.x || p.low.y > u.size.y {
			continue
		}
		u.findNear(p)
		own := u.points[p.first:p.end]
		for n, to := range own {
			if n == 0 && p.open {
				continue
			}
			from := own[(n+len(own)-1)%len(own)]
			if u.addEdge(edge{from, to}, p.oneWay); p.open {
				u.addEdge(edge{to, from}, p.oneWay)
			}
		}
	}
	u.link(u.solid, func(points []math32.Vector2, open bool) { take(points, open, false) })
	u.link(u.above, func(points []math32.Vector2, open bool) { take(points, open, true) })
}

func (u *Union) addEdge(e edge, oneWay bool) {
	d := e.to.sub(e.from)
	longest := max(d.x, -d.x, d.y, -d.y)
	if longest == 0 || oneWay && -2*d.x < longest {
		return
	}
	outward := point{-d.y * gap / longest, d.x * gap / longest}
	u.cut(e)
	for i, to := range u.cuts[1:] {
		from := u.cuts[i]
		middle := point{(from.x + to.x) >> 1, (from.y + to.y) >> 1}
		if middle.x < 0 || middle.y < 0 || middle.x >= u.size.x || middle.y >= u.size.y || u.covered(point{middle.x + outward.x, middle.y + outward.y}) {
			continue
		}
		if oneWay {
			u.above = append(u.above, edge{from, to})
		} else {
			u.solid = append(u.solid, edge{from, to})
		}
	}
}

// cut lists, in order, an edge's ends and the points at which the near polygons meet it.
func (u *Union) cut(e edge) {
	d := e.to.sub(e.from)
	u.cuts = append(u.cuts[:0], e.from)
	low, high := point{min(e.from.x, e.to.x), min(e.from.y, e.to.y)}, point{max(e.from.x, e.to.x), max(e.from.y, e.to.y)}
	for _, i := range u.near {
		p := &u.polygons[i]
		if p.low.x > high.x || p.high.x < low.x || p.low.y > high.y || p.high.y < low.y {
			continue
		}
		a := u.points[p.end-1]
		sideA := d.cross(a.sub(e.from))
		for _, b := range u.points[p.first:p.end] {
			at, sideB := b, d.cross(b.sub(e.from))
			crosses := sideA < 0 && sideB > 0 || sideA > 0 && sideB < 0
			if crosses {
				share := float64(sideA) / (float64(sideA) - float64(sideB))
				at = point{a.x + int64(share*float64(b.x-a.x)), a.y + int64(share*float64(b.y-a.y))}
			}
			if (crosses || sideB == 0) && at.sub(e.from).dot(d) > 0 && at.sub(e.to).dot(d) < 0 {
				u.cuts = append(u.cuts, at)
			}
			a, sideA = b, sideB
		}
	}
	if len(u.cuts) > 2 {
		slices.SortFunc(u.cuts, func(a, b point) int { return cmp.Or(cmp.Compare(a.sub(b).dot(d), 0), comparePoints(a, b)) })
	}
	u.cuts = append(slices.Compact(u.cuts), e.to)
}

func comparePoints(a, b point) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) }

// link joins edges end to start: first from those that nothing leads to, and then the loops that are left.
func (u *Union) link(edges []edge, take func(points []math32.Vector2, open bool)) {
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Or(comparePoints(a.from, b.from), comparePoints(a.to, b.to)) })
	edges = slices.Compact(edges)
	const ledTo, used = 1, 2
	next, state := make([]int, len(edges)), make([]uint8, len(edges))
	for i, e := range edges {
		next[i] = -1
		n, _ := slices.BinarySearchFunc(edges, e.to, func(o edge, p point) int { return comparePoints(o.from, p) })
		for ; n < len(edges) && edges[n].from == e.to; n++ { // where two corners touch, each keeps to its own solid
			turn := e.to.sub(e.from).cross(edges[n].to.sub(e.to))
			if state[n] == 0 && edges[n].to != e.from && (next[i] < 0 || turn < 0) {
				next[i] = n
			}
		}
		if next[i] >= 0 {
			state[next[i]] = ledTo
		}
	}
	for _, wanted := range [...]uint8{0, ledTo} {
		for start := range edges {
			if state[start] != wanted {
				continue
			}
			u.cuts = append(u.cuts[:0], edges[start].from)
			for i := start; i >= 0 && state[i] != used; i = next[i] {
				u.cuts, state[i] = extend(u.cuts, edges[i].to), used
			}
			take(u.finish(u.cuts, wanted == 0), wanted == 0)
		}
	}
}

// straight reports whether b is on the way from a to c.
func straight(a, b, c point) bool { return b.sub(a).cross(c.sub(b)) == 0 && b.sub(a).dot(c.sub(b)) > 0 }

func extend(path []point, to point) []point {
	if n := len(path); n > 1 && straight(path[n-2], path[n-1], to) {
		path = path[:n-1]
	}
	return append(path, to)
}

func (u *Union) finish(path []point, open bool) []math32.Vector2 {
	if !open {
		if path = path[:len(path)-1]; straight(path[len(path)-1], path[0], path[1]) {
			path = path[1:]
		}
	}
	points := make([]math32.Vector2, len(path))
	for i, p := range path {
		points[i] = u.corner.AddScaled(math32.Vec2(float32(p.x), float32(p.y)), 1.0/unit)
	}
	return points
}
