package bvh

import "github.com/ingot3d/ingot/math32"

// Build returns a tree that can be searched but not changed. It reorders items.
func Build(items []Item) Tree {
	t := Tree{count: len(items)}
	t.build(items)
	return t
}

// Rebuild makes the tree tight again.
func (t *Tree) Rebuild() {
	t.items = t.items[:0]
	for i := range t.nodes {
		if n := &t.nodes[i]; n.Height == 0 {
			for lane := range int(n.Count) {
				t.items = append(t.items, Item{Box: boxAt(n, lane), ID: n.Child[lane]})
			}
		}
	}
	t.build(t.items)
}

func (t *Tree) build(items []Item) {
	t.nodes, t.free, t.churn = t.nodes[:0], 0, 0
	height, capacity := int32(0), 1
	for capacity*width < len(items) {
		height, capacity = height+1, capacity*width
	}
	t.grow(items, height, capacity)
}

// grow makes a node each of whose children holds at most capacity items.
func (t *Tree) grow(items []Item, height int32, capacity int) int32 {
	node := t.newNode(height)
	if height == 0 {
		t.fill(node, items)
	} else {
		t.deal(node, items, (len(items)+capacity-1)/capacity, capacity)
	}
	return node
}

// deal shares items evenly among a number of new children of node.
func (t *Tree) deal(node int32, items []Item, children, capacity int) {
	if children > 1 {
		left := children / 2
		middle := len(items) * left / children
		split(items, middle)
		t.deal(node, items[:middle], left, capacity)
		t.deal(node, items[middle:], children-left, capacity)
		return
	}
	child := t.grow(items, t.nodes[node].Height-1, capacity/width)
	t.attach(node, Item{Box: bounds(&t.nodes[child]), ID: child})
}

// Order arranges items as a number of equal runs, a power of two, that each lie close together.
func Order(items []Item, runs int) {
	if middle := len(items) / 2; runs > 1 && middle > 0 {
		split(items, middle)
		Order(items[:middle], runs/2)
		Order(items[middle:], runs/2)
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
