package decompose

import (
	"cmp"
	"slices"
)

// region is a convex cell of space, with the surface that lies in it.
type region struct {
	piece
	surface []polygon
	walls   []polygon
	final   bool // no plane divides it
}

// cut divides the mesh, worst region first, until each is within the tolerance or there are limit.
func (d *decomposer) cut(m *mesh, limit int) []piece {
	whole, _ := d.newRegion(m.triangles, boxWalls(m.size))
	regions := []region{whole}
	for len(regions) < limit {
		worst := -1
		for i := range regions {
			r := &regions[i]
			if !r.final && r.excess.depth > d.solid.tolerance && (worst < 0 || r.excess.volume > regions[worst].excess.volume) {
				worst = i
			}
		}
		if worst < 0 {
			break
		}
		if below, above, ok := d.divide(&regions[worst]); ok {
			regions[worst] = below
			regions = append(regions, above)
		} else {
			regions[worst].final = true
		}
	}
	pieces := make([]piece, len(regions))
	for i := range regions {
		pieces[i] = regions[i].piece
	}
	return pieces
}

func (d *decomposer) divide(r *region) (below, above region, ok bool) {
	by, ok := d.choosePlane(r)
	if !ok {
		return below, above, false
	}
	surfaces, _ := split(r.surface, by)
	walls, rim := split(r.walls, by)
	lid := loop(rim, by.normal)
	if len(lid) == 0 {
		return below, above, false
	}
	if below, ok = d.newRegion(surfaces[0], append(walls[0], lid)); ok {
		above, ok = d.newRegion(surfaces[1], append(walls[1], lid))
	}
	return below, above, ok
}

// newRegion reports false if none of the solid is in it. The corners of its share of
// the solid are those of the surface, and those of the cell that are inside.
func (d *decomposer) newRegion(surface, walls []polygon) (region, bool) {
	points := slices.Concat(surface...)
	corners := slices.Concat(walls...)
	middle := mean(corners)
	for _, corner := range corners {
		points = d.appendInside(points, corner, middle)
	}
	if len(points) == 0 {
		return region{}, false
	}
	return region{piece: d.newPiece(points), surface: surface, walls: walls}, true
}

// appendInside appends a cell's corner if it is inside the solid. The voxels cannot tell
// near the surface, so there a point a little towards the cell's middle stands for it.
func (d *decomposer) appendInside(points []point, corner, middle point) []point {
	reach := middle.sub(corner).length()
	step := middle.sub(corner).unit(point{}).scale(min(d.solid.pitch, reach/3))
	for range 4 {
		if d.solid.inside(corner) {
			return append(points, corner)
		}
		if !d.solid.surface[d.solid.index(corner)] {
			break
		}
		corner = corner.add(step)
	}
	return points
}

func mean(points []point) (sum point) {
	for _, p := range points {
		sum = sum.add(p)
	}
	return sum.scale(1 / float64(len(points)))
}

// boxWalls returns the faces of a box that is well clear of the mesh.
func boxWalls(size point) (walls []polygon) {
	margin := point{span / 8, span / 8, span / 8}
	low, size := margin.scale(-1), size.add(margin.scale(2))
	edge := func(i int) point { return axes[i%3].scale(size.dot(axes[i%3])) }
	for i := range axes {
		u, v := edge(i+1), edge(i+2)
		for _, at := range [...]point{low, low.add(edge(i))} {
			walls = append(walls, polygon{at, at.add(u), at.add(u).add(v), at.add(v)})
		}
	}
	return walls
}

// loop orders the corners of a convex polygon, and drops those that repeat.
func loop(corners []point, normal point) polygon {
	if len(corners) == 0 {
		return nil
	}
	middle, u := mean(corners), normal.perpendicular()
	v := normal.cross(u)
	turn := func(p point) float64 { // rises with the angle
		p = p.sub(middle).unit(u)
		if p.dot(v) < 0 {
			return 3 + p.dot(u)
		}
		return 1 - p.dot(u)
	}
	slices.SortStableFunc(corners, func(a, b point) int { return cmp.Compare(turn(a), turn(b)) })
	return slices.CompactFunc(corners, func(a, b point) bool { return a.sub(b).length() < 1e-3 })
}
