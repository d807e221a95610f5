// Package bvh is a balanced bounding volume hierarchy with eight children to a
// node. It is built by median splits, and changed in the manner of Guttman's
// R-tree until enough has changed to pay for building it again.
package bvh

import (
	"math"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

const width = wide.Width

// maxStrays is how often an item may stretch its ancestors before it is moved
// to a better place.
const maxStrays = 6

// Tree holds boxes under small non-negative ids. The zero Tree is empty.
type Tree struct {
	nodes  []wide.Node // the root is first
	places []place     // by id
	free   int32
	count  int
	serial uint32 // of a tree that can have a [wide.Vicinity]
	churn  int
	items  []Item // inserted, and not yet in a node
	latch  *latch // made by the first Insert

	looseness float32 // the least since it was built, or 0

	presorter presorter
	sorted    bool // the items that are being dealt need no splitting
}

type place struct {
	at     int32 // node × width + lane
	strays int32
}

// Item is a box and its id.
type Item struct {
	Box math32.Box3
	ID  int32
	key float32
}

// CopyFrom makes t the same as o, reusing t's memory.
func (t *Tree) CopyFrom(o *Tree) {
	o.settle()
	t.nodes, t.items = append(t.nodes[:0], o.nodes...), t.items[:0]
	t.places = append(t.places[:0], o.places...)
	t.free, t.count, t.churn, t.looseness = o.free, o.count, o.churn, o.looseness
}

// insert puts an item that is already counted into the leaf that it stretches least.
func (t *Tree) insert(id int32, box math32.Box3) {
	if len(t.nodes) == 0 {
		t.newNode(0)
	}
	node := int32(0)
	for t.nodes[node].Height > 0 {
		n := &t.nodes[node]
		lane := n.Cheapest(&box)
		stretch(n, lane, &box)
		node = n.Child[lane]
	}
	t.attach(node, Item{Box: box, ID: id})
	if t.nodes[0].Height == wide.MaxHeight {
		t.Rebuild()
	}
}

// Remove takes out an id that is in the tree.
func (t *Tree) Remove(id int32) {
	t.settle()
	t.count--
	t.churn++
	at := t.places[id].at
	for {
		node, n := at/width, &t.nodes[at/width]
		last := int(n.Count) - 1
		if lane := int(at % width); lane != last {
			t.put(node, lane, Item{Box: boxAt(n, last), ID: n.Child[last]})
		}
		setBox(n, last, emptyBox)
		n.Count--
		if n.Count > 0 {
			t.refit(node)
			return
		}
		if node == 0 {
			n.Height = 0
			return
		}
		at, n.Parent, t.free = n.Parent, t.free, node
	}
}

// Move gives an id a new box.
func (t *Tree) Move(id int32, box math32.Box3) {
	t.settle()
	p := &t.places[id]
	node := p.at / width
	setBox(&t.nodes[node], int(p.at%width), box)
	for first := true; node != 0; first = false {
		at := t.nodes[node].Parent
		node = at / width
		outer := boxAt(&t.nodes[node], int(at%width))
		if outer.ContainsBox(box) {
			return
		}
		if first {
			t.churn++
			if p.strays++; p.strays > maxStrays {
				t.Remove(id)
				t.enroll()
				t.insert(id, box)
				return
			}
		}
		stretch(&t.nodes[node], int(at%width), &box)
	}
}

// Worn reports whether enough has changed to pay for a Rebuild.
func (t *Tree) Worn() bool { return t.churn > 2*t.count+4*width }

var emptyBox = func() math32.Box3 {
	inf := float32(math.Inf(1))
	return math32.Box3{Min: math32.Vec3(inf, inf, inf), Max: math32.Vec3(-inf, -inf, -inf)}
}()

func boxAt(n *wide.Node, lane int) math32.Box3 {
	return math32.Box3{Min: n.Min.At(lane), Max: n.Max.At(lane)}
}

func setBox(n *wide.Node, lane int, box math32.Box3) {
	n.Min.Put(lane, box.Min)
	n.Max.Put(lane, box.Max)
}

func bounds(n *wide.Node) math32.Box3 {
	box := boxAt(n, 0)
	for lane := 1; lane < int(n.Count); lane++ {
		box = union(box, boxAt(n, lane))
	}
	return box
}

// union uses the built-in min and max, which do not branch.
func union(a, b math32.Box3) math32.Box3 {
	return math32.Box3{
		Min: math32.Vector3{X: min(a.Min.X, b.Min.X), Y: min(a.Min.Y, b.Min.Y), Z: min(a.Min.Z, b.Min.Z)},
		Max: math32.Vector3{X: max(a.Max.X, b.Max.X), Y: max(a.Max.Y, b.Max.Y), Z: max(a.Max.Z, b.Max.Z)},
	}
}

// stretch makes a lane's box hold another.
func stretch(n *wide.Node, lane int, box *math32.Box3) {
	lane &= width - 1
	low, high := &n.Min, &n.Max
	low.X[lane], low.Y[lane], low.Z[lane] = min(low.X[lane], box.Min.X), min(low.Y[lane], box.Min.Y), min(low.Z[lane], box.Min.Z)
	high.X[lane], high.Y[lane], high.Z[lane] = max(high.X[lane], box.Max.X), max(high.Y[lane], box.Max.Y), max(high.Z[lane], box.Max.Z)
}

func (t *Tree) newNode(height int32) int32 {
	node := t.free
	if node != 0 {
		t.free = t.nodes[node].Parent
	} else {
		node = int32(len(t.nodes))
		t.nodes = append(doubled(t.nodes), wide.Node{})
	}
	t.reset(node, height)
	return node
}

func (t *Tree) reset(node, height int32) {
	n := &t.nodes[node]
	n.Height, n.Count = height, 0
	for lane := range width {
		setBox(n, lane, emptyBox)
	}
}

func (t *Tree) put(node int32, lane int, item Item) {
	n := &t.nodes[node]
	setBox(n, lane, item.Box)
	n.Child[lane] = item.ID
	at := node*width + int32(lane)
	if n.Height > 0 {
		t.nodes[item.ID].Parent = at
	} else if t.places != nil {
		t.places[item.ID] = place{at: at}
	}
}

func (t *Tree) fill(node int32, items []Item) {
	for lane, item := range items {
		t.put(node, lane, item)
	}
	t.nodes[node].Count = int32(len(items))
}

// attach adds a child to a node whose ancestors already cover it.
func (t *Tree) attach(node int32, item Item) {
	n := &t.nodes[node]
	if n.Count < width {
		n.Count++
		t.put(node, int(n.Count)-1, item)
		return
	}
	items := [width + 1]Item{width: item}
	for lane := range width {
		items[lane] = Item{Box: boxAt(n, lane), ID: n.Child[lane]}
	}
	split(items[:], width/2)
	height, parent := n.Height, n.Parent
	sibling := t.newNode(height)
	t.fill(sibling, items[width/2:])
	if node == 0 {
		node = t.newNode(height)
		t.fill(node, items[:width/2])
		t.reset(0, height+1)
		t.fill(0, []Item{{Box: bounds(&t.nodes[node]), ID: node}, {Box: bounds(&t.nodes[sibling]), ID: sibling}})
		return
	}
	t.reset(node, height)
	t.fill(node, items[:width/2])
	setBox(&t.nodes[parent/width], int(parent%width), bounds(&t.nodes[node]))
	t.attach(parent/width, Item{Box: bounds(&t.nodes[sibling]), ID: sibling})
}

func (t *Tree) refit(node int32) {
	for node != 0 {
		at, box := t.nodes[node].Parent, bounds(&t.nodes[node])
		node = at / width
		if boxAt(&t.nodes[node], int(at%width)) == box {
			return
		}
		setBox(&t.nodes[node], int(at%width), box)
	}
}
