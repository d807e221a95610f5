package physics

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// A constraint has a seat in the graph while it has an awake dynamic body.

// queued is something to be handled in the order of its key.
type queued struct {
	key uint64
	id  int32
}

func sortQueue(queue []queued) {
	slices.SortFunc(queue, func(a, b queued) int {
		if a.key != b.key {
			return cmp.Compare(a.key, b.key)
		}
		return int(a.id - b.id)
	})
}

// sorter sorts long queues faster than sortQueue, by dealing them into buckets first.
type sorter struct {
	ends   []int32
	sorted []queued
}

// sort returns the queue in order. The upper half of every key is a body below a bound.
func (s *sorter) sort(queue []queued, bound int) []queued {
	if len(queue) < 64 {
		sortQueue(queue)
		return queue
	}
	shift := 32 + bits.Len(uint(bound/len(queue)))
	buckets := bound>>(shift-32) + 2
	s.ends, s.sorted = slices.Grow(s.ends[:0], buckets)[:buckets], slices.Grow(s.sorted[:0], cap(queue))[:len(queue)]
	clear(s.ends)
	for _, q := range queue {
		s.ends[q.key>>shift+1]++
	}
	for i := 1; i < len(s.ends); i++ {
		s.ends[i] += s.ends[i-1]
	}
	for _, q := range queue {
		place := &s.ends[q.key>>shift]
		s.sorted[*place] = q
		*place++
	}
	first := int32(0)
	for _, end := range s.ends {
		if end-first > 1 {
			sortQueue(s.sorted[first:end])
		}
		first = end
	}
	return s.sorted
}

// seating gives manifolds and joints their places in the solver's graph.
type seating struct{ *World }

func (w *World) seating() seating { return seating{w} }

// movable returns a body if constraints move it, and otherwise 0.
func (s *state) movable(body int32) int32 {
	if s.infos[body].motion == Dynamic {
		return body
	}
	return 0
}

func (se seating) solved(e *ends) bool {
	return se.bodies[e.body[0]].Write|se.bodies[e.body[1]].Write != 0
}

func (se seating) seat(id int32, class solver.Class, e *ends) wide.Seat {
	a, b := se.movable(e.body[0]), se.movable(e.body[1])
	return se.graph.Add(id, class, se.graph.Pick(a, b), a, b)
}

// seatWaiting colours new and woken constraints, in an order that depends on
// nothing but the bodies.
func (se seating) seatWaiting() {
	slices.Sort(se.waitingJoints)
	for _, id := range se.waitingJoints {
		if l := &se.links[id]; l.alive && l.seat == solver.Unseated && se.solved(&l.ends) && !se.slack(&l.ends) {
			l.seat = se.seat(id, l.class(), &l.ends)
		}
	}
	queue := se.scratch.queue[:0]
	for _, id := range se.waitingPairs {
		if p := &se.pairs[id]; p.manifold != 0 && se.solved(&p.ends) {
			queue = append(queue, queued{p.key(), id})
		}
	}
	for _, q := range se.scratch.sorter.sort(queue, len(se.bodies)) {
		p := &se.pairs[q.id]
		for id := p.manifold; id != 0; id = se.manifolds[id].Next {
			if m := &se.manifolds[id]; m.Seat == solver.Unseated {
				m.Seat = se.seat(id, p.class, &p.ends)
			}
		}
	}
	se.scratch.queue, se.waitingPairs, se.waitingJoints = queue, se.waitingPairs[:0], se.waitingJoints[:0]
}

// orderOverflow sorts the constraints that are solved one by one, where order counts.
func (se seating) orderOverflow() {
	for class, ids := range &se.graph.Lists[solver.Overflow] {
		if solver.Class(class) < solver.Points {
			slices.Sort(ids)
			for i, id := range ids {
				se.links[id].seat.Index = int32(i)
			}
			continue
		}
		slices.SortFunc(ids, func(a, b int32) int {
			x, y := &se.manifolds[a], &se.manifolds[b]
			return int(cmp.Or(x.BodyA-y.BodyA, x.BodyB-y.BodyB, x.Rank-y.Rank))
		})
		for i, id := range ids {
			se.manifolds[id].Seat.Index = int32(i)
		}
	}
}

func (se seating) unseatManifold(id int32) {
	if m := &se.manifolds[id]; m.Seat != solver.Unseated {
		se.manifolds[se.graph.Remove(m.Seat, se.movable(m.BodyA), se.movable(m.BodyB))].Seat = m.Seat
		m.Seat = solver.Unseated
	}
}

func (se seating) unseatJoint(id int32) {
	if l := &se.links[id]; l.seat != solver.Unseated {
		se.links[se.graph.Remove(l.seat, se.movable(l.body[0]), se.movable(l.body[1]))].seat = l.seat
		l.seat = solver.Unseated
	}
}

func (se seating) unseatPair(p *pair) {
	for m := p.manifold; m != 0; m = se.manifolds[m].Next {
		se.unseatManifold(m)
	}
}

// unseatBody has every constraint of a body coloured again.
func (se seating) unseatBody(body int32) {
	for id := range se.pairsOf(body) {
		se.unseatPair(&se.pairs[id])
		se.waitingPairs = append(se.waitingPairs, id)
	}
	for id := range se.jointsOf(body) {
		se.unseatJoint(id)
		se.waitingJoints = append(se.waitingJoints, id)
	}
}
