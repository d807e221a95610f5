package geom

import (
	"errors"
	"math"

	"github.com/ingot3d/ingot/math32"
)

// This is Quickhull (Barber, Dobkin and Huhdanpaa), always taking the farthest
// point next, so that stopping early leaves a good simplification. Which side of
// a triangle a point lies on is decided exactly, on a grid of integers, so no
// input can leave the mesh torn or concave.

const (
	gridHalf = 1 << 18 // keeps a determinant within int64
	flatness = 1e-4    // of the longest side: closer to a face than this is on it
)

// Why points have no hull.
var (
	ErrFewPoints = errors.New("a hull needs at least 4 distinct points")
	ErrCollinear = errors.New("the points lie on one line")
	ErrFlat      = errors.New("the points lie in one plane")
)

type cell [3]int64

type facet struct {
	corners  [3]int
	normal   cell
	unit     point64
	outside  []int
	farthest int
	height   float64
}

type quickhull struct {
	points    []point64
	cells     []cell
	pitch     point64 // of the grid
	tolerance float64
	facets    []*facet
}

func newQuickhull(points []vec) *quickhull {
	bounds := math32.BoundPoints(points)
	middle, size := widen(bounds.Center()), widen(bounds.Size())
	q := &quickhull{tolerance: flatness * max(size.x, size.y, size.z)}
	pitch := func(side float64) float64 { return max(side, q.tolerance) / (2 * gridHalf) }
	q.pitch = point64{pitch(size.x), pitch(size.y), pitch(size.z)}
	snap := func(v, pitch float64) int64 { return int64(min(max(math.Round(v/pitch), -gridHalf), gridHalf)) }
	for _, v := range points {
		p := widen(v).sub(middle)
		q.points = append(q.points, p)
		if q.tolerance > 0 {
			q.cells = append(q.cells, cell{snap(p.x, q.pitch.x), snap(p.y, q.pitch.y), snap(p.z, q.pitch.z)})
		}
	}
	return q
}

func (q *quickhull) farthest(measure func(p point64) float64) (index int, best float64) {
	for i, p := range q.points {
		if m := measure(p); m > best {
			index, best = i, m
		}
	}
	return index, best
}

// seed starts with a large tetrahedron.
func (q *quickhull) seed() error {
	if len(q.cells) < 4 {
		return ErrFewPoints
	}
	a, _ := q.farthest(point64.length)
	from := q.points[a]
	b, _ := q.farthest(func(p point64) float64 { return p.sub(from).length() })
	line := q.points[b].sub(from).unit()
	c, width := q.farthest(func(p point64) float64 { return p.sub(from).cross(line).length() })
	if width <= 4*q.tolerance {
		return ErrCollinear
	}
	base := q.newFacet(a, b, c)
	d, height := q.farthest(func(p point64) float64 { return math.Abs(p.sub(from).dot(base.unit)) })
	if height <= 4*q.tolerance || q.side(base, d) == 0 {
		return ErrFlat
	}
	if q.side(base, d) > 0 {
		b, c = c, b
	}
	q.facets = []*facet{q.newFacet(a, b, c), q.newFacet(b, a, d), q.newFacet(c, b, d), q.newFacet(a, c, d)}
	for i := range q.points {
		q.assign(i, q.facets)
	}
	return nil
}

func (q *quickhull) newFacet(a, b, c int) *facet {
	var u, v cell
	for i := range u {
		u[i], v[i] = q.cells[b][i]-q.cells[a][i], q.cells[c][i]-q.cells[a][i]
	}
	n := cell{u[1]*v[2] - u[2]*v[1], u[2]*v[0] - u[0]*v[2], u[0]*v[1] - u[1]*v[0]}
	unit := point64{float64(n[0]) / q.pitch.x, float64(n[1]) / q.pitch.y, float64(n[2]) / q.pitch.z}.unit()
	return &facet{corners: [3]int{a, b, c}, normal: n, unit: unit}
}

// side is above 0 if point i is outside f.
func (q *quickhull) side(f *facet, i int) int64 {
	p, a := q.cells[i], q.cells[f.corners[0]]
	return f.normal[0]*(p[0]-a[0]) + f.normal[1]*(p[1]-a[1]) + f.normal[2]*(p[2]-a[2])
}

func (q *quickhull) height(f *facet, i int) float64 {
	return q.points[i].sub(q.points[f.corners[0]]).dot(f.unit)
}

// assign gives a point to the facet that it is farthest outside, if any.
func (q *quickhull) assign(i int, facets []*facet) {
	var best *facet
	var bestHeight float64
	for _, f := range facets {
		if q.side(f, i) > 0 {
			if h := q.height(f, i); h > bestHeight {
				best, bestHeight = f, h
			}
		}
	}
	if best != nil {
		best.outside = append(best.outside, i)
		if bestHeight > best.height {
			best.farthest, best.height = i, bestHeight
		}
	}
}

// expand adds the farthest point, and reports whether there was one.
func (q *quickhull) expand() bool {
	next := q.facets[0]
	for _, f := range q.facets {
		if f.height > next.height {
			next = f
		}
	}
	if next.height <= q.tolerance {
		return false
	}
	var kept, seen, cone []*facet
	lost := map[[2]int]bool{}
	for _, f := range q.facets {
		if q.side(f, next.farthest) <= 0 {
			kept = append(kept, f)
			continue
		}
		seen = append(seen, f)
		for i := range 3 {
			lost[f.edge(i)] = true
		}
	}
	for _, f := range seen {
		for i := range 3 {
			if e := f.edge(i); !lost[[2]int{e[1], e[0]}] {
				cone = append(cone, q.newFacet(e[0], e[1], next.farthest))
			}
		}
	}
	for _, f := range seen {
		for _, i := range f.outside {
			q.assign(i, cone)
		}
	}
	kept = append(kept, cone...)
	q.facets = kept
	return true
}

func (f *facet) edge(i int) [2]int { return [2]int{f.corners[i], f.corners[(i+1)%3]} }

// wrap returns the vertices and faces of the hull of points.
func wrap(points []vec, maxVertices int) ([]vec, [][]int, error) {
	for {
		q := newQuickhull(points)
		if err := q.seed(); err != nil {
			return nil, nil, err
		}
		for len(q.facets)/2+2 < maxVertices && q.expand() { // by Euler's formula
			continue
		}
		faces := q.merge()
		vertices, corners := compact(points, faces)
		if len(corners) == len(vertices) {
			return vertices, faces, nil
		}
		points = corners // without those that only lie along an edge
	}
}

// compact renumbers faces to the vertices that they use. Corners are those
// where at least three faces meet.
func compact(points []vec, faces [][]int) (vertices, corners []vec) {
	renumbered := map[int]int{}
	var meeting []int
	for _, face := range faces {
		for i, old := range face {
			index, ok := renumbered[old]
			if !ok {
				index, renumbered[old] = len(vertices), len(vertices)
				vertices, meeting = append(vertices, points[old]), append(meeting, 0)
			}
			face[i] = index
			meeting[index]++
		}
	}
	for i, v := range vertices {
		if meeting[i] >= 3 {
			corners = append(corners, v)
		}
	}
	return vertices, corners
}
