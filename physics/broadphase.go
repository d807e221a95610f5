package physics

import (
	"slices"
	"unsafe"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/collide"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Each body has a fat box that it can move about in. Only one that leaves its box
// has its pairs found again.

const (
	movingTree = iota
	staticTree
)

// broadPhase keeps the bodies' boxes in the trees, and finds the pairs that come near or part.
type broadPhase struct{ *World }

func (w *World) broadPhase() broadPhase { return broadPhase{w} }

func (s *state) treeOf(body int32) *bvh.Tree {
	if s.infos[body].motion == Static {
		return &s.trees[staticTree]
	}
	return &s.trees[movingTree]
}

func (s *state) bounds(body int32) math32.Box3 {
	var frame geom.Frame
	frame.Set(s.bodies[body].Center, s.bodies[body].Rotation)
	return s.shapes[body].geom.Bounds(&frame)
}

// treeBox is the fat box, grown so that two overlap before their shapes can be within the margin.
func (s *state) treeBox(body int32) math32.Box3 {
	return math32.Box3{Min: s.bodies[body].FatMin, Max: s.bodies[body].FatMax}.Expand(collide.Margin / 2)
}

// fatten gives a body room around it, and more where it is heading.
func (bp broadPhase) fatten(body int32) {
	b, box := &bp.bodies[body], bp.bounds(body)
	if bp.infos[body].motion != Static {
		size := b.Reach + b.Radius
		box = box.Expand(math32.Clamp(float32(0.15*size), 0.01, 0.1))
		next := b.Velocity.Scale(bp.substep * float32(bp.substeps))
		ahead := capped(capped(next.Scale(3), size).Add(next), 8*size)
		box = stretched(box, ahead)
	}
	b.FatMin, b.FatMax = box.Min, box.Max
}

func (bp broadPhase) plant(body int32) {
	if bp.fatten(body); !bp.infos[body].disabled {
		bp.treeOf(body).Insert(body, bp.treeBox(body))
		bp.markMoved(body)
	}
}

func (bp broadPhase) unplant(body int32) {
	if !bp.infos[body].disabled {
		bp.treeOf(body).Remove(body)
	}
}

func (bp broadPhase) replant(body int32) {
	if bp.fatten(body); !bp.infos[body].disabled {
		bp.treeOf(body).Move(body, bp.treeBox(body))
		bp.markMoved(body)
	}
}

func (bp broadPhase) markMoved(body int32) {
	if info := &bp.infos[body]; !info.moved {
		info.moved = true
		bp.moved = append(bp.moved, body)
	}
}

// refit gives new fat boxes to the bodies that have left theirs.
func (bp broadPhase) refit() {
	s, tree := &bp.scratch, &bp.trees[movingTree]
	s.placing = tree.PrefersRefit(len(s.escaped), bp.pool.Size())
	if bp.pool.Run(bp.share(len(s.escaped), 32), (*refitJob)(bp.World)); s.placing {
		s.crew.Refit(bp.pool, tree, len(s.escaped))
		for _, k := range bp.workers {
			bp.moved, k.moved = append(bp.moved, k.moved...), k.moved[:0]
		}
		return
	}
	for _, body := range s.escaped {
		tree.Move(body, bp.treeBox(body))
		bp.markMoved(body)
	}
}

type refitJob World

func (j *refitJob) Run(worker, task int) {
	w := (*World)(j)
	k, bodies := w.workers[worker], taskPart(w, w.scratch.escaped, task)
	for n, body := range bodies {
		if n+4 < len(bodies) {
			wide.Prefetch(unsafe.Pointer(&w.infos[bodies[n+4]]))
			wide.Prefetch(unsafe.Pointer(&w.bodies[bodies[n+4]]))
		}
		if w.broadPhase().fatten(body); w.scratch.placing {
			w.trees[movingTree].Place(body, w.treeBox(body))
			if info := &w.infos[body]; !info.moved {
				info.moved, k.moved = true, append(k.moved, body)
			}
		}
	}
}

func (bp broadPhase) findPairs() {
	if len(bp.moved) == 0 {
		return
	}
	for i := range bp.trees {
		if bp.trees[i].Worn() {
			bp.scratch.crew.Rebuild(bp.pool, &bp.trees[i])
		}
	}
	bp.scratch.near.reserve(&bp.state)
	bp.pool.Run(bp.share(len(bp.moved), 16), (*pairJob)(bp.World))
	bp.pool.Run(bp.share(len(bp.moved), 64), (*unmarkJob)(bp.World))
	bp.moved = bp.moved[:0]
	bp.changePairs()
}

type unmarkJob World

func (j *unmarkJob) Run(_, task int) {
	for _, body := range taskPart((*World)(j), j.moved, task) {
		j.infos[body].moved = false
	}
}

// changePairs applies what the workers found. Who wakes is settled first, since
// it must not depend on the order.
func (bp broadPhase) changePairs() {
	sleepers, plain := bp.scratch.ids[:0], &bp.scratch.turnover
	for _, k := range bp.workers {
		plain.born, plain.dead = append(plain.born, k.plainBorn...), append(plain.dead, k.plainDead...)
		k.plainBorn, k.plainDead = k.plainBorn[:0], k.plainDead[:0]
	}
	plain.apply(bp.World)
	for _, k := range bp.workers {
		for _, id := range k.dead {
			bp.pairTable().removePair(id)
		}
		for _, born := range k.born {
			id := bp.pairTable().addPair(born.a, born.b, born.channels)
			bp.pairTable().activate(id)
			if born.channels&solid != 0 && bp.pairs[id].lane == 0 {
				sleepers = append(sleepers, born.a, born.b)
			}
		}
		k.dead, k.born = k.dead[:0], k.born[:0]
	}
	for _, body := range sleepers {
		bp.sleeper().wakeDynamic(body)
	}
	bp.scratch.ids = sleepers
}

type newPair struct {
	a, b     int32
	channels channels
}

// pairJob compares what moved bodies overlap with the pairs that they have.
type pairJob World

func (j *pairJob) Run(worker, task int) {
	w := (*World)(j)
	k := w.workers[worker]
	for bodies := range slices.Chunk(taskPart(w, w.moved, task), fetchedTogether) {
		w.pairTable().fetchPairs(bodies, false)
		for _, body := range bodies {
			if info := &w.infos[body]; info.alive && !info.disabled {
				w.broadPhase().compare(k, body)
			}
		}
	}
}

// stampsFor returns a flag for each body. They are false, and must be left so.
func (k *worker) stampsFor(w *World) []bool {
	if len(k.stamps) < len(w.bodies) {
		k.stamps = make([]bool, cap(w.bodies))
	}
	return k.stamps
}

func (bp broadPhase) compare(k *worker, body int32) {
	box, stamps := bp.treeBox(body), k.stampsFor(bp.World)
	k.near = bp.trees[movingTree].Append(k.near[:0], &k.walk, box)
	if bp.infos[body].motion != Static {
		moving := len(k.near)
		k.near = bp.trees[staticTree].Append(k.near, &k.walk, box)
		bp.scratch.near.update(bp.World, &k.walk, body, k.near[moving:])
	}
	for _, other := range k.near {
		stamps[other] = true
	}
	stamps[body] = false
	// Of two bodies that both moved, the first speaks for their pair.
	speaks := func(other int32) bool { return other > body || !bp.infos[other].moved }
	for id := range bp.pairsOf(body) {
		p := &bp.pairs[id]
		other := p.other(body)
		switch {
		case stamps[other] || !speaks(other):
		case p.plain():
			k.plainDead = append(k.plainDead, plainPair{body: p.body, id: id})
		default:
			k.dead = append(k.dead, id)
		}
		stamps[other] = false
	}
	for _, other := range k.near {
		if stamps[other] && speaks(other) {
			k.notePair(bp.World, body, other)
		}
		stamps[other] = false
	}
}

func (k *worker) notePair(w *World, a, b int32) {
	c := w.channelsBetween(a, b)
	if c == 0 {
		return
	}
	p := pair{ends: ends{body: [2]int32{a, b}}}
	if c != solid || w.watcher().heard(&p) != 0 || w.bodies[a].Read == 0 {
		k.born = append(k.born, newPair{a, b, c})
		return
	}
	p.body = w.pairTable().ordered(a, b)
	w.pairTable().classify(&p)
	k.plainBorn = append(k.plainBorn, plainPair{body: p.body, class: p.class})
}
