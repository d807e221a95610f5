package ecs

import (
	"errors"
	"fmt"
	"iter"
)

// The errors of [World.SetParent] and [World.MoveBefore] wrap one of these, as
// does that of a clone given a stale entity.
var (
	ErrNotAlive = errors.New("is not alive")
	ErrCycle    = errors.New("would be its own ancestor")
)

// SetParent makes child the last child of parent, or a root if parent is [None].
// A child that already has that parent keeps its position. It takes effect at
// once, even inside a [Scope]; after an error the tree is unchanged.
//
// The hierarchy is no part of an archetype: it moves no component, and costs
// nothing in a world that does not use it.
func (w *World) SetParent(child, parent Entity) error {
	if err := w.checkParent(child, parent); err != nil {
		return err
	}
	if w.Parent(child) != parent {
		w.reparent(child, parent, None)
	}
	return nil
}

// MoveBefore puts child just before sibling, under sibling's parent. Roots have
// no order, so if sibling is one, child just becomes one too.
func (w *World) MoveBefore(child, sibling Entity) error {
	if !w.movable(sibling) {
		return fmt.Errorf("ecs: cannot move %v before %v: %v %w", child, sibling, sibling, ErrNotAlive)
	}
	parent := w.Parent(sibling)
	if err := w.checkParent(child, parent); err != nil {
		return err
	}
	if child != sibling {
		w.reparent(child, parent, sibling)
	}
	return nil
}

// OnReparent calls f after a child's parent changes; either parent may be [None].
// A change of order, a destroy and a restore do not count. Each call runs inside a
// [Scope]. The hook lasts until remove is called, as with [Store.OnAdd].
func (w *World) OnReparent(f func(child, oldParent, newParent Entity)) (remove func()) {
	return addReparentHook(&w.tree.onReparent, f)
}

func addReparentHook(hooks *[]*reparentHook, f func(child, oldParent, newParent Entity)) (remove func()) {
	if f == nil {
		panic("ecs: a hook is nil")
	}
	k := &reparentHook{f}
	*hooks = append(*hooks, k)
	return func() {
		k.call = func(_, _, _ Entity) {} // for a loop that has yet to reach it
		*hooks = withoutHook(*hooks, k)
	}
}

// Parent returns e's parent, or [None] if it is a root or not alive.
func (w *World) Parent(e Entity) Entity {
	if !w.tree.hasNode(uint32(e)) {
		return None
	}
	return w.relative(e, w.tree.nodes[uint32(e)].parent)
}

// FirstChild returns e's first child, or [None].
func (w *World) FirstChild(e Entity) Entity {
	if !w.tree.hasNode(uint32(e)) {
		return None
	}
	return w.relative(e, w.tree.nodes[uint32(e)].first)
}

// NextSibling returns the child of e's parent that follows e, or [None].
func (w *World) NextSibling(e Entity) Entity {
	if !w.tree.hasNode(uint32(e)) {
		return None
	}
	return w.relative(e, w.tree.nodes[uint32(e)].next)
}

// relative returns the entity in a slot that e's node links to, if e is alive.
func (w *World) relative(e Entity, index uint32) Entity {
	if index == 0 || w.records[uint32(e)].generation != uint32(e>>32) {
		return None
	}
	return Entity(w.records[index].generation)<<32 | Entity(index)
}

// Children visits, in order, the children that e has when the loop starts,
// skipping any that has left by its turn. The loop may change the tree freely.
func (w *World) Children(e Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		t := &w.tree
		start := len(t.visiting)
		for child := w.FirstChild(e); child != None; child = w.NextSibling(child) {
			t.visiting = append(t.visiting, child)
		}
		for _, child := range t.visiting[start:] {
			if w.Parent(child) == e && !yield(child) {
				break
			}
		}
		t.visiting = t.visiting[:start]
	}
}

// Descendants visits the entities that are below e when the loop starts, depth
// first and parents first, skipping any that has died by its turn. It does not visit
// e. The loop may change the tree freely.
func (w *World) Descendants(e Entity) iter.Seq[Entity] {
	return func(yield func(Entity) bool) {
		t := &w.tree
		start := len(t.visiting)
		t.visiting = w.appendSubtree(t.visiting, e)
		for _, below := range t.visiting[start+1:] {
			if w.Alive(below) && !yield(below) {
				break
			}
		}
		t.visiting = t.visiting[:start]
	}
}

// appendSubtree appends root and its descendants, parents first.
func (w *World) appendSubtree(list []Entity, root Entity) []Entity {
	for e := root; ; {
		list = append(list, e)
		next := w.FirstChild(e)
		for ; next == None; e = w.Parent(e) {
			if e == root {
				return list
			}
			next = w.NextSibling(e)
		}
		e = next
	}
}

// movable reports whether e is alive and its remove hooks are not running.
func (w *World) movable(e Entity) bool { return w.Alive(e) && !w.tree.isDying(e) }

func (w *World) checkParent(child, parent Entity) error {
	culprit, cause := child, ErrNotAlive
	switch {
	case !w.movable(child):
	case parent == None:
		return nil
	case !w.movable(parent):
		culprit = parent
	case w.tree.contains(uint32(child), uint32(parent)):
		cause = ErrCycle
	default:
		return nil
	}
	return fmt.Errorf("ecs: cannot put %v under %v: %v %w", child, parent, culprit, cause)
}

func (w *World) reparent(child, parent, before Entity) {
	w.checkSerial()
	t, old := &w.tree, w.Parent(child)
	if old != None {
		t.unlink(uint32(child))
	}
	if parent != None {
		t.link(uint32(child), uint32(parent), uint32(before))
	}
	if old != parent && len(t.onReparent) > 0 {
		defer w.Begin().End()
		for _, k := range t.onReparent {
			k.call(child, old, parent)
		}
	}
}

// destroyTree destroys root and its descendants. It runs inside flush.
func (w *World) destroyTree(root Entity) {
	t := &w.tree
	t.condemn(uint32(root))
	defer t.pardon()
	for _, index := range t.dying {
		r := w.records[index]
		runHooks(w.pages[r.place.page()].table.onRemove, makeEntity(index, r.generation), r.place)
	}
	for _, index := range t.dying {
		r := w.records[index]
		t.unlink(index)
		w.vacate(w.pages[r.place.page()], r.place, 0)
		w.release(makeEntity(index, r.generation))
	}
}
