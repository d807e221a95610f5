package nav

import (
	"math"

	"github.com/ingot3d/ingot/math32"
)

// nearest is a search for the point of a mesh that is closest to target.
type nearest struct {
	target, reach math32.Vector3
	island        int32 // the only one to look on, or -1

	at       id
	position math32.Vector3
	distance float32 // squared
}

// Nearest returns the closest point of the mesh that is within Reach of p, and in an area that the filter admits.
// Ground straight above or below p, within the agent's step, counts as no distance away.
func (q *Query) Nearest(p math32.Vector3) (Point, bool) {
	m, reach := q.Mesh, q.Reach
	if reach == (math32.Vector3{}) {
		reach = math32.Vec3(1, 2, 1)
	}
	if !p.IsFinite() || !(reach.X >= 0 && reach.Y >= 0 && reach.Z >= 0) {
		return Point{}, false
	}
	n := nearest{target: p, reach: reach, island: -1, at: nowhere, distance: math.MaxFloat32}
	for tile := range m.grid.within(m.tilesUnder(math32.Box3{Min: p.Sub(reach), Max: p.Add(reach)}, 0)) {
		q.lookIn(tile, &n)
	}
	if n.at == nowhere {
		return Point{}, false
	}
	return Point{n.position, m.ref(n.at)}, true
}

// nearestOn returns the point of start's island that is closest to p, looking in ever wider rings of tiles.
func (q *Query) nearestOn(start id, from, p math32.Vector3) (id, math32.Vector3) {
	m := q.Mesh
	n := nearest{target: p, reach: math32.Vec3(math.MaxFloat32, math.MaxFloat32, math.MaxFloat32), island: m.islands[m.region(start)]}
	n.at, n.position, n.distance = start, from, from.Sub(p).LengthSq()
	r := m.tilesUnder(math32.Box3{Min: p, Max: p}, 0)
	for tile := range m.grid.within(r) {
		q.lookIn(tile, &n)
	}
	for clear := float32(0); clear*clear < n.distance && r.intersect(m.grid) != m.grid; clear += float32(float32(m.cells) * m.cell) {
		r = rect{r.x0 - 1, r.z0 - 1, r.x1 + 1, r.z1 + 1}
		for _, side := range [4]rect{
			{r.x0, r.z0, r.x1, r.z0 + 1}, {r.x0, r.z1 - 1, r.x1, r.z1},
			{r.x0, r.z0 + 1, r.x0 + 1, r.z1 - 1}, {r.x1 - 1, r.z0 + 1, r.x1, r.z1 - 1},
		} {
			for tile := range m.grid.within(side) {
				q.lookIn(tile, &n)
			}
		}
	}
	return n.at, n.position
}

func (q *Query) lookIn(tile int, n *nearest) {
	m := q.Mesh
	t, p := &m.tiles[tile], flat(n.target)
	if t.patch == nil {
		return
	}
	if d := (vec{gap(p.x, t.bounds.Min.X, t.bounds.Max.X), gap(p.z, t.bounds.Min.Z, t.bounds.Max.Z)}); d.dot(d) >= n.distance {
		return
	}
	step := math32.Max(m.agent.Step, 0)
	for i := range t.polygons {
		poly := &t.polygons[i]
		d := vec{gap(p.x, poly.low.x, poly.high.x), gap(p.z, poly.low.z, poly.high.z)}
		if d.x > n.reach.X || d.z > n.reach.Z || d.dot(d) >= n.distance {
			continue
		}
		r := &t.regions[poly.region]
		if gap(n.target.Y, r.low, r.high) > n.reach.Y || !q.Filter.admits(poly.area) || n.island >= 0 && m.islands[t.firstRegion+poly.region] != n.island {
			continue
		}
		c := clampTo(t.edges[poly.first:poly.end], p)
		if d = c.sub(p); math32.Abs(d.x) > n.reach.X || math32.Abs(d.z) > n.reach.Z || d.dot(d) >= n.distance {
			continue
		}
		at := id{int32(tile), int32(i)}
		position := m.lift(at, c)
		rise := math32.Abs(position.Y - n.target.Y)
		if rise > n.reach.Y {
			continue
		}
		rise = math32.Max(rise-step, 0)
		if distance := d.dot(d) + float32(rise*rise); distance < n.distance {
			if n.at, n.position, n.distance = at, position, distance; distance == 0 {
				return
			}
		}
	}
}
