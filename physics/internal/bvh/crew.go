package bvh

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/pool"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

const (
	itemsPerTask = 256
	twigHeight   = 1  // of the subtrees that workers refit
	maxLooseness = 64 // of one leaf, so that one stray item does not wear a tree out
)

// Crew refits and rebuilds trees on the workers of a pool. The zero Crew is ready.
type Crew struct {
	tree          *Tree
	tasks         int
	spans, halves []span
	twigs         []int32
	looseness     []float32 // by task
}

// Place gives an id a new box, and leaves the tree unfit to search or change until a [Crew.Refit].
// Different ids may be placed at the same time.
func (t *Tree) Place(id int32, box math32.Box3) {
	t.settle()
	at := t.places[id].at
	setBox(&t.nodes[at/width], int(at%width), box)
}

// PrefersRefit reports whether to Place so many items, and Refit, is quicker than to Move each.
func (t *Tree) PrefersRefit(moves, workers int) bool {
	return t.count > 2*width*width && 8*min(workers, 8)*moves > t.count
}

// Refit follows a number of calls of [Tree.Place]. Each is taken to cost a search, which is
// slower by as much as the leaves have grown looser, and so to wear the tree.
func (c *Crew) Refit(workers *pool.Pool, t *Tree, placed int) {
	t.settle()
	looseness := c.refit(workers, t)
	if t.looseness == 0 || looseness < t.looseness {
		t.looseness = looseness
	}
	t.churn += int(float32(placed) * (looseness/t.looseness - 1))
}

func (c *Crew) refit(workers *pool.Pool, t *Tree) (looseness float32) {
	c.tree, c.twigs = t, t.appendTwigs(c.twigs[:0], 0)
	c.tasks = min(t.count/itemsPerTask+1, workers.Size())
	c.looseness = slices.Grow(c.looseness[:0], workers.Size())[:c.tasks]
	workers.Run(c.tasks, (*refitJob)(c))
	t.tighten(0, twigHeight+1)
	for _, part := range c.looseness {
		looseness += part
	}
	return looseness
}

func (t *Tree) appendTwigs(twigs []int32, node int32) []int32 {
	n := &t.nodes[node]
	switch {
	case n.Height <= twigHeight:
		return append(twigs, node)
	case n.Height == twigHeight+1:
		return append(twigs, n.Child[:n.Count]...)
	}
	for _, child := range n.Child[:n.Count] {
		twigs = t.appendTwigs(twigs, child)
	}
	return twigs
}

type refitJob Crew

func (c *refitJob) Run(_, task int) {
	var looseness float32
	for _, twig := range c.twigs[len(c.twigs)*task/c.tasks : len(c.twigs)*(task+1)/c.tasks] {
		looseness += c.tree.tighten(twig, 0)
	}
	c.looseness[task] = looseness
}

// tighten fits the boxes of a node and of those below it, down to a height, and sums the looseness of the leaves.
func (t *Tree) tighten(node, lowest int32) (looseness float32) {
	n := &t.nodes[node]
	if n.Height > lowest {
		for _, child := range n.Child[:n.Count] {
			looseness += t.tighten(child, lowest)
		}
	}
	box := bounds(n)
	if node != 0 {
		setBox(&t.nodes[n.Parent/width], int(n.Parent%width), box)
	}
	if n.Height == 0 {
		return loosenessOf(n, box.Size())
	}
	return looseness
}

// loosenessOf compares the girth of a leaf with that of its items, so that it does not depend on their size.
func loosenessOf(n *wide.Node, size math32.Vector3) float32 {
	items := float32(1e-9)
	for lane := range n.Count {
		items += n.Max.X[lane] - n.Min.X[lane] + n.Max.Y[lane] - n.Min.Y[lane] + n.Max.Z[lane] - n.Min.Z[lane]
	}
	return math32.Clamp((size.X+size.Y+size.Z)/items, 1.0/width, maxLooseness)
}

// Rebuild is [Tree.Rebuild], shared.
func (c *Crew) Rebuild(workers *pool.Pool, t *Tree) {
	if workers.Size() == 1 {
		t.Rebuild()
		return
	}
	c.tree, c.spans = t, append(c.spans[:0], t.root(t.gather()))
	for len(c.spans) < 4*workers.Size() && len(c.spans[0].items) > itemsPerTask {
		c.halves = slices.Grow(c.halves[:0], 8*workers.Size())[:2*len(c.spans)]
		workers.Run(len(c.spans), (*halveJob)(c))
		c.spans, c.halves = c.halves, c.spans
	}
	workers.Run(len(c.spans), (*dealJob)(c))
	t.looseness = c.refit(workers, t)
}

type halveJob Crew

func (c *halveJob) Run(_, task int) {
	c.halves[2*task], c.halves[2*task+1] = c.tree.halve(c.spans[task])
}

type dealJob Crew

func (c *dealJob) Run(_, task int) { c.tree.deal(c.spans[task]) }
