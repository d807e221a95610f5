package ui

import (
	"iter"
	"slices"
)

// Add appends widgets, skipping nil. It panics if that would put a box inside itself.
func (b *Box) Add(children ...Widget) { b.Insert(len(b.children), children...) }

// Insert is Add before the child at index i, or at the nearer end if there is none.
func (b *Box) Insert(i int, children ...Widget) {
	i = min(max(i, 0), len(b.children))
	for _, w := range children {
		if w == nil {
			continue
		}
		n := w.node()
		if b.within(n) {
			panic("ui: a box cannot be added to itself, or to a box inside it")
		}
		if n.parent == &b.Node && slices.Contains(b.children[:i], n) {
			i--
		}
		n.Remove()
		n.self, n.parent = w, &b.Node
		n.list, _ = w.(Scroller)
		n.field, _ = w.(Editor)
		b.children = slices.Insert(b.children, i, n)
		i++
	}
	b.Invalidate()
}

// Clear removes all the children.
func (b *Box) Clear() {
	for _, c := range b.children {
		c.parent = nil
		c.Invalidate()
	}
	b.children = slices.Delete(b.children, 0, len(b.children))
	b.Invalidate()
}

// Len returns the number of children, hidden or not.
func (b *Box) Len() int { return len(b.children) }

// Children yields the children as they were when the loop began.
func (b *Box) Children() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { slices.Values(slices.Clone(b.children))(yield) }
}

// Child returns the child at an index from 0 to Len-1, hidden or not.
func (b *Box) Child(i int) *Node { return b.children[i] }
