package physics

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/collide"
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
	frame := w.pose(body).Frame()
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
		box.Min, box.Max = box.Min.Add(ahead.Min(vec{})), box.Max.Add(ahead.Max(vec{}))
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

func (w *World) refit() {
	for _, body := range w.scratch.escaped {
		w.replant(body)
	}
}

func (w *World) findPairs() {
	if len(w.moved) == 0 {
		return
	}
	for i := range w.trees {
		if w.trees[i].Worn() {
			w.trees[i].Rebuild()
		}
	}
	w.pool.Run(w.share(len(w.moved), 16), (*pairJob)(w))
	for _, body := range w.moved {
		w.infos[body].moved = false
	}
	w.moved = w.moved[:0]
	w.changePairs()
}

// changePairs applies what the workers found. Who wakes is settled first, since
// it must not depend on the order.
func (w *World) changePairs() {
	sleepers := w.scratch.ids[:0]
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
		k.near = w.trees[staticTree].Append(k.near, &k.walk, box)
	}
	for _, other := range k.near {
		stamps[other] = true
	}
	stamps[body] = false
	// Of two bodies that both moved, the first speaks for their pair.
	speaks := func(other int32) bool { return other > body || !w.infos[other].moved }
	for id := range w.pairsOf(body) {
		other := w.pairs[id].other(body)
		if !stamps[other] && speaks(other) {
			k.dead = append(k.dead, id)
		}
		stamps[other] = false
	}
	for _, other := range k.near {
		if stamps[other] && speaks(other) {
			if c := w.channelsBetween(body, other); c != 0 {
				k.born = append(k.born, newPair{body, other, c})
			}
		}
		stamps[other] = false
	}
}
