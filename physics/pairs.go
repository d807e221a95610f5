package physics

import (
	"iter"
	"unsafe"

	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// edge is one end of a pair or a joint, in the list of that end's body.
type edge int32

func (e edge) id() int32   { return int32(e >> 1) }
func (e edge) side() int32 { return int32(e & 1) }

// ends threads a pair or a joint on the lists of both its bodies.
type ends struct {
	body       [2]int32
	next, prev [2]edge
}

func (e *ends) other(body int32) int32 { return e.body[0] ^ e.body[1] ^ body }

// key orders pairs and joints by their bodies.
func (e *ends) key() uint64 { return uint64(e.body[0])<<32 | uint64(e.body[1]) }

// attach puts an end first in a list.
func attach(first *edge, e edge, at func(id int32) *ends) {
	at(e.id()).next[e.side()], at(e.id()).prev[e.side()] = *first, 0
	if *first != 0 {
		at(first.id()).prev[first.side()] = e
	}
	*first = e
}

func detach(first *edge, e edge, at func(id int32) *ends) {
	next, prev := at(e.id()).next[e.side()], at(e.id()).prev[e.side()]
	if next != 0 {
		at(next.id()).prev[next.side()] = prev
	}
	if prev != 0 {
		first = &at(prev.id()).next[prev.side()]
	}
	*first = next
}

// pair is two bodies that may meet and whose fat boxes overlap. The first has
// the later kind of shape, or else the lower index.
type pair struct {
	ends
	manifold int32
	lane     int32  // its index in lanes, plus 1
	watch    int32  // its index in watched, plus 1
	axis     vec    // that last separated the shapes, in the first's frame
	seen     stance // when its manifolds were made; zero if that says nothing now
	channels channels
	touching channels // that have had their Enter
	class    solver.Class
}

// pairsOf yields the pairs of a body. The loop may remove the one that it is at.
func (w *World) pairsOf(body int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for e := w.infos[body].firstPair; e != 0; {
			id := e.id()
			if e = w.pairs[id].next[e.side()]; !yield(id) {
				return
			}
		}
	}
}

// ordered puts the bodies of a pair in their order.
func (w *World) ordered(a, b int32) [2]int32 {
	if x, y := w.shapes[a].geom.Kind, w.shapes[b].geom.Kind; x < y || x == y && a > b {
		return [2]int32{b, a}
	}
	return [2]int32{a, b}
}

func (w *World) addPair(a, b int32, c channels) int32 {
	id := allocate(&w.pairs, &w.freePairs)
	p := &w.pairs[id]
	p.body, p.channels = w.ordered(a, b), c
	w.classify(p)
	at := func(id int32) *ends { return &w.pairs[id].ends }
	attach(&w.infos[p.body[0]].firstPair, edge(2*id), at)
	attach(&w.infos[p.body[1]].firstPair, edge(2*id+1), at)
	return id
}

func (w *World) classify(p *pair) {
	switch {
	case w.infos[p.body[0]].runs || w.infos[p.body[1]].runs || w.screen().hooked(p.body[0], p.body[1]):
		p.class = solver.Belts
	case w.rolls(p.body[0]) || w.rolls(p.body[1]):
		p.class = solver.Rollers
	case w.shapes[p.body[1]].geom.Kind == geom.Sphere:
		p.class = solver.Points
	default:
		p.class = solver.Faces
	}
}

func (w *World) removePair(id int32) {
	p := &w.pairs[id]
	w.endTouch(p, p.touching)
	w.trim(p, 0)
	w.leaveLane(p)
	w.unwatch(p)
	at := func(id int32) *ends { return &w.pairs[id].ends }
	detach(&w.infos[p.body[0]].firstPair, edge(2*id), at)
	detach(&w.infos[p.body[1]].firstPair, edge(2*id+1), at)
	w.freePair(id)
}

func (w *World) freePair(id int32) {
	w.pairs[id] = pair{}
	w.freePairs = append(w.freePairs, id)
}

func (w *World) pairAwake(p *pair) bool {
	return w.bodies[p.body[0]].Read|w.bodies[p.body[1]].Read != 0
}

// activate has the next step look at a pair afresh, if a body of it is awake.
func (w *World) activate(id int32) {
	p := &w.pairs[id]
	p.seen = stance{}
	w.watchIfHeard(id)
	if p.channels&solid == 0 || !w.pairAwake(p) {
		w.leaveLane(p)
		return
	}
	if p.lane == 0 {
		p.lane = w.addLane()
	}
	w.fillLane(id)
}

func (w *World) addLane() int32 {
	if w.laned%wide.Width == 0 {
		w.lanes = append(w.lanes, wide.PairBlock{})
	}
	w.laned++
	return w.laned
}

func (w *World) fillLane(id int32) {
	p := &w.pairs[id]
	block, lane := w.laneAt(p.lane)
	block.ID[lane], block.BodyA[lane], block.BodyB[lane], block.Slack[lane] = id, p.body[0], p.body[1], -1
}

// refresh activates the pairs of a body that has not moved as they expect.
func (w *World) refresh(body int32) {
	for id := range w.pairsOf(body) {
		w.activate(id)
	}
}

func (w *World) laneAt(place int32) (*wide.PairBlock, uint32) {
	return &w.lanes[uint32(place-1)/wide.Width], uint32(place-1) % wide.Width
}

func (w *World) leaveLane(p *pair) {
	if p.lane == 0 {
		return
	}
	to, i := w.laneAt(p.lane)
	from, j := w.laneAt(w.laned)
	w.pairs[from.ID[j]].lane = p.lane
	to.ID[i], to.BodyA[i], to.BodyB[i], to.Slack[i] = from.ID[j], from.BodyA[j], from.BodyB[j], from.Slack[j]
	from.ID[j], from.BodyA[j], from.BodyB[j] = 0, 0, 0
	p.lane = 0
	w.laned--
	w.lanes = w.lanes[:wide.Blocks(int(w.laned))]
}

// reconsider follows a change in what a body may meet.
func (w *World) reconsider(body int32) {
	w.wakeAround(body)
	for id := range w.pairsOf(body) {
		w.reconsiderPair(id)
	}
	w.markMoved(body)
}

func (w *World) reconsiderPair(id int32) {
	p := &w.pairs[id]
	if p.channels = w.channelsBetween(p.body[0], p.body[1]); p.channels == 0 {
		w.removePair(id)
		return
	}
	w.endTouch(p, p.touching&^p.channels)
	if p.channels&solid == 0 {
		w.trim(p, 0)
	} else {
		w.wakeDynamic(p.body[0])
		w.wakeDynamic(p.body[1])
	}
	for m := p.manifold; m != 0; m = w.manifolds[m].Next {
		w.coat(&w.manifolds[m])
	}
	w.activate(id)
	w.waitingPairs = append(w.waitingPairs, id)
}

// fetchedTogether is how many lists of pairs the processor can follow at once.
const fetchedTogether = 16

// fetchPairs brings the pairs of a few bodies into the cache, and their manifolds if asked.
// One list misses at every link; the misses of several overlap.
func (w *World) fetchPairs(bodies []int32, manifolds bool) {
	var ends [fetchedTogether]edge
	for i, body := range bodies {
		ends[i] = w.infos[body].firstPair
	}
	for left := true; left; {
		var some edge
		for i, e := range ends[:len(bodies)] {
			p := &w.pairs[e.id()]
			if manifolds && p.manifold != 0 {
				wide.Prefetch(unsafe.Pointer(&w.manifolds[p.manifold]))
			}
			ends[i] = p.next[e.side()]
			some |= ends[i]
		}
		left = some != 0
	}
}
