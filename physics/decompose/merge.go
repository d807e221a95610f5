package decompose

import (
	"container/heap"
	"slices"
)

// maxGrowth is the share of a hull that may be new, in a merge that the limit does not
// force. What is new may lie within another hull, and so count twice towards the mass.
const maxGrowth = 0.1

// pair is two pieces that could become one.
type pair struct {
	a, b     int
	cost     float64
	measured bool // or else the cost is a guess from the gap between them
	free     bool // their hull is within the tolerance
}

// pairs is a heap, with free pairs first and then the cheapest.
type pairs []pair

func (q pairs) Len() int      { return len(q) }
func (q pairs) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *pairs) Push(p any)   { *q = append(*q, p.(pair)) }

func (q pairs) Less(i, j int) bool {
	if q[i].free != q[j].free {
		return q[i].free
	}
	return q[i].cost < q[j].cost
}

func (q *pairs) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// merge joins the pieces that did not need to be apart, and then those that lose least by it until limit are left.
func (d *decomposer) merge(pieces []piece, limit int) []piece {
	var queue pairs
	offer := func(b int) {
		for a := range b {
			if pieces[a].points != nil {
				heap.Push(&queue, d.newPair(pieces, a, b))
			}
		}
	}
	for b := range pieces {
		offer(b)
	}
	for count := len(pieces); len(queue) > 0 && (count > limit || queue[0].free); {
		p := heap.Pop(&queue).(pair)
		a, b := &pieces[p.a], &pieces[p.b]
		switch {
		case a.points == nil || b.points == nil:
		case !p.measured:
			heap.Push(&queue, d.measure(pieces, p.a, p.b))
		default:
			joined := d.join(a, b)
			joined.points = append(a.points, b.points...) //nolint:gocritic // a is given up
			*a, *b = piece{}, piece{}
			pieces, count = append(pieces, joined), count-1
			offer(len(pieces) - 1)
		}
	}
	return slices.DeleteFunc(pieces, func(p piece) bool { return p.points == nil })
}

// newPair measures neighbours at once, and leaves the rest until they may be needed.
func (d *decomposer) newPair(pieces []piece, a, b int) pair {
	p, q := &pieces[a].hull, &pieces[b].hull
	gap := p.low.sub(q.high).max(q.low.sub(p.high)).max(point{}).length()
	if gap <= d.solid.tolerance {
		return d.measure(pieces, a, b)
	}
	return pair{a: a, b: b, cost: gap * gap * sheet}
}

func (d *decomposer) measure(pieces []piece, a, b int) pair {
	p, q := &pieces[a], &pieces[b]
	joined, tolerance := d.join(p, q), d.solid.tolerance
	growth := joined.hull.volume - p.hull.volume - q.hull.volume
	return pair{
		a: a, b: b, measured: true,
		cost: growth + max(joined.excess.volume-p.excess.volume-q.excess.volume, 0),
		free: joined.excess.depth <= tolerance && growth <= max(maxGrowth*joined.hull.volume, tolerance*tolerance*tolerance),
	}
}

func (d *decomposer) join(a, b *piece) piece {
	return d.newPiece(slices.Concat(a.hull.vertices, b.hull.vertices))
}
