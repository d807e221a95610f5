package outline

// How far an edge may stray from the cells' boundary, as squares of tenths of a cell.
const (
	towardsWall = 10 * 10
	fromWall    = 14 * 14
)

// Edge is a piece of a region's outline, with the region on its left.
type Edge struct {
	A, B   Point
	Beyond int32 // a region, Wall, or Seam minus a side
}

// segment is an edge with the steps that it stands for: count of them, from first, round a loop.
type segment struct {
	Edge
	steps        []step
	first, count int
}

func (s *segment) point(i int) Point {
	if i += s.first; i >= len(s.steps) {
		i -= len(s.steps)
	}
	return s.steps[i].from
}

// Edges returns the outline of a region, holes included, in a slice that it reuses.
func (t *Tracer) Edges(region int) []Edge {
	t.edges = t.edges[:0]
	for _, s := range t.findSegments(region) {
		t.edges = append(t.edges, s.Edge)
	}
	return t.edges
}

// simplify adds corners as Douglas and Peucker do, then more until no edge has swept over another
// corner (Saalfeld's condition), so that outlines never cross and no passage closes. Corners belong
// to the lattice and not to a loop, so two regions always agree on the edges between them.
func (t *Tracer) simplify() {
	for settled, r := 0, 0; settled < len(t.regions); r = (r + 1) % len(t.regions) {
		for t.refine(t.findSegments(r)) {
			settled = 0
		}
		settled++
	}
}

func (t *Tracer) findSegments(region int) []segment {
	t.segments = t.segments[:0]
	firstLoop := 0
	if region > 0 {
		firstLoop = t.regions[region-1].loops
	}
	for _, l := range t.loops[firstLoop:t.regions[region].loops] {
		steps, begin := t.steps[l.first:l.end], len(t.segments)
		for i, s := range steps {
			if t.corners[t.index(s.from)] {
				t.segments = append(t.segments, segment{Edge{A: s.from, Beyond: s.beyond}, steps, i, 0})
			}
		}
		own := t.segments[begin:]
		for i := range own {
			next := &own[(i+1)%len(own)]
			own[i].B, own[i].count = next.A, (next.first-own[i].first+len(steps)-1)%len(steps)+1
		}
	}
	return t.segments
}

// refine reports whether it added a corner.
func (t *Tracer) refine(segments []segment) (added bool) {
	for _, s := range segments {
		if s.Beyond >= Wall && t.fit(s) {
			added = true
		}
	}
	if added {
		return true
	}
	for i := range segments {
		if s := &segments[i]; s.Beyond >= Wall && s.disturbs(segments) {
			if at, _ := s.farthest(); at > 0 {
				t.corners[t.index(s.point(at))], added = true, true
			}
		}
	}
	return added
}

// fit splits a segment until it is close to its steps, and reports whether it had to.
func (t *Tracer) fit(s segment) bool {
	at, strays := s.farthest()
	if !strays {
		return false
	}
	corner := s.point(at)
	t.corners[t.index(corner)] = true
	head, tail := s, s
	head.B, head.count = corner, at
	tail.A, tail.first, tail.count = corner, (s.first+at)%len(s.steps), s.count-at
	t.fit(head)
	t.fit(tail)
	return true
}

// farthest returns the point that is farthest from the edge for its tolerance, or 0 if all are on it,
// and whether it is beyond that tolerance.
func (s *segment) farthest() (at int, strays bool) {
	dx, dz := int64(s.B.X-s.A.X), int64(s.B.Z-s.A.Z)
	length := dx*dx + dz*dz
	scale := max(length, 1)
	var worst int64
	for i := 1; i < s.count; i++ {
		p := s.point(i)
		px, pz := int64(p.X-s.A.X), int64(p.Z-s.A.Z)
		side, along := dx*pz-dz*px, dx*px+dz*pz
		distance := side * side // squared, times scale
		if along <= 0 {
			distance = (px*px + pz*pz) * scale
		} else if along > length {
			distance += (along - length) * (along - length)
		}
		if side < 0 && s.Beyond == Wall {
			distance *= towardsWall
		} else {
			distance *= fromWall
		}
		if distance > worst {
			worst, at = distance, i
		}
	}
	return at, worst*100 > towardsWall*fromWall*scale
}

// disturbs reports whether s lies along another segment, or has moved over its start.
func (s *segment) disturbs(all []segment) bool {
	const margin = 2
	x0, x1 := min(s.A.X, s.B.X)-margin, max(s.A.X, s.B.X)+margin
	z0, z1 := min(s.A.Z, s.B.Z)-margin, max(s.A.Z, s.B.Z)+margin
	for i := range all {
		o := &all[i]
		p := o.A
		switch {
		case uint32(p.X-x0) > uint32(x1-x0) || uint32(p.Z-z0) > uint32(z1-z0) || o == s:
		case p == s.A || p == s.B:
			if o.B == s.A || o.B == s.B {
				return true
			}
		default:
			side := Cross(s.A, s.B, p)
			if side == 0 && Between(s.A, s.B, p) || max(side, -side) <= margin*(x1-x0+z1-z0) && s.encloses(p) {
				return true
			}
		}
	}
	return false
}

// Between reports whether p, which is in line with a and b, is between them and at neither.
func Between(a, b, p Point) bool { return (a.X-p.X)*(b.X-p.X)+(a.Z-p.Z)*(b.Z-p.Z) < 0 }

// encloses reports whether p is between the edge and its steps.
func (s *segment) encloses(p Point) (inside bool) {
	a := s.B
	for i := 0; i <= s.count; i++ {
		b := s.point(i)
		if (a.Z > p.Z) != (b.Z > p.Z) && (Cross(a, b, p) > 0) == (b.Z > a.Z) {
			inside = !inside
		}
		a = b
	}
	return inside
}
