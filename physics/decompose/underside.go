package decompose

import (
	"cmp"
	"slices"
)

// maxRim bounds the cost of closing an underside. A mesh with more open edges on the floor stays open.
const maxRim = 512

// solidOf voxelizes a mesh. Artists leave out the faces that a prop stands on, so it
// first adds those to the mesh, wherever they make it enclose something.
func solidOf(m *mesh, tolerance float64) (*voxels, error) {
	own, lids := len(m.triangles), fill(m.floorRim())
	m.triangles = append(m.triangles, lids...)
	solid, err := voxelize(m, tolerance)
	if err != nil {
		return nil, err
	}
	kept := slices.DeleteFunc(m.triangles[own:], func(lid polygon) bool {
		return solid.distance[solid.index(mean(lid).add(point{y: solid.pitch}))] > 0
	})
	if m.triangles = m.triangles[:own+len(kept)]; len(kept) == len(lids) {
		return solid, nil
	}
	return voxelize(m, tolerance)
}

// floorRim returns the loops of edges at the mesh's lowest Y that have a triangle on only one side.
// Each edge runs towards +X.
func (m *mesh) floorRim() (rim [][2]point) {
	if m.size.y <= sheet {
		return nil
	}
	uses := map[[2]point]int{}
	for _, t := range m.triangles {
		for i, a := range t {
			b := t[(i+1)%3]
			if max(a.y, b.y) > hullSlack {
				continue
			}
			a, b = point{x: a.x, z: a.z}.round(), point{x: b.x, z: b.z}.round()
			if cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.z, b.z)) > 0 {
				a, b = b, a
			}
			edge := [2]point{a, b}
			if uses[edge]++; uses[edge] == 1 && a != b {
				rim = append(rim, edge)
			}
		}
	}
	if rim = slices.DeleteFunc(rim, func(edge [2]point) bool { return uses[edge] > 1 }); len(rim) > maxRim {
		return nil
	}
	for before := -1; before != len(rim); {
		before = len(rim)
		meeting := map[point]int{}
		for _, edge := range rim {
			meeting[edge[0]]++
			meeting[edge[1]]++
		}
		rim = slices.DeleteFunc(rim, func(edge [2]point) bool { return min(meeting[edge[0]], meeting[edge[1]]) < 2 })
	}
	return rim
}

// fill covers the inside of a rim, by the even-odd rule, with trapezoids of two triangles each.
func fill(rim [][2]point) (triangles []polygon) {
	var stops []float64
	for _, edge := range rim {
		stops = append(stops, edge[0].x, edge[1].x)
	}
	slices.Sort(stops)
	stops = slices.Compact(stops)
	for i := 1; i < len(stops); i++ {
		var across [][2]point
		for _, edge := range rim {
			if a, b := edge[0], edge[1]; a.x <= stops[i-1] && b.x >= stops[i] {
				at := func(x float64) point { return a.lerp(b, (x-a.x)/(b.x-a.x)) }
				across = append(across, [2]point{at(stops[i-1]), at(stops[i])})
			}
		}
		slices.SortStableFunc(across, func(a, b [2]point) int { return cmp.Compare(a[0].z+a[1].z, b[0].z+b[1].z) })
		for ; len(across) >= 2; across = across[2:] {
			near, far := across[0], across[1]
			triangles = append(triangles, polygon{near[0], near[1], far[1]}, polygon{near[0], far[1], far[0]})
		}
	}
	return triangles
}
