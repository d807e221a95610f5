package events

import (
	"slices"
	"sync"
)

// A queue orders the events posted to all the topics of one dispatcher. The
// events themselves wait in each topic's lane, so that none is boxed.
type queue struct {
	ready chan struct{} // holds a token when something may be waiting; closed with the queue

	mu     sync.Mutex
	posted []roster // the topic of each event
	closed bool

	// The dispatcher's side. Progress is kept here and not on the stack, so that a
	// nested Deliver, or one after a panic, goes on from the right event.
	taken []roster
	next  int
}

// A lane holds one topic's share of a queue.
type lane[E any] struct {
	posted []E // guarded by the queue's lock
	taken  []E
	next   int
}

// Post queues an event for [Dispatcher.Deliver] to publish, and reports whether
// the dispatcher was still open. Unlike all else on a topic, it may be called from
// any goroutine. It waits for no handler: the queue grows as needed, and allocates
// nothing once it has.
func (t *Topic[E]) Post(event E) bool {
	q := t.dispatcher.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.closed {
		return false
	}
	t.lane.posted, q.posted = append(t.lane.posted, event), append(q.posted, t)
	if len(q.posted) == 1 {
		q.signal()
	}
	return true
}

// Deliver publishes the events posted so far, in the order they were posted across
// all topics, to the handlers subscribed now. Those that handlers post wait for
// the next call. If a handler panics, so do the events after its own.
func (d *Dispatcher) Deliver() {
	q := d.queue
	if q == nil {
		return
	}
	defer func() {
		if q.next < len(q.taken) {
			q.signal()
		}
	}()
	q.take()
	for q.next < len(q.taken) {
		q.next++
		q.taken[q.next-1].publishNext()
	}
}

// Posted returns a channel that is ready when events may be waiting, for a loop
// that sleeps between calls of [Dispatcher.Deliver]. [Dispatcher.Close] closes it,
// so a handler can end the loop:
//
//	for range d.Posted() {
//		d.Deliver()
//	}
func (d *Dispatcher) Posted() <-chan struct{} {
	d.init()
	return d.queue.ready
}

func (q *queue) signal() {
	select {
	case q.ready <- struct{}{}:
	default:
	}
}

// take moves what has been posted to the dispatcher's side.
func (q *queue) take() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, t := range q.posted {
		t.takePosted()
	}
	q.taken, q.posted = join(q.taken, q.next, q.posted)
	q.next = 0
}

// close refuses later posts and lets go of the waiting ones.
func (q *queue) close(topics []roster) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if !q.closed {
		close(q.ready)
	}
	q.closed, q.posted, q.taken, q.next = true, nil, nil, 0
	for _, t := range topics {
		t.dropPosted()
	}
}

// join returns what is left of taken followed by posted, and an empty buffer.
func join[T any](taken []T, next int, posted []T) (joined, empty []T) {
	if next == len(taken) {
		return posted, taken[:0]
	}
	joined = slices.Concat(taken[next:], posted)
	clear(posted)
	return joined, posted[:0]
}

func (t *Topic[E]) takePosted() {
	if l := &t.lane; len(l.posted) > 0 {
		l.taken, l.posted = join(l.taken, l.next, l.posted)
		l.next = 0
	}
}

func (t *Topic[E]) dropPosted() { t.lane = lane[E]{} }

func (t *Topic[E]) publishNext() {
	l := &t.lane
	event := l.taken[l.next]
	clear(l.taken[l.next : l.next+1])
	l.next++
	t.Publish(event)
}
