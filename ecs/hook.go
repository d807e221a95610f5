package ecs

import (
	"slices"
	"unsafe"
)

type hook struct {
	component *component
	removal   bool
	call      func(e Entity, value unsafe.Pointer)
}

// OnAdd calls f for each value of T that is added from now on, by a spawn or an
// Add, once it is in place. After a spawn, so are the entity's other components.
//
// Each hook runs inside a [Scope] and may change the world freely. All that a spawn
// or a destroy sets off for one entity, whatever their types, run in the order they
// were registered.
//
// A hook lasts until remove is called, and is never called after that. Remove may be
// called from within a hook, and more than once.
func (s *Store[T]) OnAdd(f func(e Entity, value *T)) (remove func()) {
	return s.c.world.addHook(&hook{&s.c, false, eraseHook(f)})
}

// OnRemove calls f for each value of T that is about to go, because it is
// removed or replaced or its entity is destroyed. See [Store.OnAdd].
func (s *Store[T]) OnRemove(f func(e Entity, value *T)) (remove func()) {
	return s.c.world.addHook(&hook{&s.c, true, eraseHook(f)})
}

func eraseHook[T any](f func(Entity, *T)) func(Entity, unsafe.Pointer) {
	if f == nil {
		panic("ecs: a hook is nil")
	}
	return func(e Entity, value unsafe.Pointer) { f(e, (*T)(value)) }
}

// hooks are those of one component, or of all the components of one table.
type hooks struct {
	onAdd, onRemove []*hook
}

func (h *hooks) add(k *hook) {
	if k.removal {
		h.onRemove = append(h.onRemove, k)
	} else {
		h.onAdd = append(h.onAdd, k)
	}
}

func (h *hooks) forget(k *hook) {
	h.onAdd, h.onRemove = withoutHook(h.onAdd, k), withoutHook(h.onRemove, k)
}

// withoutHook leaves list as it is, since a loop may be running its hooks.
func withoutHook[H any](list []*H, k *H) []*H {
	if i := slices.Index(list, k); i >= 0 {
		return slices.Concat(list[:i], list[i+1:])
	}
	return list
}

func (w *World) addHook(k *hook) (remove func()) {
	w.hooks = append(w.hooks, k)
	k.component.add(k)
	for _, t := range w.tables {
		t.offer(k)
	}
	return func() { w.removeHook(k) }
}

func (w *World) removeHook(k *hook) {
	k.call = func(Entity, unsafe.Pointer) {} // for a loop that has yet to reach it
	w.hooks = withoutHook(w.hooks, k)
	k.component.forget(k)
	for _, t := range w.tables {
		t.forget(k)
	}
}

func (t *table) offer(k *hook) {
	if t.has(k.component) || slices.Contains(t.sparse, k.component) {
		t.add(k)
	}
}

func runHooks(list []*hook, e Entity, at place) {
	for _, k := range list {
		if c := k.component; c.sparse == nil || c.has(at) {
			k.call(e, c.at(at))
		}
	}
}
