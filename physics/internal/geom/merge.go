package geom

import (
	"cmp"
	"math"
	"slices"
)

// merge joins coplanar facets into polygons, which give steadier contacts. Large
// facets go first and absorb the slivers, whose own normals cannot be trusted.
func (q *quickhull) merge() [][]int {
	area := func(f *facet) float64 {
		a := q.points[f.corners[0]]
		return q.points[f.corners[1]].sub(a).cross(q.points[f.corners[2]].sub(a)).length()
	}
	slices.SortStableFunc(q.facets, func(a, b *facet) int { return cmp.Compare(area(b), area(a)) })
	free := map[[2]int]*facet{} // by each of their edges
	for _, f := range q.facets {
		for i := range 3 {
			free[f.edge(i)] = f
		}
	}
	var faces [][]int
	for _, f := range q.facets {
		if free[f.edge(0)] != nil {
			faces = append(faces, q.growFace(f, free))
		}
	}
	return faces
}

// growFace takes neighbours of seed for as long as the outline stays one loop,
// and keeps the last outline that was convex.
func (q *quickhull) growFace(seed *facet, free map[[2]int]*facet) []int {
	loop := slices.Clone(seed.corners[:])
	taken := []*facet{seed}
	best, bestTaken := slices.Clone(loop), 1
	for i := 0; i < len(loop); i++ {
		from, to := loop[i], loop[(i+1)%len(loop)]
		f := free[[2]int{to, from}]
		if f == nil || slices.Contains(taken, f) {
			continue
		}
		apex := f.corners[0] + f.corners[1] + f.corners[2] - from - to
		switch {
		case math.Abs(q.height(seed, apex)) > q.tolerance:
			continue
		case !slices.Contains(loop, apex):
			loop = slices.Insert(loop, i+1, apex)
		case len(loop) > 3 && apex == loop[(i+2)%len(loop)]:
			loop = slices.DeleteFunc(loop, func(v int) bool { return v == to })
		default:
			continue
		}
		taken, i = append(taken, f), -1
		if q.convex(loop, seed.unit) {
			best, bestTaken = slices.Clone(loop), len(taken)
		}
	}
	for _, f := range taken[:bestTaken] {
		for i := range 3 {
			delete(free, f.edge(i))
		}
	}
	return best
}

func (q *quickhull) convex(loop []int, normal point64) bool {
	for i, v := range loop {
		before, after := q.points[loop[(i+len(loop)-1)%len(loop)]], q.points[loop[(i+1)%len(loop)]]
		if after.sub(before).unit().cross(normal).dot(q.points[v].sub(before)) < -q.tolerance {
			return false
		}
	}
	return true
}
