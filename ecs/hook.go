package ecs

import "unsafe"

type hook func(e Entity, value unsafe.Pointer)

// OnAdd calls f for each value of T that is added from now on, by a spawn or an
// Add, once it is in place. After a spawn, so are the entity's other components.
//
// Hooks last as long as the world. Each runs inside a [Scope] and may change the
// world freely. Those of one type run in the order they were registered; across
// types, in the order in which the world first met the types.
func (s *Store[T]) OnAdd(f func(e Entity, value *T)) {
	s.c.addHook(&s.c.onAdd, eraseHook(f))
}

// OnRemove calls f for each value of T that is about to go, because it is
// removed or replaced or its entity is destroyed. See [Store.OnAdd].
func (s *Store[T]) OnRemove(f func(e Entity, value *T)) {
	s.c.addHook(&s.c.onRemove, eraseHook(f))
}

func eraseHook[T any](f func(Entity, *T)) hook {
	if f == nil {
		panic("ecs: a hook is nil")
	}
	return func(e Entity, value unsafe.Pointer) { f(e, (*T)(value)) }
}

func (c *component) addHook(list *[]hook, h hook) {
	*list = append(*list, h)
	for _, t := range c.world.tables {
		t.hooked = t.hooked || t.has(c)
	}
}

func runHooks(hooks []hook, e Entity, value unsafe.Pointer) {
	for _, h := range hooks {
		h(e, value)
	}
}
