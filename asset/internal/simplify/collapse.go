package simplify

import (
	"cmp"
	"math"
	"slices"

	"github.com/ingot3d/ingot/asset/internal/surface"
)

const (
	// A point with more triangles than this waits for its neighbours to take some away.
	mostBlades = 48
	mostTries  = 8
)

// collapse is the one that is being weighed, in memory that the next uses again.
type collapse struct {
	from, to uint32

	fan      []blade
	ring     []neighbor
	slots    []uint32 // by point: its index in ring, if it is there
	onBorder bool
	order    []neighbor

	kept, gone []*blade
	drift      float64
	targets    []target
	moves      []move
}

// blade is a triangle at the point that moves.
type blade struct {
	corner uint32
	rim    [2]uint32 // the other two points, in order

	// These are for one that is kept, as it would be afterwards.
	shape   surface.Triangle
	normal  surface.Vec // as long as twice the area
	foot    surface.Foot
	sources [attributeKinds]uint32
	grouped bool
	turned  bool // away from its normals, so that it needs its own
}

type neighbor struct {
	point   uint32
	balance int32   // edges to it less edges from it, which is 0 except along a border
	square  float64 // of the quadric error
	rank    float64
}

func next(corner uint32) uint32 {
	if corner%3 == 2 {
		return corner - 2
	}
	return corner + 1
}

// gather finds the triangles and the neighbours of a point, and unlinks the corners that are gone.
func (s *simplifier) gather(p uint32) {
	c := &s.collapse
	c.from, c.fan, c.ring = p, c.fan[:0], c.ring[:0]
	for link := &s.points[p].firstCorner; *link != none; {
		corner := *link
		if s.corners[corner] == none {
			*link = s.nextCorner[corner]
			continue
		}
		link = &s.nextCorner[corner]
		second := next(corner)
		c.fan = slices.Grow(c.fan, 1)[:len(c.fan)+1]
		b := &c.fan[len(c.fan)-1]
		b.corner, b.rim = corner, [2]uint32{s.corners[second], s.corners[next(second)]}
		c.meet(b.rim[0]).balance++
		c.meet(b.rim[1]).balance--
	}
	c.onBorder = slices.ContainsFunc(c.ring, func(n neighbor) bool { return n.balance != 0 })
}

func (c *collapse) meet(p uint32) *neighbor {
	if slot := c.slots[p]; int(slot) >= len(c.ring) || c.ring[slot].point != p {
		c.slots[p], c.ring = uint32(len(c.ring)), append(c.ring, neighbor{point: p})
	}
	return &c.ring[c.slots[p]]
}

// tryPoint collapses p if that can be done within the threshold, and otherwise notes what it may cost.
func (s *simplifier) tryPoint(p uint32) {
	c, w := &s.collapse, &s.waiting[s.points[p].slot]
	least := s.points[p].least
	if float64(least) > s.threshold {
		w.cost = least
		return
	}
	if s.gather(p); len(c.fan) == 0 {
		w.point = none
		return
	}
	cheapest := math.Inf(1)
	if len(c.fan) <= mostBlades {
		cheapest = s.rankNeighbors()
		for _, n := range c.order[:min(len(c.order), mostTries)] {
			cost := s.weigh(n.point)
			if cost <= s.threshold {
				s.cost, w.point = max(s.cost, cost, math.Sqrt(n.square), float64(least)), none
				s.commit()
				return
			}
			cheapest = min(cheapest, cost)
		}
	}
	w.cost = float32(cheapest * (1 + 1e-6)) // still above the threshold when it is rounded
}

// rankNeighbors orders those whose quadric error is within the threshold, and returns the least error of the rest.
func (s *simplifier) rankNeighbors() float64 {
	c, rest := &s.collapse, math.Inf(1)
	c.order = c.order[:0]
	for _, n := range c.ring {
		if c.onBorder && n.balance == 0 {
			continue
		}
		place := s.places[n.point]
		if n.square = s.points[c.from].quadric.meanSquare(place); c.onBorder && s.borders != nil {
			n.square = max(n.square, s.borders[c.from].meanSquare(place))
		}
		if n.square <= s.threshold*s.threshold {
			// Where the surface is flat, short edges go first, which keeps triangles plump.
			n.rank = n.square + float64(1e-5*place.Sub(s.places[c.from]).Square())
			c.order = append(c.order, n)
		} else if n.square < rest {
			rest = n.square
		}
	}
	slices.SortStableFunc(c.order, func(a, b neighbor) int { return cmp.Compare(a.rank, b.rank) })
	return math.Sqrt(rest)
}

