package nav

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
)

// Status says how far a search got.
type Status uint8

const (
	// NoPath means that an end is off the mesh, or stale.
	NoPath Status = iota
	// Partial means that the end was not reached, and the path leads as near to it as the search came.
	Partial
	// Complete means that the path leads to the end.
	Complete
)

// String returns the status in words.
func (s Status) String() string {
	return [...]string{"no path", "partial", "complete"}[min(s, Complete)]
}

// greed is the weight of the distance left in A*. A little over 1 spares the search most of the near ties round a route.
const greed = 1.1

// node is a way into a polygon.
type node struct {
	at       id
	position vec     // where it enters
	cost     float32 // up to there
	estimate float32 // of the whole route
	parent   int32
	crossing int32 // the link that it came by, or -1
	closed   bool
}

// search is one run of A* over portals. It passes each where the straight line to the goal would, or as near
// to that as the portal allows, so its costs are close to those of the straightened path.
type search struct {
	*Query
	goal   id
	target vec
	weight float32 // of a metre left to go
	sure   bool    // the goal will be reached, so dead ends need no visit
}

// Reachable reports whether a path leads all the way from one point to another.
// It needs no search if they are on separate islands, or if there are no links or excluded areas.
func (q *Query) Reachable(from, to Point) bool {
	m := q.Mesh
	start, hasStart := q.locate(from)
	goal, hasGoal := q.locate(to)
	if !hasStart || !hasGoal || m.islands[m.region(start)] != m.islands[m.region(goal)] {
		return false
	}
	if q.islandsDecide() {
		return true
	}
	last := q.search(start, goal, flat(from.Position), flat(to.Position), 0)
	return q.nodes[last].at == goal
}

// islandsDecide reports whether every polygon of an island can be reached from every other.
func (q *Query) islandsDecide() bool {
	return len(q.Mesh.exits) == 0 && (q.Filter == nil || q.Filter.Exclude == 0)
}

// Corridor appends the polygons of a path, from from's own on. A link comes between the polygons at its ends.
// end is to or, if the status is Partial, the place where the corridor comes nearest to it.
func (q *Query) Corridor(corridor []Ref, from, to Point) (_ []Ref, end Point, _ Status) {
	end, status := q.route(from, to)
	return append(corridor, q.corridor...), end, status
}

// route leaves a path in q.corridor and q.corners.
func (q *Query) route(from, to Point) (end Point, _ Status) {
	q.corridor, q.corners = q.corridor[:0], q.corners[:0]
	m := q.Mesh
	start, hasStart := q.locate(from)
	goal, hasGoal := q.locate(to)
	if !hasStart || !hasGoal {
		return Point{}, NoPath
	}
	aim, target := goal, to.Position
	if m.islands[m.region(start)] != m.islands[m.region(goal)] {
		aim, target = q.nearestOn(start, to.Position)
	}
	last := q.search(start, aim, flat(from.Position), flat(target), q.MaxNodes)
	if q.nodes[last].at != aim {
		last = q.closestNode(to.Position)
	}
	for i := last; i >= 0; i = q.nodes[i].parent {
		n := &q.nodes[i]
		if q.corridor = append(q.corridor, m.ref(n.at)); n.crossing >= 0 {
			q.corridor = append(q.corridor, m.crossings[n.crossing].ref)
		}
	}
	slices.Reverse(q.corridor)
	end, status := to, Complete
	switch at := q.nodes[last].at; at {
	case goal:
	case aim:
		end, status = Point{target, m.ref(aim)}, Partial
	default:
		end, status = m.point(at, clampTo(m.edges(at), flat(to.Position))), Partial
	}
	q.corridor = q.tighten(q.corridor, from.Position, end.Position)
	return end, status
}

// closestNode returns the best node of the last search into the polygon that comes nearest to p.
func (q *Query) closestNode(p math32.Vector3) (closest int32) {
	m, least := q.Mesh, math32.Inf(1)
	for i := range q.nodes {
		n := &q.nodes[i]
		if d := m.polygon(n.at).gap(flat(p)); d.dot(d) > least {
			continue
		}
		c := m.lift(n.at, clampTo(m.edges(n.at), flat(p)))
		if d := m.separation(flat(c).sub(flat(p)), math32.Abs(c.Y-p.Y)); d < least || d == least && n.estimate < q.nodes[closest].estimate {
			closest, least = int32(i), d
		}
	}
	return closest
}

