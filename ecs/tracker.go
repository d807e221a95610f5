package ecs

import (
	"iter"
	"unsafe"
)

// A Tracker reports the entities whose T has changed since it last reported
// them. Trackers are independent: each sees every change once, however many
// others look. Looking costs in proportion to the changes, not to the entities.
//
// A T has changed if it was added, or reached through [Store.Write],
// [Store.WriteChunk] or a query that declares [Write], whether or not its value
// differs. So has one whose entity starts to pass the tracker's filters or stops being
// [Disabled], one that a [World.Restore] alters or brings back, and, to a new tracker, every one.
//
// The mark is made when a pointer or slice is handed out. If a tracker looks
// between that and the write, it does not report the write afterwards.
type Tracker[T any] struct {
	tracker tracker
}

// NewTracker returns a tracker of T on the entities that pass the filters. The
// world keeps it up to date until it is closed. A type with no tracker pays
// nothing for tracking.
func NewTracker[T any](w *World, filters ...Filter) *Tracker[T] {
	return &Tracker[T]{newTracker(&StoreOf[T](w).c, filters)}
}

// All visits each changed component, for reading, in the order that queries do.
// Those left by a break are reported next time, as are writes made during the
// loop. The loop is a [Scope].
func (t *Tracker[T]) All() iter.Seq2[Entity, *T] {
	return func(yield func(Entity, *T) bool) {
		c := t.tracker.begin()
		for t.tracker.next(&c) {
			entities := c.run.page.entities[:c.run.end]
			values := unsafe.Slice((*T)(c.column), len(entities))
			for i := c.run.start; i < len(entities); i++ {
				if !yield(entities[i], &values[i]) {
					t.tracker.stop(&c, i+1)
					return
				}
			}
		}
		c.scope.End()
	}
}

// Chunks is like [Tracker.All], a run of neighbouring changes at a time.
// [Store.ReadChunk] gives the run's other components.
func (t *Tracker[T]) Chunks() iter.Seq[Chunk1[T]] {
	return func(yield func(Chunk1[T]) bool) {
		c := t.tracker.begin()
		for t.tracker.next(&c) {
			if !yield(Chunk1[T]{c.run, unsafe.Slice((*T)(c.column), c.run.end)[c.run.start:]}) {
				break
			}
		}
		c.scope.End()
	}
}

// Removed visits, once each and in ascending order, the entities that have left the
// tracker's sight since it last reported them: by a destroy or a [World.Restore], by
// losing their T, by failing the filters or by being [Disabled]. Some may never have been
// reported as changed. Those left by a break are reported next time. The loop is a [Scope].
//
// Call it before [Tracker.All]: an entity that has left and come back is in both.
// Recording begins with the first call, so a tracker that never asks pays nothing.
func (t *Tracker[T]) Removed() iter.Seq[Entity] {
	removals := t.tracker.recordRemovals()
	return func(yield func(Entity) bool) {
		scope := t.tracker.component.world.Begin()
		removals.tidy()
		for e := t.tracker.nextRemoval(); e != None && yield(e); {
			e = t.tracker.nextRemoval()
		}
		scope.End()
	}
}

// Clear forgets the changes and removals that wait to be reported.
func (t *Tracker[T]) Clear() { t.tracker.clear() }

// Ignore calls write and hides from this tracker the changes that take effect
// meanwhile, so that a system does not meet its own writes. Other trackers see
// them, and this one still reports the changes made before and after,
// and every removal.
func (t *Tracker[T]) Ignore(write func()) { t.tracker.ignore(write) }

// Close stops the tracking. A closed tracker reports nothing.
func (t *Tracker[T]) Close() { t.tracker.close() }

// A tracker is the part of Tracker that does not depend on the type.
type tracker struct {
	component *component
	unseen    *journal
}

func newTracker(c *component, filters []Filter) tracker {
	w := c.world
	j := w.openJournal(c, newMatcher(w, []term{{component: c}}, filters))
	j.markAll()
	if c.written == nil {
		c.written = w.openJournal(c, newMatcher(w, []term{{component: c}}, []Filter{IncludeDisabled()}))
		c.written.deaf = true
	}
	c.readers = append(c.readers, j)
	return tracker{c, j}
}

func (t *tracker) close() {
	c := t.component
	c.readers = without(c.readers, t.unseen)
	c.world.closeJournal(t.unseen)
	if len(c.readers) == 0 && c.written != nil {
		c.world.closeJournal(c.written)
		c.written = nil
	}
}

func (t *tracker) ignore(write func()) {
	t.component.passOn()
	was := t.unseen.deaf
	t.unseen.deaf = true
	defer func() {
		t.component.passOn()
		t.unseen.deaf = was
	}()
	write()
}

func (t *tracker) clear() {
	t.component.passOn()
	for _, s := range t.unseen.queue {
		s.clear()
	}
	if r := t.unseen.removals; r != nil {
		r.entities = r.entities[:0]
	}
}

func (t *tracker) recordRemovals() *removalList {
	if t.unseen.removals == nil {
		t.unseen.removals = &removalList{}
	}
	return t.unseen.removals
}

// nextRemoval returns None after the last. An entity that is back in sight is marked,
// as its return may have been ignored or reported already.
func (t *tracker) nextRemoval() Entity {
	if t.unseen.removals == nil { // closed
		return None
	}
	e := t.unseen.removals.pop()
	t.unseen.markIfSeen(t.component.world.placeOf(e))
	return e
}

// A runCursor is one loop's position in a tracker's queue.
type runCursor struct {
	scope  Scope
	set    int
	run    Chunk
	column unsafe.Pointer
}

func (t *tracker) begin() runCursor {
	t.component.passOn()
	t.unseen.tidy()
	return runCursor{scope: t.component.world.Begin()}
}

// next takes the next run of changed rows out of the journal.
func (t *tracker) next(c *runCursor) bool {
	for ; c.set < len(t.unseen.queue); c.set, c.run.end = c.set+1, 0 {
		s := t.unseen.queue[c.set]
		if start, end := s.takeRun(c.run.end); start < end {
			c.run = Chunk{s.page, start, end}
			c.column = t.component.columns[s.page.base.page()]
			return true
		}
	}
	return false
}

// stop ends a loop early, putting back the rest of its run.
func (t *tracker) stop(c *runCursor, from int) {
	if s := t.unseen.setOf(c.run.page.base); s != nil && from < c.run.end {
		t.unseen.touch(s).addRange(from, c.run.end)
	}
	c.scope.End()
}
