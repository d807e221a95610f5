package nav

import "github.com/ingot3d/ingot/math32"

// Waypoint is a corner of a path, at the height of the ground.
type Waypoint struct {
	Position math32.Vector3
	Link     Ref // if not 0, the way to the next waypoint is this link; see Mesh.Crossing
}

// Path appends the corners of a path between the points of the mesh that are nearest to from and to, both ends included.
// If to cannot be reached, the path is Partial and ends as near to it as it can.
func (q *Query) Path(path []Waypoint, from, to math32.Vector3) ([]Waypoint, Status) {
	start, _ := q.Nearest(from)
	goal, _ := q.Nearest(to)
	_, status := q.route(start, goal)
	if status != NoPath {
		path = append(append(path, Waypoint{Position: start.Position}), q.corners...)
	}
	return path, status
}

// Corners appends the corners of the shortest way along a corridor, from a position in its first polygon to one in
// its last. The start is left out, and the end is not. A link gives two corners: its start, which names it, and its end.
// With a positive limit it stops after that many, and reads no more of the corridor than it must.
//
// If the corridor is stale or broken part of the way along, the corners end in the last good polygon, as near to to as they can.
func (q *Query) Corners(corners []Waypoint, corridor []Ref, from, to math32.Vector3, limit int) []Waypoint {
	return q.straighten(corners, corridor, from, to, limit, false)
}

// straighten is Corners, for a caller that may know that the corridor is whole and to is on the ground at its end.
func (q *Query) straighten(corners []Waypoint, corridor []Ref, from, to math32.Vector3, limit int, grounded bool) []Waypoint {
	q.bends = q.bends[:0]
	if len(corridor) == 0 || !from.IsFinite() || !to.IsFinite() {
		return corners
	}
	m := q.Mesh
	at, ok := m.find(corridor[0])
	if !ok {
		return corners
	}
	f := funnel{Query: q, corners: corners, room: limit, at: at, rest: corridor[1:], length: len(corridor), target: to, grounded: grounded}
	if limit <= 0 {
		f.room = 2*len(corridor) + 1
	}
	for start := clampTo(m.edges(at), flat(from)); ; {
		f.pull(start)
		if f.link == nil || f.room == 0 {
			return f.corners
		}
		f.add(Waypoint{Position: f.link.To.Position})
		start, f.at, f.rest = flat(f.link.To.Position), f.link.to, f.rest[2:]
	}
}

// funnel straightens a corridor one walk at a time, where a walk ends at a link or at the target.
type funnel struct {
	*Query
	corners  []Waypoint
	room     int
	target   math32.Vector3
	grounded bool

	length int   // of the corridor
	at     id    // the last polygon read
	rest   []Ref // those after it
	ended  bool  // the last portal passed is the walk's end
	link   *crossing
}

func (f *funnel) add(w Waypoint) {
	if f.room > 0 {
		f.corners = append(f.corners, w)
		f.room--
	}
}

// pull adds the corners of one walk, by the funnel algorithm.
func (f *funnel) pull(apex vec) {
	f.passed, f.ended, f.link = f.passed[:0], false, nil
	first := f.length - len(f.rest) - 1
	var left, right vec // from the apex
	leftAt, rightAt := -1, -1
	for i := 0; f.room > 0 && (i < len(f.passed) || f.read()); i++ {
		p := f.passed[i]
		l, r := p.b.sub(apex), p.a.sub(apex)
		if leftAt < 0 {
			tolerance := f.Mesh.toleranceSq(apex)
			// A portal that the apex stands on narrows nothing.
			if p.a != apex && p.b != apex && (l.dot(r) > tolerance || p.closest(apex).distanceSq(apex) > tolerance) {
				left, right, leftAt, rightAt = l, r, i, i
			}
			continue
		}
		narrowsRight, narrowsLeft := right.cross(r) >= 0, left.cross(l) <= 0
		var side int
		switch {
		case left.cross(r) > 0 && narrowsRight:
			i, side = leftAt, leftEnd
		case right.cross(l) < 0 && narrowsLeft:
			i, side = rightAt, rightEnd
		default:
			if narrowsRight {
				right, rightAt = r, i
			}
			if narrowsLeft {
				left, leftAt = l, i
			}
			continue
		}
		p = f.passed[i]
		apex, leftAt = p.end(side), -1
		f.add(Waypoint{Position: apex.at(p.heights[side])})
		if p.loose[side] {
			f.bends = append(f.bends, bend{first + i, side})
		}
	}
	switch {
	case f.room == 0:
	case f.link != nil:
		f.add(Waypoint{f.link.From.Position, f.link.ref})
	case f.grounded:
		f.add(Waypoint{Position: f.target})
	default:
		f.add(Waypoint{Position: f.Mesh.lift(f.at, f.finish.a)})
	}
}

// read adds the walk's next portal, and reports whether there was one. The last is a point.
func (f *funnel) read() bool {
	if f.ended {
		return false
	}
	m := f.Mesh
	if len(f.rest) > 0 {
		next := f.rest[0]
		if p := m.portal(f.at, next.id()); p != nil && m.ref(p.to) == next {
			f.passed, f.at, f.rest = append(f.passed, p), p.to, f.rest[1:]
			return true
		}
		if c := m.findCrossing(next); c != nil && c.from == f.at && len(f.rest) > 1 && f.rest[1] == c.To.Polygon {
			f.link = c
		}
	}
	end := flat(f.target)
	if f.link != nil {
		end = flat(f.link.From.Position)
	} else if !f.grounded {
		end = clampTo(m.edges(f.at), end)
	}
	f.finish = portal{edge: edge{a: end, b: end}}
	f.passed, f.ended = append(f.passed, &f.finish), true
	return true
}

// toleranceSq is the square of the distance within which rounding may have moved a point near p.
func (m *Mesh) toleranceSq(p vec) float32 {
	return float32(p.dot(p)*1e-13) + float32(float32(m.cell*m.cell)*1e-7)
}
