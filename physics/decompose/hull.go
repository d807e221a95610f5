package decompose

import "slices"

const (
	hullVertices = 48          // the most that a trial hull has
	hullSlack    = span / 2048 // a point that is less far outside is left there
)

// hull is a trial hull, as triangles. A decomposition makes thousands, so it has
// none of the merged faces and adjacency of a physics shape.
type hull struct {
	vertices  []point
	facets    []facet
	volume    float64
	low, high point
}

type facet struct {
	corners [3]int32
	normal  point // of whole numbers, like offset
	offset  float64
	inverse float64 // of the normal's length
}

func (f *facet) height(p point) float64 { return float64((f.normal.dot(p) - f.offset) * f.inverse) }

// hullBuilder is Quickhull (Barber, Dobkin and Huhdanpaa), farthest point first. Points are
// rounded to whole units, which makes every test of a side exact.
type hullBuilder struct {
	vertices []point
	facets   []facet // all that were made
	live     []int32
	seen     []bool // of each facet: a vertex has replaced it
	outside  []outsidePoint
	edges    [][2]int32
}

type outsidePoint struct {
	at     point
	height float64
	facet  int32
}

// build returns the hull of points, which is at least a sheet thick.
func (b *hullBuilder) build(points []point) hull {
	h := hull{volume: b.volume(points), vertices: slices.Clone(b.vertices), facets: make([]facet, len(b.live))}
	for i, f := range b.live {
		h.facets[i] = b.facets[f]
	}
	h.low, h.high = bounds(h.vertices)
	return h
}

// volume is that of the hull which build would return.
func (b *hullBuilder) volume(points []point) float64 {
	points, seed := thicken(points, sheet)
	b.vertices, b.facets, b.live, b.seen, b.outside = b.vertices[:0], b.facets[:0], b.live[:0], b.seen[:0], b.outside[:0]
	for _, p := range seed {
		b.vertices = append(b.vertices, p.round())
	}
	if v := b.vertices; polygon(v[:3]).areaVector().dot(v[3].sub(v[0])) > 0 {
		v[1], v[2] = v[2], v[1]
	}
	for _, corners := range [...][3]int32{{0, 1, 2}, {1, 0, 3}, {2, 1, 3}, {0, 2, 3}} {
		b.addFacet(corners)
	}
	b.seen = append(b.seen[:4], true) // a facet that stands for none, until the first are assigned
	b.facets = append(b.facets, facet{})
	for _, p := range points {
		b.outside = append(b.outside, outsidePoint{at: p.round(), facet: 4})
	}
	for first := 0; len(b.vertices) < hullVertices; {
		apex, ok := b.assign(first)
		if !ok {
			break
		}
		first = len(b.facets)
		b.expand(apex)
	}
	var sum float64
	for _, i := range b.live {
		sum += b.facets[i].offset - b.facets[i].normal.dot(b.vertices[0])
	}
	return sum / 6
}

func (b *hullBuilder) addFacet(corners [3]int32) {
	a := b.vertices[corners[0]]
	normal := b.vertices[corners[1]].sub(a).cross(b.vertices[corners[2]].sub(a))
	b.live, b.seen = append(b.live, int32(len(b.facets))), append(b.seen, false)
	b.facets = append(b.facets, facet{corners, normal, normal.dot(a), 1 / max(normal.length(), 1)})
}

// assign gives the points that have lost their facet to those from first on, and returns the farthest of all.
func (b *hullBuilder) assign(first int) (apex point, ok bool) {
	kept, farthest := b.outside[:0], 0.0
	for _, p := range b.outside {
		if b.seen[p.facet] {
			p.height = 0
			for i := first; i < len(b.facets); i++ {
				if h := b.facets[i].height(p.at); h > p.height {
					p.height, p.facet = h, int32(i)
				}
			}
			if p.height == 0 {
				continue
			}
		}
		if kept = append(kept, p); p.height > farthest {
			apex, farthest = p.at, p.height
		}
	}
	b.outside = kept
	return apex, farthest > hullSlack
}

// expand replaces the facets that apex sees with a cone from their horizon.
func (b *hullBuilder) expand(apex point) {
	kept := b.live[:0]
	b.edges = b.edges[:0]
	for _, i := range b.live {
		f := &b.facets[i]
		if f.normal.dot(apex) <= f.offset {
			kept = append(kept, i)
			continue
		}
		b.seen[i] = true
		for k, from := range f.corners {
			to := f.corners[(k+1)%3]
			if twin := slices.Index(b.edges, [2]int32{to, from}); twin >= 0 {
				b.edges = slices.Delete(b.edges, twin, twin+1)
			} else {
				b.edges = append(b.edges, [2]int32{from, to})
			}
		}
	}
	b.live, b.vertices = kept, append(b.vertices, apex)
	for _, e := range b.edges {
		b.addFacet([3]int32{e[0], e[1], int32(len(b.vertices) - 1)})
	}
}

// thicken returns points, or a copy that is spread out where they are thinner than
// thickness, and a large tetrahedron among them.
func thicken(points []point, thickness float64) ([]point, [4]point) {
	for {
		seed, direction, width := tetrahedron(points, float64(0.9*thickness))
		if direction == (point{}) {
			return points, seed
		}
		pad := direction.scale((thickness - width) / 2)
		spread := make([]point, 0, 2*len(points))
		for _, p := range points {
			spread = append(spread, p.sub(pad), p.add(pad))
		}
		points = spread
	}
}

// tetrahedron returns a large one among points, or else a direction in which their width is under least.
func tetrahedron(points []point, least float64) (seed [4]point, thin point, width float64) {
	farthest := func(from, along point) (best point) {
		most := -1.0
		for _, p := range points {
			d := p.sub(from)
			d = d.sub(along.scale(d.dot(along)))
			if m := d.dot(d); m > most {
				best, most = p, m
			}
		}
		return best
	}
	a := farthest(points[0], point{})
	b := farthest(a, point{})
	along := b.sub(a).unit(axes[0])
	c := farthest(a, along)
	normal := along.cross(c.sub(a)).unit(along.perpendicular())
	var d point
	for _, direction := range [...]point{along, normal.cross(along), normal} {
		low, high, lowest, highest := extent(points, direction)
		if high-low < least {
			return seed, direction, high - low
		}
		if d = points[highest]; a.dot(direction)-low > high-a.dot(direction) {
			d = points[lowest]
		}
	}
	return [4]point{a, b, c, d}, point{}, 0
}
