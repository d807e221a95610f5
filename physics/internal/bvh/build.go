package bvh

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
)

// Build returns a tree that can be searched but not changed. It reorders items.
func Build(items []Item) Tree {
	t := Tree{count: len(items)}
	t.build(t.root(items))
	return t
}

// Rebuild makes the tree tight again.
func (t *Tree) Rebuild() {
	all := t.root(t.gather())
	if t.sorted = len(all.items) >= manyItems; t.sorted {
		t.presorter.arrange(all)
	}
	t.build(all)
	t.sorted = false
}

// gather returns all the items, of which none then waits. It is valid until the next Insert.
func (t *Tree) gather() []Item {
	items := t.items
	for i := range t.nodes {
		if n := &t.nodes[i]; n.Height == 0 {
			for lane := range int(n.Count) {
				items = append(items, Item{Box: boxAt(n, lane), ID: n.Child[lane]})
			}
		}
	}
	t.items = items[:0]
	return items
}

func (t *Tree) build(all span) {
	t.deal(all)
	t.looseness = t.tighten(0, 0)
}

// span is items to be shared evenly among some children of a node. Spans have their nodes
// set aside, so that they can be dealt in any order, or at once.
type span struct {
	items              []Item
	at                 int32 // the place of the first child: node × width + lane
	first              int32 // of the nodes that they take
	children, capacity int   // each child holds at most capacity items
}

// nodesFor counts the nodes that a span takes.
func nodesFor(items, children, capacity int) int32 {
	switch left := children / 2; {
	case capacity == 1:
		return 0
	case capacity == width:
		return int32(children)
	case left > 0:
		middle := items * left / children
		return nodesFor(middle, left, capacity) + nodesFor(items-middle, children-left, capacity)
	}
	capacity /= width
	return 1 + nodesFor(items, (items+capacity-1)/capacity, capacity)
}

// root empties the tree, and makes room for items.
func (t *Tree) root(items []Item) span {
	height, capacity := int32(0), 1
	for capacity*width < len(items) {
		height, capacity = height+1, capacity*width
	}
	size := int(1 + nodesFor(len(items), (len(items)+capacity-1)/capacity, capacity))
	t.nodes, t.free, t.churn = slices.Grow(t.nodes[:0], size)[:size], 0, 0
	return t.open(0, height, items, capacity)
}

// open makes a node, but for its boxes unless it is a leaf, and returns what is left to deal.
func (t *Tree) open(node, height int32, items []Item, capacity int) span {
	if t.reset(node, height); height == 0 {
		t.fill(node, items)
		return span{}
	}
	children := (len(items) + capacity - 1) / capacity
	t.nodes[node].Count = int32(children)
	return span{items, node * width, node + 1, children, capacity}
}

// halve does a span's first split, and returns what is left to deal.
func (t *Tree) halve(s span) (low, high span) {
	for s.children == 1 {
		parent := &t.nodes[s.at/width]
		parent.Child[s.at%width], t.nodes[s.first].Parent = s.first, s.at
		s = t.open(s.first, parent.Height-1, s.items, s.capacity/width)
	}
	if s.children == 0 {
		return low, high
	}
	left := s.children / 2
	middle := len(s.items) * left / s.children
	if !t.sorted {
		split(s.items, middle)
	}
	return span{s.items[:middle], s.at, s.first, left, s.capacity},
		span{s.items[middle:], s.at + int32(left), s.first + nodesFor(middle, left, s.capacity), s.children - left, s.capacity}
}

func (t *Tree) deal(s span) {
	for s.children > 0 {
		var low span
		low, s = t.halve(s)
		t.deal(low)
	}
}

// Halve puts the half of the items that lies lower along their longest axis first.
func Halve(items []Item) {
	if len(items) > 1 {
		split(items, len(items)/2)
	}
}

// split puts the first middle items before the rest along their longest axis,
// by Hoare's selection.
func split(items []Item, middle int) {
	// A sample finds the axis as well as all would.
	spread := emptyBox
	for i := 0; i < len(items); i += 1 + len(items)/32 {
		middle := items[i].Box.Min.Add(items[i].Box.Max)
		spread = union(spread, math32.Box3{Min: middle, Max: middle})
	}
	axis := math32.Vec3(0, 0, 1)
	if size := spread.Max.Sub(spread.Min); size.X >= size.Y && size.X >= size.Z {
		axis = math32.Vec3(1, 0, 0)
	} else if size.Y >= size.Z {
		axis = math32.Vec3(0, 1, 0)
	}
	for i := range items {
		items[i].key = items[i].Box.Min.Add(items[i].Box.Max).Dot(axis)
	}
	if len(items) <= width+1 {
		sortFew(items)
		return
	}
	// Pivots are scattered, so that no regular layout makes this quadratic.
	random := uint32(len(items))
	for low, high := 0, len(items)-1; low < high; {
		random = random*1664525 + 1013904223
		pivot := items[low+int(uint64(random)*uint64(high-low+1)>>32)].key
		i, j := low, high
		for i <= j {
			for items[i].key < pivot {
				i++
			}
			for pivot < items[j].key {
				j--
			}
			if i <= j {
				items[i], items[j] = items[j], items[i]
				i, j = i+1, j-1
			}
		}
		if j < middle {
			low = i
		}
		if middle < i {
			high = j
		}
	}
}

// sortFew counts the keys below each, which takes no branch that depends on them.
func sortFew(items []Item) {
	var given [width + 1]Item
	var ranks [width + 1]int
	for i := range copy(given[:], items) {
		for j := range i {
			var before int
			if given[i].key < given[j].key {
				before = 1
			}
			ranks[j] += before
			ranks[i] += 1 - before
		}
	}
	for i := range items {
		items[ranks[i]] = given[i]
	}
}
