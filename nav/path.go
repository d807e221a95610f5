package nav

import "github.com/ingot3d/ingot/math32"

// Waypoint is a corner of a path, at the height of the ground.
type Waypoint struct {
	Position math32.Vector3
	Link     Ref // if not 0, the way to the next waypoint is this link; see Mesh.Crossing
}

// portal is an edge that a path passes, as seen by the walker.
type portal struct {
	left, right vec
	from        id
}

// Path appends the corners of a path between the points of the mesh that are nearest to from and to, both ends included.
// If to cannot be reached, the path is Partial and ends as near to it as it can.
func (q *Query) Path(path []Waypoint, from, to math32.Vector3) ([]Waypoint, Status) {
	start, _ := q.Nearest(from)
	goal, _ := q.Nearest(to)
	corridor, end, status := q.Corridor(q.corridor[:0], start, goal)
	if q.corridor = corridor; status == NoPath {
		return path, NoPath
	}
	return q.Corners(append(path, Waypoint{Position: start.Position}), corridor, start.Position, end.Position, 0), status
}

// Corners appends the corners of the shortest way along a corridor, from a position in its first polygon to one in
// its last. The start is left out, and the end is not. A link gives two corners: its start, which names it, and its end.
// With a positive limit it stops after that many, and reads no more of the corridor than it must.
//
// If the corridor is stale or broken part of the way along, the corners end in the last good polygon, as near to to as they can.
func (q *Query) Corners(corners []Waypoint, corridor []Ref, from, to math32.Vector3, limit int) []Waypoint {
	if len(corridor) == 0 || !from.IsFinite() || !to.IsFinite() {
		return corners
	}
	m := q.Mesh
	at, ok := m.find(corridor[0])
	if !ok {
		return corners
	}
	f := funnel{Query: q, corners: corners, room: limit, at: at, rest: corridor[1:], target: flat(to)}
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
	corners []Waypoint
	room    int
	target  vec

	at    id    // the last polygon read
	rest  []Ref // those after it
	ended bool  // the last portal is the walk's end
	link  *crossing
}

func (f *funnel) add(w Waypoint) {
	if f.room > 0 {
		f.corners = append(f.corners, w)
		f.room--
	}
}

// pull adds the corners of one walk, by the funnel algorithm.
func (f *funnel) pull(apex vec) {
	f.portals, f.ended, f.link = f.portals[:0], false, nil
	var left, right vec // from the apex
	leftAt, rightAt := -1, -1
	for i := 0; f.room > 0 && (i < len(f.portals) || f.read()); i++ {
		p := &f.portals[i]
		l, r := p.left.sub(apex), p.right.sub(apex)
		if leftAt < 0 {
			// A portal that the apex stands on narrows nothing.
			if e := (edge{a: p.right, b: p.left}); e.closest(apex).distanceSq(apex) > f.Mesh.toleranceSq(apex) {
				left, right, leftAt, rightAt = l, r, i, i
			}
			continue
		}
		switch {
		case right.cross(r) >= 0 && left.cross(r) > 0:
			i, apex = leftAt, f.portals[leftAt].left
		case left.cross(l) <= 0 && right.cross(l) < 0:
			i, apex = rightAt, f.portals[rightAt].right
		default:
			if right.cross(r) >= 0 {
				right, rightAt = r, i
			}
			if left.cross(l) <= 0 {
				left, leftAt = l, i
			}
			continue
		}
		f.add(Waypoint{Position: f.Mesh.lift(f.portals[i].from, apex)})
		leftAt = -1
	}
	switch {
	case f.room == 0:
	case f.link != nil:
		f.add(Waypoint{f.link.From.Position, f.link.ref})
	default:
		f.add(Waypoint{Position: f.Mesh.lift(f.at, f.portals[len(f.portals)-1].left)})
	}
}

// read adds the walk's next portal, and reports whether there was one. The last is a point.
func (f *funnel) read() bool {
	if f.ended {
		return false
	}
	m := f.Mesh
	if len(f.rest) > 0 {
		if next, ok := m.find(f.rest[0]); ok {
			edges := m.edges(f.at)
			for i := range edges {
				if e := &edges[i]; e.to == next {
					f.portals = append(f.portals, portal{e.b, e.a, f.at})
					f.at, f.rest = next, f.rest[1:]
					return true
				}
			}
		} else if c := m.findCrossing(f.rest[0]); c != nil && c.from == f.at && len(f.rest) > 1 && f.rest[1] == c.To.Polygon {
			f.link = c
		}
	}
	end := clampTo(m.edges(f.at), f.target)
	if f.link != nil {
		end = flat(f.link.From.Position)
	}
	f.portals, f.ended = append(f.portals, portal{end, end, f.at}), true
	return true
}

// toleranceSq is the square of the distance within which rounding may have moved a point near p.
func (m *Mesh) toleranceSq(p vec) float32 {
	return float32(p.dot(p)*1e-13) + float32(float32(m.cell*m.cell)*1e-7)
}
