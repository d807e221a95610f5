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

func (w *World) treeOf(body int32) *bvh.Tree {
	if w.infos[body].motion == Static {
		return &w.trees[staticTree]
	}
	return &w.trees[movingTree]
}

func (w *World) bounds(body int32) math32.Box3 {
	var frame geom.Frame
	frame.Set(w.bodies[body].Center, w.bodies[body].Rotation)
	return w.shapes[body].geom.Bounds(&frame)
}

// treeBox is the fat box, grown so that two overlap before their shapes can be within the margin.
func (w *World) treeBox(body int32) math32.Box3 {
	return math32.Box3{Min: w.bodies[body].FatMin, Max: w.bodies[body].FatMax}.Expand(collide.Margin / 2)
}

// fatten gives a body room around it, and more where it is heading.
func (w *World) fatten(body int32) {
	b, box := &w.bodies[body], w.bounds(body)
	if w.infos[body].motion != Static {
		size := b.Reach + b.Radius
		box = box.Expand(math32.Clamp(float32(0.15*size), 0.01, 0.1))
		next := b.Velocity.Scale(w.substep * float32(w.substeps))
		ahead := capped(capped(next.Scale(3), size).Add(next), 8*size)
		box = stretched(box, ahead)
	}
	b.FatMin, b.FatMax = box.Min, box.Max
}

func (w *World) plant(body int32) {
	if w.fatten(body); !w.infos[body].disabled {
		w.treeOf(body).Insert(body, w.treeBox(body))
		w.markMoved(body)
	}
}

func (w *World) unplant(body int32) {
	if !w.infos[body].disabled {
		w.treeOf(body).Remove(body)
	}
}

func (w *World) replant(body int32) {
	if w.fatten(body); !w.infos[body].disabled {
		w.treeOf(body).Move(body, w.treeBox(body))
		w.markMoved(body)
	}
}

func (w *World) markMoved(body int32) {
	if info := &w.infos[body]; !info.moved {
		info.moved = true
		w.moved = append(w.moved, body)
	}
}

// refit gives new fat boxes to the bodies that have left theirs.
func (w *World) refit() {
	s, tree := &w.scratch, &w.trees[movingTree]
	s.placing = tree.PrefersRefit(len(s.escaped), w.pool.Size())
	if w.pool.Run(w.share(len(s.escaped), 32), (*refitJob)(w)); s.placing {
		s.crew.Refit(w.pool, tree, len(s.escaped))
		for _, k := range w.workers {
			w.moved, k.moved = append(w.moved, k.moved...), k.moved[:0]
		}
		return
	}
	for _, body := range s.escaped {
		tree.Move(body, w.treeBox(body))
		w.markMoved(body)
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
		if w.fatten(body); w.scratch.placing {
			w.trees[movingTree].Place(body, w.treeBox(body))
			if info := &w.infos[body]; !info.moved {
				info.moved, k.moved = true, append(k.moved, body)
			}
		}
	}
}

func (w *World) findPairs() {
	if len(w.moved) == 0 {
		return
	}
	for i := range w.trees {
		if w.trees[i].Worn() {
			w.scratch.crew.Rebuild(w.pool, &w.trees[i])
		}
	}
	w.scratch.near.reserve(&w.state)
	w.pool.Run(w.share(len(w.moved), 16), (*pairJob)(w))
	w.pool.Run(w.share(len(w.moved), 64), (*unmarkJob)(w))
	w.moved = w.moved[:0]
	w.changePairs()
}

type unmarkJob World

func (j *unmarkJob) Run(_, task int) {
	for _, body := range taskPart((*World)(j), j.moved, task) {
		j.infos[body].moved = false
	}
}

// changePairs applies what the workers found. Who wakes is settled first, since
// it must not depend on the order.
func (w *World) changePairs() {
	sleepers, plain := w.scratch.ids[:0], &w.scratch.turnover
	for _, k := range w.workers {
		plain.born, plain.dead = append(plain.born, k.plainBorn...), append(plain.dead, k.plainDead...)
		k.plainBorn, k.plainDead = k.plainBorn[:0], k.plainDead[:0]
	}
	plain.apply(w)
	for _, k := range w.workers {
		for _, id := range k.dead {
			w.removePair(id)
		}
		for _, born := range k.born {
			id := w.addPair(born.a, born.b, born.channels)
			w.activate(id)
			if born.channels&solid != 0 && w.pairs[id].lane == 0 {
				sleepers = append(sleepers, born.a, born.b)
			}
		}
		k.dead, k.born = k.dead[:0], k.born[:0]
	}
	for _, body := range sleepers {
		w.wakeDynamic(body)
	}
	w.scratch.ids = sleepers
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
		w.fetchPairs(bodies, false)
		for _, body := range bodies {
			if info := &w.infos[body]; info.alive && !info.disabled {
				w.compare(k, body)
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

func (w *World) compare(k *worker, body int32) {
	box, stamps := w.treeBox(body), k.stampsFor(w)
	k.near = w.trees[movingTree].Append(k.near[:0], &k.walk, box)
	if w.infos[body].motion != Static {
		moving := len(k.near)
		k.near = w.trees[staticTree].Append(k.near, &k.walk, box)
		w.scratch.near.update(w, &k.walk, body, k.near[moving:])
	}
	for _, other := range k.near {
		stamps[other] = true
	}
	stamps[body] = false
	// Of two bodies that both moved, the first speaks for their pair.
	speaks := func(other int32) bool { return other > body || !w.infos[other].moved }
	for id := range w.pairsOf(body) {
		p := &w.pairs[id]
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
			k.notePair(w, body, other)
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
	if c != solid || w.heard(&p) != 0 || w.bodies[a].Read == 0 {
		k.born = append(k.born, newPair{a, b, c})
		return
	}
	p.body = w.ordered(a, b)
	w.classify(&p)
	k.plainBorn = append(k.plainBorn, plainPair{body: p.body, class: p.class})
}
