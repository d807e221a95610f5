package nav

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
)

// flooded is a polygon that a flood reached, and the index of the one that it came from.
type flooded struct {
	at     id
	parent int32
}

func (q *Query) startFlood(at id) {
	q.begin()
	q.flooded = q.flooded[:0]
	q.flood(at, -1)
}

// flood adds a polygon to the flood, unless it is there.
func (q *Query) flood(at id, parent int) {
	if mark := &q.marks[q.Mesh.number(at)]; mark.visit != q.visit {
		mark.visit = q.visit
		q.flooded = append(q.flooded, flooded{at, int32(parent)})
	}
}

// Move goes from a point towards to, seen from above, sliding along walls. The result has the ground's height.
// It is meant for one step's movement: it ends as near to to as it can get by polygons within the circle that has
// the move as its diameter, so a long move may go round a short wall.
//
// It appends the polygons passed through, from's first and the result's last. If from is stale, it is returned and none are.
func (q *Query) Move(visited []Ref, from Point, to math32.Vector3) (Point, []Ref) {
	m := q.Mesh
	start, ok := q.locate(from)
	if !ok {
		return from, visited
	}
	if !to.IsFinite() {
		return from, append(visited, from.Polygon)
	}
	origin, target := flat(from.Position), flat(to)
	middle := origin.lerp(target, 0.5)
	radius := float32(origin.distance(target)/2) + math32.Sqrt(m.toleranceSq(origin))
	best, position, least := 0, origin, math32.Inf(1)
	q.startFlood(start)
	for i := 0; i < len(q.flooded); i++ {
		edges := m.edges(q.flooded[i].at)
		c := clampTo(edges, target)
		if d := c.distanceSq(target); d < least {
			if best, position, least = i, c, d; d == 0 {
				break
			}
		}
		for j := range edges {
			if e := &edges[j]; q.passes(e) && e.closest(middle).distanceSq(middle) <= radius*radius {
				q.flood(e.to, i)
			}
		}
	}
	return m.point(q.flooded[best].at, position), q.appendFlood(visited, best)
}

// appendFlood appends the polygons by which the flood came to one of them.
func (q *Query) appendFlood(refs []Ref, last int) []Ref {
	first := len(refs)
	for i := int32(last); i >= 0; i = q.flooded[i].parent {
		refs = append(refs, q.Mesh.ref(q.flooded[i].at))
	}
	slices.Reverse(refs[first:])
	return refs
}

// Wall is a piece of the mesh's boundary, or of an excluded area's. It is already the agent's radius from the level's own walls.
type Wall struct {
	A, B   math32.Vector3
	Normal math32.Vector3 // level, towards the side that can be walked on
}

// Walls appends the walls within radius of a point, seen from above, on the ground that is connected to it within that radius.
func (q *Query) Walls(walls []Wall, at Point, radius float32) []Wall {
	m, center := q.Mesh, flat(at.Position)
	for _, f := range q.floodCircle(at, radius) {
		edges := m.edges(f.at)
		for i := range edges {
			if e := &edges[i]; !q.passes(e) && e.closest(center).distanceSq(center) <= radius*radius {
				y := m.heights(f.at, i)
				walls = append(walls, Wall{e.a.at(y[0]), e.b.at(y[1]), e.normal()})
			}
		}
	}
	return walls
}

// floodCircle returns the polygons that are connected to a point within a radius.
func (q *Query) floodCircle(at Point, radius float32) []flooded {
	start, ok := q.locate(at)
	if !ok || !(radius >= 0) {
		return nil
	}
	center := flat(at.Position)
	q.startFlood(start)
	for i := 0; i < len(q.flooded); i++ {
		edges := q.Mesh.edges(q.flooded[i].at)
		for j := range edges {
			if e := &edges[j]; q.passes(e) && e.closest(center).distanceSq(center) <= radius*radius {
				q.flood(e.to, i)
			}
		}
	}
	return q.flooded
}
