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

// pairTable keeps the pairs, and the lanes of those that are awake.
type pairTable struct{ *World }

func (w *World) pairTable() pairTable { return pairTable{w} }

// pairsOf yields the pairs of a body. The loop may remove the one that it is at.
func (s *state) pairsOf(body int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for e := s.infos[body].firstPair; e != 0; {
			id := e.id()
			if e = s.pairs[id].next[e.side()]; !yield(id) {
				return
			}
		}
	}
}

// ordered puts the bodies of a pair in their order.
func (pt pairTable) ordered(a, b int32) [2]int32 {
	if x, y := pt.shapes[a].geom.Kind, pt.shapes[b].geom.Kind; x < y || x == y && a > b {
		return [2]int32{b, a}
	}
	return [2]int32{a, b}
}

func (pt pairTable) addPair(a, b int32, c channels) int32 {
	id := allocate(&pt.pairs, &pt.freePairs)
	p := &pt.pairs[id]
	p.body, p.channels = pt.ordered(a, b), c
	pt.classify(p)
	at := func(id int32) *ends { return &pt.pairs[id].ends }
	attach(&pt.infos[p.body[0]].firstPair, edge(2*id), at)
	attach(&pt.infos[p.body[1]].firstPair, edge(2*id+1), at)
	return id
}

func (pt pairTable) classify(p *pair) {
	switch {
	case pt.infos[p.body[0]].runs || pt.infos[p.body[1]].runs || pt.screen().hooked(p.body[0], p.body[1]):
		p.class = solver.Belts
	case pt.rolls(p.body[0]) || pt.rolls(p.body[1]):
		p.class = solver.Rollers
	case pt.shapes[p.body[1]].geom.Kind == geom.Sphere:
		p.class = solver.Points
	default:
		p.class = solver.Faces
	}
}

func (pt pairTable) removePair(id int32) {
	p := &pt.pairs[id]
	pt.watcher().endTouch(p, p.touching)
	pt.narrowPhase().trim(p, 0)
	pt.leaveLane(p)
	pt.watcher().unwatch(p)
	at := func(id int32) *ends { return &pt.pairs[id].ends }
	detach(&pt.infos[p.body[0]].firstPair, edge(2*id), at)
	detach(&pt.infos[p.body[1]].firstPair, edge(2*id+1), at)
	pt.freePair(id)
}

func (pt pairTable) freePair(id int32) {
	pt.pairs[id] = pair{}
	pt.freePairs = append(pt.freePairs, id)
}

func (s *state) pairAwake(p *pair) bool {
	return s.bodies[p.body[0]].Read|s.bodies[p.body[1]].Read != 0
}

// activate has the next step look at a pair afresh, if a body of it is awake.
func (pt pairTable) activate(id int32) {
	p := &pt.pairs[id]
	p.seen = stance{}
	pt.watcher().watchIfHeard(id)
	if p.channels&solid == 0 || !pt.pairAwake(p) {
		pt.leaveLane(p)
		return
	}
	if p.lane == 0 {
		p.lane = pt.addLane()
	}
	pt.fillLane(id)
}

func (pt pairTable) addLane() int32 {
	if pt.laned%wide.Width == 0 {
		pt.lanes = append(pt.lanes, wide.PairBlock{})
	}
	pt.laned++
	return pt.laned
}

func (pt pairTable) fillLane(id int32) {
	p := &pt.pairs[id]
	block, lane := pt.laneAt(p.lane)
	block.ID[lane], block.BodyA[lane], block.BodyB[lane], block.Slack[lane] = id, p.body[0], p.body[1], -1
}

// refresh activates the pairs of a body that has not moved as they expect.
func (pt pairTable) refresh(body int32) {
	for id := range pt.pairsOf(body) {
		pt.activate(id)
	}
}

func (pt pairTable) laneAt(place int32) (*wide.PairBlock, uint32) {
	return &pt.lanes[uint32(place-1)/wide.Width], uint32(place-1) % wide.Width
}

func (pt pairTable) leaveLane(p *pair) {
	if p.lane == 0 {
		return
	}
	to, i := pt.laneAt(p.lane)
	from, j := pt.laneAt(pt.laned)
	pt.pairs[from.ID[j]].lane = p.lane
	to.ID[i], to.BodyA[i], to.BodyB[i], to.Slack[i] = from.ID[j], from.BodyA[j], from.BodyB[j], from.Slack[j]
	from.ID[j], from.BodyA[j], from.BodyB[j] = 0, 0, 0
	p.lane = 0
	pt.laned--
	pt.lanes = pt.lanes[:wide.Blocks(int(pt.laned))]
}

// reconsider follows a change in what a body may meet.
func (pt pairTable) reconsider(body int32) {
	pt.sleeper().wakeAround(body)
	for id := range pt.pairsOf(body) {
		pt.reconsiderPair(id)
	}
	pt.broadPhase().markMoved(body)
}

func (pt pairTable) reconsiderPair(id int32) {
	p := &pt.pairs[id]
	if p.channels = pt.channelsBetween(p.body[0], p.body[1]); p.channels == 0 {
		pt.removePair(id)
		return
	}
	pt.watcher().endTouch(p, p.touching&^p.channels)
	if p.channels&solid == 0 {
		pt.narrowPhase().trim(p, 0)
	} else {
		pt.sleeper().wakeDynamic(p.body[0])
		pt.sleeper().wakeDynamic(p.body[1])
	}
	for m := p.manifold; m != 0; m = pt.manifolds[m].Next {
		pt.coat(&pt.manifolds[m])
	}
	pt.activate(id)
	pt.waitingPairs = append(pt.waitingPairs, id)
}

// fetchedTogether is how many lists of pairs the processor can follow at once.
const fetchedTogether = 16

// fetchPairs brings the pairs of a few bodies into the cache, and their manifolds if asked.
// One list misses at every link; the misses of several overlap.
func (pt pairTable) fetchPairs(bodies []int32, manifolds bool) {
	var ends [fetchedTogether]edge
	for i, body := range bodies {
		ends[i] = pt.infos[body].firstPair
	}
	for left := true; left; {
		var some edge
		for i, e := range ends[:len(bodies)] {
			p := &pt.pairs[e.id()]
			if manifolds && p.manifold != 0 {
				wide.Prefetch(unsafe.Pointer(&pt.manifolds[p.manifold]))
			}
			ends[i] = p.next[e.side()]
			some |= ends[i]
		}
		left = some != 0
	}
}
