package nav

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
)

// bend is a corner of a path where there may be no wall, such as the corner of a tile.
type bend struct {
	index int // the portal is from this polygon of the corridor to the next
	side  int
}

// maxPasses bounds the tightening of one corridor. A pass moves it past one more corner at every bend.
const maxPasses = 32

// tighten moves a corridor to the other side of each corner that its path bends round for no reason,
// and leaves the path's corners in q.corners.
func (q *Query) tighten(corridor []Ref, from, to math32.Vector3) []Ref {
	for pass := 0; ; pass++ {
		q.corners = q.straighten(q.corners[:0], corridor, from, to, 0, true)
		if pass == maxPasses {
			return corridor
		}
		untouched := len(corridor)
		before := untouched
		for _, b := range slices.Backward(q.bends) {
			if b.index+1 >= untouched {
				continue
			}
			if first, last := q.fanRound(corridor[:untouched], b); first < last && q.otherFan(corridor, first, last, b) {
				corridor, untouched = slices.Replace(corridor, first+1, last, q.fan...), first+1
			}
		}
		if untouched == before {
			return corridor
		}
	}
}

// corner returns an end of the portal that follows a polygon of a corridor, if one does.
func (q *Query) corner(corridor []Ref, i, side int) (vec, bool) {
	if i < 0 || i+1 >= len(corridor) || corridor[i].IsLink() {
		return vec{}, false
	}
	if p := q.Mesh.portal(corridor[i].id(), corridor[i+1].id()); p != nil {
		return p.end(side), true
	}
	return vec{}, false
}

// fanRound returns the first and last of the corridor's polygons that meet at a bend.
func (q *Query) fanRound(corridor []Ref, b bend) (first, last int) {
	pivot, _ := q.corner(corridor, b.index, b.side)
	meets := func(i int) bool { v, ok := q.corner(corridor, i, b.side); return ok && v == pivot }
	for first = b.index; meets(first - 1); {
		first--
	}
	for last = b.index; meets(last); {
		last++
	}
	return first, last
}

// otherFan leaves in q.fan the polygons between two of a corridor's, the other way round a bend.
// It reports false if a wall or dearer ground is in the way.
func (q *Query) otherFan(corridor []Ref, first, last int, b bend) bool {
	const maxFan = 16
	m := q.Mesh
	pivot, _ := q.corner(corridor, b.index, b.side)
	cheapest := math32.Inf(1)
	for _, r := range corridor[first : last+1] {
		cheapest = math32.Min(cheapest, q.Filter.cost(m.Area(r)))
	}
	if math32.Max(q.Filter.cost(m.Area(corridor[first])), q.Filter.cost(m.Area(corridor[last]))) > cheapest {
		return false
	}
	q.fan = q.fan[:0]
	for at := corridor[first].id(); len(q.fan) < maxFan; q.fan = append(q.fan, m.ref(at)) {
		portals := m.portals(at)
		i := slices.IndexFunc(portals, func(p portal) bool { return p.end(b.side^1) == pivot })
		if i < 0 || !q.passes(&portals[i].edge) {
			return false
		}
		at = portals[i].to
		if at == corridor[last].id() {
			return true
		}
		if q.Filter.cost(m.polygon(at).area) > cheapest || slices.Contains(corridor[max(first-1, 0):min(last+2, len(corridor))], m.ref(at)) {
			return false
		}
	}
	return false
}
