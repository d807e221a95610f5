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

// movable returns a body if constraints move it, and otherwise 0.
func (w *World) movable(body int32) int32 {
	if w.infos[body].motion == Dynamic {
		return body
	}
	return 0
}

func (w *World) solved(e *ends) bool { return w.bodies[e.body[0]].Write|w.bodies[e.body[1]].Write != 0 }

func (w *World) seat(id int32, class solver.Class, e *ends) wide.Seat {
	a, b := w.movable(e.body[0]), w.movable(e.body[1])
	return w.graph.Add(id, class, w.graph.Pick(a, b), a, b)
}

// seatWaiting colours new and woken constraints, in an order that depends on
// nothing but the bodies.
func (w *World) seatWaiting() {
	slices.Sort(w.waitingJoints)
	for _, id := range w.waitingJoints {
		if l := &w.links[id]; l.alive && l.seat == solver.Unseated && w.solved(&l.ends) && !w.slack(&l.ends) {
			l.seat = w.seat(id, l.class(), &l.ends)
		}
	}
	queue := w.scratch.queue[:0]
	for _, id := range w.waitingPairs {
		if p := &w.pairs[id]; p.manifold != 0 && w.solved(&p.ends) {
			queue = append(queue, queued{p.key(), id})
		}
	}
	for _, q := range w.scratch.sorter.sort(queue, len(w.bodies)) {
		p := &w.pairs[q.id]
		for id := p.manifold; id != 0; id = w.manifolds[id].Next {
			if m := &w.manifolds[id]; m.Seat == solver.Unseated {
				m.Seat = w.seat(id, p.class, &p.ends)
			}
		}
	}
	w.scratch.queue, w.waitingPairs, w.waitingJoints = queue, w.waitingPairs[:0], w.waitingJoints[:0]
}

// orderOverflow sorts the constraints that are solved one by one, where order counts.
func (w *World) orderOverflow() {
	for class, ids := range &w.graph.Lists[solver.Overflow] {
		if solver.Class(class) < solver.Points {
			slices.Sort(ids)
			for i, id := range ids {
				w.links[id].seat.Index = int32(i)
			}
			continue
		}
		slices.SortFunc(ids, func(a, b int32) int {
			x, y := &w.manifolds[a], &w.manifolds[b]
			return int(cmp.Or(x.BodyA-y.BodyA, x.BodyB-y.BodyB, x.Rank-y.Rank))
		})
		for i, id := range ids {
			w.manifolds[id].Seat.Index = int32(i)
		}
	}
}

func (w *World) unseatManifold(id int32) {
	if m := &w.manifolds[id]; m.Seat != solver.Unseated {
		w.manifolds[w.graph.Remove(m.Seat, w.movable(m.BodyA), w.movable(m.BodyB))].Seat = m.Seat
		m.Seat = solver.Unseated
	}
}

func (w *World) unseatJoint(id int32) {
	if l := &w.links[id]; l.seat != solver.Unseated {
		w.links[w.graph.Remove(l.seat, w.movable(l.body[0]), w.movable(l.body[1]))].seat = l.seat
		l.seat = solver.Unseated
	}
}

func (w *World) unseatPair(p *pair) {
	for m := p.manifold; m != 0; m = w.manifolds[m].Next {
		w.unseatManifold(m)
	}
}

// unseatBody has every constraint of a body coloured again.
func (w *World) unseatBody(body int32) {
	for id := range w.pairsOf(body) {
		w.unseatPair(&w.pairs[id])
		w.waitingPairs = append(w.waitingPairs, id)
	}
	for id := range w.jointsOf(body) {
		w.unseatJoint(id)
		w.waitingJoints = append(w.waitingJoints, id)
	}
}
