package decompose

import (
	"cmp"
	"math"
	"slices"
)

const (
	facePlanes = 8    // how many of a region's own planes are tried
	clearance  = 1    // between such a face and the cut, so that it is all on one side
	fewFaces   = 1000 // a region with more is simplified for its trials
	evenness   = 0.1  // the worth of equal halves, as a share of the region's excess
)

// planeSearch tries planes on the edges of a region.
type planeSearch struct {
	*decomposer
	region *region
	points []point
	edges  [][2]int32
	middle point // of the cell

	heights []float64
	sides   [2][]point
	best    plane
	cost    float64
}

// choosePlane returns the plane that leaves the least volume in the two hulls. It tries
// some across each axis, and those of the largest faces, which follow a crease exactly.
func (d *decomposer) choosePlane(r *region) (plane, bool) {
	s := planeSearch{decomposer: d, region: r, middle: mean(slices.Concat(r.walls...)), cost: math.Inf(1)}
	s.gatherEdges()
	for _, axis := range axes {
		for _, t := range [...]float64{0.5, 0.25, 0.75} {
			s.try(plane{axis, r.hull.low.lerp(r.hull.high, t).dot(axis)})
		}
		s.try(plane{axis, r.excess.deepest.dot(axis)})
	}
	step := r.hull.high.sub(r.hull.low).dot(s.best.normal)
	for _, share := range [...]float64{1.0 / 8, 1.0 / 16, 1.0 / 32} {
		s.tryBeside(s.best, float64(step*share))
	}
	for _, face := range s.largestFaces() {
		s.tryBeside(face, clearance)
	}
	return s.best, !math.IsInf(s.cost, 1)
}

// gatherEdges welds the surface's vertices. It clusters those of a dense one, which bounds the cost of a trial.
func (s *planeSearch) gatherEdges() {
	density := 1.0
	if r := s.region; len(r.surface) > fewFaces {
		density = 24 / r.hull.high.sub(r.hull.low).longest()
	}
	numbers, known := map[[3]int32]int32{}, map[[2]int32]bool{}
	number := func(p point) int32 {
		cell := p.scale(density).round()
		key := [3]int32{int32(cell.x), int32(cell.y), int32(cell.z)}
		n, ok := numbers[key]
		if !ok {
			n = int32(len(s.points))
			numbers[key], s.points = n, append(s.points, p)
		}
		return n
	}
	for _, face := range s.region.surface {
		from := number(face[len(face)-1])
		for _, p := range face {
			to := number(p)
			if edge := [2]int32{min(from, to), max(from, to)}; from != to && !known[edge] {
				known[edge], s.edges = true, append(s.edges, edge)
			}
			from = to
		}
	}
	for _, wall := range s.region.walls {
		for _, corner := range wall {
			s.points = s.appendInside(s.points, corner, s.middle)
		}
	}
	s.heights = make([]float64, len(s.points))
}

// largestFaces returns the planes that hold the most of the surface, of those that pass through the hull.
func (s *planeSearch) largestFaces() (planes []plane) {
	type flat struct {
		plane
		area, largest float64
	}
	var flats []flat
	numbers := map[[4]int32]int{}
	least := s.solid.pitch * s.solid.pitch / 4
	for _, face := range s.region.surface {
		normal := face.areaVector()
		area := normal.length()
		if area < least {
			continue
		}
		if normal = normal.unit(axes[0]); normal.dot(point{0.31, 0.83, 0.47}) < 0 { // the same for either winding
			normal = normal.scale(-1)
		}
		p, rough := plane{normal, normal.dot(face[0])}, normal.scale(256).round()
		key := [4]int32{int32(rough.x), int32(rough.y), int32(rough.z), int32(p.offset / hullSlack)}
		n, ok := numbers[key]
		if !ok {
			n = len(flats)
			numbers[key], flats = n, append(flats, flat{})
		}
		if flats[n].area += area; area > flats[n].largest {
			flats[n].plane, flats[n].largest = p, area
		}
	}
	slices.SortStableFunc(flats, func(a, b flat) int { return cmp.Compare(b.area, a.area) })
	for _, f := range flats {
		low, high, _, _ := extent(s.region.hull.vertices, f.normal)
		if min(f.offset-low, high-f.offset) > sheet {
			if planes = append(planes, f.plane); len(planes) == facePlanes {
				break
			}
		}
	}
	return planes
}

func (s *planeSearch) tryBeside(p plane, distance float64) {
	s.try(plane{p.normal, p.offset - distance})
	s.try(plane{p.normal, p.offset + distance})
}

func (s *planeSearch) try(by plane) {
	h := &s.region.hull
	low, high, _, _ := extent(h.vertices, by.normal)
	if min(by.offset-low, high-by.offset) < sheet {
		return
	}
	below, above := s.halves(by)
	if len(below) == 0 || len(above) == 0 {
		return
	}
	a, b := s.builder.volume(below), s.builder.volume(above)
	// No one cut takes anything from a ring's hull. The best is then in the middle, across its length.
	uneven := math.Abs(a-b)/(a+b) - (high-low)/h.high.sub(h.low).length()
	if cost := a + b + float64(evenness*min(s.region.excess.volume, h.volume)*uneven); cost < s.cost {
		s.best, s.cost = by, cost
	}
}

// halves returns the corners of the solid on each side of a plane. The next call reuses them.
func (s *planeSearch) halves(by plane) (below, above []point) {
	s.sides = [2][]point{s.sides[0][:0], s.sides[1][:0]}
	for _, wall := range s.region.walls {
		for i, from := range wall {
			to := wall[(i+1)%len(wall)]
			if a, b := by.height(from), by.height(to); side(a) != side(b) {
				s.sides[0] = s.appendInside(s.sides[0], from.lerp(to, a/(a-b)), s.middle.sub(by.normal.scale(by.height(s.middle))))
			}
		}
	}
	for i, p := range s.points {
		s.heights[i] = by.height(p)
	}
	for _, e := range s.edges {
		if a, b := s.heights[e[0]], s.heights[e[1]]; side(a) != side(b) {
			s.sides[0] = append(s.sides[0], s.points[e[0]].lerp(s.points[e[1]], a/(a-b)))
		}
	}
	s.sides[1] = append(s.sides[1], s.sides[0]...)
	for i, p := range s.points {
		k := side(s.heights[i])
		s.sides[k] = append(s.sides[k], p)
	}
	return s.sides[0], s.sides[1]
}
