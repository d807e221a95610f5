package nav

import "github.com/ingot3d/ingot/math32"

// Random returns a point that is spread evenly over the areas that the filter admits, on any island.
// random gives numbers from 0 up to 1, as the Float32 method of a rand.Rand does.
func (q *Query) Random(random func() float32) (Point, bool) {
	m := q.Mesh
	tile := pick(len(m.tiles), random, q.admittedSize)
	if tile < 0 {
		return Point{}, false
	}
	polygons := m.tiles[tile].polygons
	at := id{int32(tile), int32(pick(len(polygons), random, func(i int) float32 { return q.admitted(&polygons[i]) }))}
	return m.point(at, randomIn(m.edges(at), random)), true
}

// RandomNear returns a point within radius of another, seen from above, that is connected to it within that radius.
func (q *Query) RandomNear(at Point, radius float32, random func() float32) (Point, bool) {
	m, center := q.Mesh, flat(at.Position)
	reached := q.floodCircle(at, radius)
	// Darts are thrown at the part of each polygon's box that the circle's box covers, which is even over all of them.
	box := func(i int) (low, size vec) {
		p := m.polygon(reached[i].at)
		low = vec{max(p.low.x, center.x-radius), max(p.low.z, center.z-radius)}
		return low, vec{max(min(p.high.x, center.x+radius)-low.x, 0), max(min(p.high.z, center.z+radius)-low.z, 0)}
	}
	const darts = 256
	for range darts {
		i := pick(len(reached), random, func(i int) float32 {
			_, size := box(i)
			return float32(size.x * size.z * float32(bit(q.Filter.admits(m.polygon(reached[i].at).area))))
		})
		if i < 0 {
			break
		}
		low, size := box(i)
		p := vec{low.x + float32(size.x*random()), low.z + float32(size.z*random())}
		if p.distanceSq(center) <= radius*radius && clampTo(m.edges(reached[i].at), p) == p {
			return m.point(reached[i].at, p), true
		}
	}
	return at, len(reached) > 0 && q.Filter.admits(m.Area(at.Polygon))
}

func (q *Query) admitted(p *polygon) float32 {
	if q.Filter.admits(p.area) {
		return p.size
	}
	return 0
}

func (q *Query) admittedSize(tile int) (size float32) {
	t := q.Mesh.tiles[tile].stitched
	switch {
	case t == nil:
		return 0
	case q.Filter == nil || q.Filter.Exclude == 0:
		return t.size
	}
	for i := range t.polygons {
		size += q.admitted(&t.polygons[i])
	}
	return size
}

// pick returns an index below n with a chance that goes with its weight, or -1 if none has any.
func pick(n int, random func() float32, weight func(int) float32) int {
	var total float64
	for i := range n {
		total += float64(weight(i))
	}
	picked, left := -1, float64(total*float64(random()))
	for i := range n {
		if w := weight(i); w > 0 {
			if picked, left = i, left-float64(w); left < 0 {
				break
			}
		}
	}
	return picked
}

func randomIn(edges []edge, random func() float32) vec {
	origin := edges[0].a
	e := &edges[max(pick(len(edges), random, func(i int) float32 { return max(turn(origin, edges[i].a, edges[i].b), 0) }), 0)]
	return origin.lerp(e.a.lerp(e.b, random()), math32.Sqrt(random()))
}
