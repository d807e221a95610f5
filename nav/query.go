package nav

import "github.com/ingot3d/ingot/math32"

// Filter says which areas an agent enters, and what they cost it. The zero value enters all at the same cost.
// It is best to make the cheapest area cost 1: a lower cost makes every search look wider.
type Filter struct {
	Exclude uint64            // with bit a set, area a is not entered
	Cost    [MaxAreas]float32 // of a metre; 0, or anything else that is not positive, means 1
}

func (f *Filter) admits(a Area) bool { return f == nil || f.Exclude>>a&1 == 0 }

func (f *Filter) cost(a Area) float32 {
	if f == nil || !(f.Cost[a%MaxAreas] > 0) {
		return 1
	}
	return math32.Min(f.Cost[a%MaxAreas], 1e9)
}

// Query asks questions of a mesh. It holds scratch memory, so each goroutine needs its own, and once that has grown
// nothing allocates. An answer depends only on the arguments and the exported fields, which may change between calls.
//
// A method that takes a slice to fill appends to it. A position that is not finite is off the mesh.
type Query struct {
	Mesh     *Mesh
	Filter   *Filter        // nil enters every area at the same cost
	Reach    math32.Vector3 // half the size of the box in which Nearest looks; zero means 1 m sideways and 2 m up or down
	MaxNodes int            // a search gives a Partial result after passing this many edges; 0 means no limit

	marks []mark // for each polygon in a flood; for each portal, then each crossing, in a search
	visit uint32

	nodes   []node
	open    heap
	flooded []flooded
	gaps    []float32 // from a point to the boxes of some polygons

	corridor []Ref // of the last route
	corners  []Waypoint
	passed   []*portal // by the funnel, ending with finish
	finish   portal
	bends    []bend
	fan      []Ref
}

// NewQuery returns a query of m with default settings.
func NewQuery(m *Mesh) *Query { return &Query{Mesh: m} }

// mark says that something was reached in some visit, and which node stands for it.
type mark struct {
	visit uint32
	node  int32
}

// begin forgets all marks.
func (q *Query) begin() {
	if n := max(q.Mesh.polygons, int(q.Mesh.marks)+len(q.Mesh.crossings)+1); n > len(q.marks) {
		q.marks = make([]mark, n+n/4)
	}
	if q.visit++; q.visit == 0 {
		clear(q.marks)
		q.visit = 1
	}
}

// passes reports whether an edge leads to a polygon that the filter admits.
func (q *Query) passes(e *edge) bool {
	return e.to.tile >= 0 && (q.Filter == nil || q.Filter.admits(q.Mesh.polygon(e.to).area))
}

// locate returns the polygon of a point, if that is finite and not stale.
func (q *Query) locate(p Point) (id, bool) {
	at, ok := q.Mesh.find(p.Polygon)
	return at, ok && p.Position.IsFinite()
}

// ValidPrefix returns how many of a corridor's polygons and links, from its start, are not stale or excluded.
func (q *Query) ValidPrefix(corridor []Ref) int {
	for i, r := range corridor {
		if area := q.Mesh.Area(r); area == Blocked || !q.Filter.admits(area) {
			return i
		}
	}
	return len(corridor)
}
