package events

import (
	"cmp"
	"runtime"
	"slices"
	"weak"
)

// A Topic delivers events of type E to its handlers. Get one from [TopicOf].
type Topic[E any] struct {
	// handlers is in order of id. Its elements are never overwritten: closing
	// empties the handler, and compacting builds a new slice. So a publish walks
	// the slice it began with, and has no state to unwind if a handler panics.
	handlers   []*handler[E]
	mail       *mailbox
	dispatcher *Dispatcher
	index      int
	active     int
	lane       lane[E]
}

type handler[E any] struct {
	call func(E) // nil once closed
	id   uint64
}

// Publish calls each handler in the order they subscribed, and returns when all
// have run. It does not allocate.
//
// Handlers may subscribe, close and publish. One added during a publish does
// not get that event; one closed is not called again; a nested publish is
// delivered in full before the outer one goes on. A handler's panic reaches the
// caller and leaves the topic usable.
func (t *Topic[E]) Publish(event E) {
	if t.mail.full.Load() {
		t.dispatcher.drain()
	}
	for _, h := range t.handlers {
		if call := h.call; call != nil {
			call(event)
		}
	}
}

// Subscribe adds a handler that lasts as long as the returned handle: until it
// is closed, or until some collection after the last reference to it is dropped.
//
// To discard the handle and stay subscribed, use [Subscription.Keep] or a
// [Group]. If handle refers to the object that stores the subscription, neither
// is ever dropped: use [SubscribeWeak].
func (t *Topic[E]) Subscribe(handle func(E)) *Subscription {
	if handle == nil {
		panic("events: Subscribe was given a nil handler")
	}
	s := t.add(handle)
	s.onDrop = runtime.AddCleanup(s, notice.post, notice{t.mail, s.key})
	return s
}

// SubscribeWeak adds a handler that does not keep its owner alive. It lasts
// until owner is collected or the subscription is closed, whether or not the
// handle is kept.
//
// Pass a method expression such as (*Player).onHit. A closure or method value
// that refers to owner would hold it strongly.
func SubscribeWeak[Owner, E any](t *Topic[E], owner *Owner, handle func(*Owner, E)) *Subscription {
	if owner == nil || handle == nil {
		panic("events: SubscribeWeak was given a nil owner or handler")
	}
	ref := weak.Make(owner)
	s := t.add(func(event E) {
		// The pointer is cleared some time before the cleanup runs.
		if o := ref.Value(); o != nil {
			handle(o, event)
		}
	})
	s.onOwnerDrop = runtime.AddCleanup(owner, notice.post, notice{t.mail, s.key})
	return s
}

// Len returns the number of active subscriptions, so that a publisher can skip
// building an event that nobody would get.
func (t *Topic[E]) Len() int {
	t.dispatcher.drain()
	return t.active
}

func (t *Topic[E]) add(call func(E)) *Subscription {
	d := t.dispatcher
	d.drain() // or a topic that is never published would only grow
	d.lastID++
	if !d.closed {
		t.handlers = append(t.handlers, &handler[E]{call, d.lastID})
		t.active++
	}
	return &Subscription{dispatcher: weak.Make(d), key: key{t.index, d.lastID}}
}

// find returns the handler with the given id, or nil if it is closed.
func (t *Topic[E]) find(id uint64) *handler[E] {
	i, ok := slices.BinarySearchFunc(t.handlers, id, func(h *handler[E], id uint64) int {
		return cmp.Compare(h.id, id)
	})
	if !ok || t.handlers[i].call == nil {
		return nil
	}
	return t.handlers[i]
}

func (t *Topic[E]) has(id uint64) bool { return t.find(id) != nil }

func (t *Topic[E]) count() int { return t.active }

func (t *Topic[E]) remove(id uint64) {
	h := t.find(id)
	if h == nil {
		return
	}
	h.call = nil
	t.active--
	if t.active < len(t.handlers)/2 {
		t.compact()
	}
}

func (t *Topic[E]) compact() {
	open := make([]*handler[E], 0, t.active)
	for _, h := range t.handlers {
		if h.call != nil {
			open = append(open, h)
		}
	}
	t.handlers = open
}

func (t *Topic[E]) removeAll() {
	for _, h := range t.handlers {
		h.call = nil
	}
	t.handlers, t.active = nil, 0
}