// weigh plans the collapse onto a neighbour, and returns its cost. Once that is over the threshold it looks no further.
func (s *simplifier) weigh(to uint32) float64 {
	c := &s.collapse
	c.to, c.kept, c.gone = to, c.kept[:0], c.gone[:0]
	for i := range c.fan {
		b := &c.fan[i]
		if b.rim[0] == to || b.rim[1] == to {
			c.gone = append(c.gone, b)
			continue
		}
		b.shape = surface.Triangle{s.places[to], s.places[b.rim[0]], s.places[b.rim[1]]}
		if b.normal = b.shape.Normal(); s.folds(b) {
			return math.Inf(1)
		}
		c.kept = append(c.kept, b)
	}
	for _, b := range c.kept {
		b.foot = b.shape.Nearest(s.places[c.from])
	}
	change := s.motionCost()
	for i := range s.attributes {
		change = max(change, s.attributeCost(&s.attributes[i]))
	}
	before := float64(s.points[c.from].drift)
	if c.drift = math.Sqrt(float64(before*before) + float64(change*change)); c.drift > s.threshold {
		return c.drift
	}
	cost := c.drift
	for _, b := range c.kept {
		// Where the whole triangle is of the scale of the error, as on a strap or a wire, it has no one way to face.
		if b.turned = s.facesAway(b); b.turned {
			_, square := b.shape.LongestEdge()
			cost = max(cost, math.Sqrt(square)/4)
		}
	}
	if cost > s.threshold {
		return cost
	}
	return max(cost, s.placeSamples())
}

// leastCosine is of the most that a triangle may turn: about 78 degrees.
const leastCosine = 0.2

func cosine(a, b surface.Vec) float64 {
	if squares := a.Square() * b.Square(); squares > 0 {
		return a.Dot(b) / math.Sqrt(squares)
	}
	return 0
}

func (s *simplifier) before(b *blade) surface.Triangle {
	return surface.Triangle{s.places[s.collapse.from], b.shape[1], b.shape[2]}
}

// hasArea is false of a triangle so thin that rounding decides which way it faces.
func hasArea(t *surface.Triangle, normal surface.Vec) bool {
	_, square := t.LongestEdge()
	return normal.Square() > weldDistance*weldDistance*square
}

// folds reports whether the collapse would turn a triangle over, or squash it into a line.
func (s *simplifier) folds(b *blade) bool {
	before := s.before(b)
	normal := before.Normal()
	return (cosine(normal, b.normal) < leastCosine || !hasArea(&b.shape, b.normal)) && hasArea(&before, normal)
}

// facesAway catches a triangle that many collapses turn over by degrees. It goes by the
// normals of its corners if it is smooth, and otherwise by the way that it first faced.
func (s *simplifier) facesAway(b *blade) bool {
	var was, will surface.Vec
	if t := int(b.corner / 3); len(s.mesh.Normals) == 0 || s.faces[t].faceted {
		first := s.original.Triangle(t)
		if was = first.Normal(); !hasArea(&first, was) {
			return false
		}
		will = was
	} else {
		sources, second := s.attributes[0].sources, next(b.corner)
		rim := s.mesh.Normals[sources[second]].Add(s.mesh.Normals[sources[next(second)]])
		was, will = surface.Widen(rim.Add(s.mesh.Normals[sources[b.corner]])), surface.Widen(rim.Add(s.mesh.Normals[b.sources[Normal]]))
	}
	if cosine(will, b.normal) >= leastCosine {
		return false
	}
	before := s.before(b)
	facing := cosine(was, before.Normal())
	return facing > 0 && cosine(will, b.normal) < facing // one that came the wrong way round is left to its author
}

// commit makes the collapse that was weighed last.
func (s *simplifier) commit() {
	c := &s.collapse
	from, to := &s.points[c.from], &s.points[c.to]
	for i := range c.fan {
		f := &s.faces[c.fan[i].corner/3]
		f.firstSample, f.moved = none, true
	}
	for _, m := range c.moves {
		f := &s.faces[m.triangle]
		s.points[m.sample].nextSample, f.firstSample = f.firstSample, m.sample
	}
	for _, b := range c.gone {
		copy(s.corners[b.corner/3*3:], []uint32{none, none, none})
	}
	for _, b := range c.kept {
		if s.corners[b.corner] = c.to; b.turned {
			s.faces[b.corner/3].faceted = true
		}
		s.nextCorner[b.corner], to.firstCorner = to.firstCorner, b.corner
		for i := range s.attributes {
			a := &s.attributes[i]
			a.sources[b.corner] = b.sources[a.kind]
		}
	}
	s.remaining -= len(c.gone)
	from.into, from.firstCorner = c.to, none
	to.quadric.add(&from.quadric)
	to.drift = max(to.drift, float32(c.drift))
	if s.borders != nil {
		s.borders[c.to].add(&s.borders[c.from])
	}
	for _, n := range c.ring {
		p := &s.points[n.point]
		p.pass, s.waiting[p.slot].cost = s.pass, 0
	}
}