// search returns the node at the goal, or 0 if it found none within a positive limit.
func (q *Query) search(start, goal id, from, to vec, limit int) int32 {
	s := search{q, goal, to, greed * q.Mesh.thrift, limit <= 0 && q.islandsDecide()}
	if q.Filter != nil {
		for area := range Area(MaxAreas) {
			s.weight = math32.Min(s.weight, greed*q.Mesh.thrift*q.Filter.cost(area))
		}
	}
	q.begin()
	q.nodes, q.open = q.nodes[:0], q.open[:0]
	s.offer(&q.marks[int(q.Mesh.marks)+len(q.Mesh.crossings)], start, from, 0, -1, -1)
	for expanded := 0; len(q.open) > 0; {
		i := q.open.pop()
		n := &q.nodes[i]
		switch {
		case n.closed:
			continue
		case n.at == goal:
			return i
		case expanded == limit && expanded > 0:
			return 0
		}
		n.closed = true
		expanded++
		s.expand(i)
	}
	return 0
}

func (s *search) expand(i int32) {
	m, n := s.Mesh, &s.nodes[i]
	at, position, cost := n.at, n.position, n.cost
	t := &m.tiles[at.tile]
	p := &t.polygons[at.polygon]
	rate := s.Filter.cost(p.area)
	behind := nowhere
	if n.parent >= 0 && n.crossing < 0 {
		behind = s.nodes[n.parent].at
	}
	portals, marks := t.portals[p.firstPortal:p.endPortal], s.marks[t.firstMark:]
	hurried := s.sure && at.tile != s.goal.tile
	for j := range portals {
		e := &portals[j]
		mark := &marks[e.mark]
		if e.to == behind || e.deadEnd && hurried || mark.visit == s.visit && s.nodes[mark.node].closed || s.Filter != nil && !s.passes(&e.edge) {
			continue
		}
		entry := e.entry(position, s.target)
		s.offer(mark, e.to, entry, cost+float32(rate*position.distance(entry)), i, -1)
	}
	if t.firstExit != t.endExit {
		s.expandLinks(i, m.exits[t.firstExit:t.endExit], rate)
	}
}

func (s *search) expandLinks(i int32, exits []int32, rate float32) {
	m, n := s.Mesh, s.nodes[i]
	for _, index := range exits {
		c := &m.crossings[index]
		if c.from != n.at || !s.Filter.admits(c.Link.Area) || !s.Filter.admits(m.polygon(c.to).area) {
			continue
		}
		cost := n.cost + float32(rate*n.position.distance(flat(c.From.Position))) + float32(c.cost*s.Filter.cost(c.Link.Area))
		s.offer(&s.marks[m.marks+index], c.to, flat(c.To.Position), cost, i, index)
	}
}

// entry returns the point of an edge by which the way from p to target is shortest.
func (e *edge) entry(p, target vec) vec {
	d := e.b.sub(e.a)
	toP, toTarget := p.sub(e.a), target.sub(e.a)
	// The best point divides the feet of the two perpendiculars as their lengths do, on whichever side the target is.
	near, far := math32.Abs(d.cross(toP)), math32.Abs(d.cross(toTarget))
	along := float32(d.dot(toP)*far) + float32(d.dot(toTarget)*near)
	whole := float32(d.dot(d)*(near+far)) + 1e-30
	return e.a.lerp(e.b, unit(along/whole))
}

// offer opens a way through a portal or a link, unless there is a better one.
func (s *search) offer(mark *mark, at id, position vec, cost float32, parent, crossing int32) {
	weight := s.weight
	if s.Filter != nil && at == s.goal {
		weight = math32.Max(weight, s.Filter.cost(s.Mesh.polygon(at).area))
	}
	estimate := cost + float32(weight*position.distance(s.target))
	if mark.visit == s.visit {
		old := &s.nodes[mark.node]
		if old.closed || old.estimate <= estimate {
			return
		}
		old.closed = true
	}
	mark.visit, mark.node = s.visit, int32(len(s.nodes))
	// A literal would be built on the stack and copied, in loads that stall on the stores just before them.
	s.nodes = append(s.nodes, node{})
	n := &s.nodes[mark.node]
	n.at, n.position, n.cost, n.estimate, n.parent, n.crossing = at, position, cost, estimate, parent, crossing
	s.open.push(estimate, mark.node)
}
