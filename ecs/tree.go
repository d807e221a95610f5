package ecs

// A tree links slots to their parents and ordered children. Slot 0 means none.
type tree struct {
	nodes    []node   // by slot, as far as the highest that was ever linked
	dying    []uint32 // the subtree being destroyed, children before parents
	visiting []Entity // a stack of the lists that Children and Descendants loops are walking

	onReparent, onRestoreParent []*reparentHook
}

type reparentHook struct {
	call func(child, oldParent, newParent Entity)
}

type node struct {
	parent, first, next uint32
	prev                uint32 // the first child's is the last child
	dying               bool
}

func (t *tree) hasNode(slot uint32) bool { return uint(slot) < uint(len(t.nodes)) }

func (t *tree) linked(e Entity) bool {
	return t.hasNode(uint32(e)) && t.nodes[uint32(e)].parent|t.nodes[uint32(e)].first != 0
}

// contains reports whether slot is root or one of its descendants.
func (t *tree) contains(root, slot uint32) bool {
	// Testing for a leaf first keeps building a long chain linear.
	if !t.hasNode(max(root, slot)) || t.nodes[root].first == 0 {
		return slot == root
	}
	for slot != 0 && slot != root {
		slot = t.nodes[slot].parent
	}
	return slot == root
}

// link puts a root under parent, before one of its children or, given 0, last.
func (t *tree) link(child, parent, before uint32) {
	if highest := int(max(child, parent)); highest >= len(t.nodes) {
		t.nodes = setAt(t.nodes, highest, node{})
	}
	n, p := &t.nodes[child], &t.nodes[parent]
	n.parent, n.next, n.prev = parent, before, child
	if p.first == 0 {
		p.first = child
		return
	}
	follower := &t.nodes[p.first]
	if before != 0 {
		follower = &t.nodes[before]
	}
	n.prev, follower.prev = follower.prev, child
	if before == p.first {
		p.first = child
	} else {
		t.nodes[n.prev].next = child
	}
}

// unlink makes a slot a root, if it is not one.
func (t *tree) unlink(child uint32) {
	if !t.hasNode(child) || t.nodes[child].parent == 0 {
		return
	}
	n := &t.nodes[child]
	p := &t.nodes[n.parent]
	if n.next != 0 {
		t.nodes[n.next].prev = n.prev
	} else {
		t.nodes[p.first].prev = n.prev
	}
	if p.first == child {
		p.first = n.next
	} else {
		t.nodes[n.prev].next = n.next
	}
	n.parent, n.next, n.prev = 0, 0, 0
}

// condemn lists root's subtree in t.dying, without recursion, as depth has no limit.
func (t *tree) condemn(root uint32) {
	if !t.hasNode(root) {
		t.dying = append(t.dying, root)
		return
	}
	for slot := t.firstLeaf(root); ; {
		n := &t.nodes[slot]
		n.dying = true
		t.dying = append(t.dying, slot)
		switch {
		case slot == root:
			return
		case n.next != 0:
			slot = t.firstLeaf(n.next)
		default:
			slot = n.parent
		}
	}
}

func (t *tree) firstLeaf(slot uint32) uint32 {
	for t.nodes[slot].first != 0 {
		slot = t.nodes[slot].first
	}
	return slot
}

// pardon undoes condemn.
func (t *tree) pardon() {
	for _, slot := range t.dying {
		if t.hasNode(slot) {
			t.nodes[slot].dying = false
		}
	}
	t.dying = t.dying[:0]
}

func (t *tree) isDying(e Entity) bool {
	// A lone entity may have no node.
	return len(t.dying) > 0 && (t.dying[0] == uint32(e) || t.hasNode(uint32(e)) && t.nodes[uint32(e)].dying)
}
