package ecs

import (
	"cmp"
	"math/bits"
	"slices"
)

// A journal records which rows of the tables it follows have changed, and keeps
// the record true as rows move.
//
// A tracked component has one journal that takes its writes, so that a write
// costs the same for any number of trackers, and one for each tracker. Writes are
// passed on from the first to the others whenever any tracker looks.
type journal struct {
	sets    []*rowSet // by page id
	queue   []*rowSet // every set that has rows, and some that no longer do
	deaf    bool      // takes no news: neither rows that enter nor writes passed on
	matcher matcher

	saw bool // scratch for toggleSparse

	component *component
	removals  *removalList // nil until its tracker asks for them
}

func (w *World) openJournal(c *component, m matcher) *journal {
	j := &journal{component: c, matcher: m}
	w.journals = append(w.journals, j)
	for _, c := range w.sparse {
		if m.names(c) {
			c.sparse.watchers = append(c.sparse.watchers, j)
		}
	}
	for _, t := range w.paged {
		j.follow(t)
	}
	return j
}

func (w *World) closeJournal(j *journal) {
	w.journals = without(w.journals, j)
	for _, c := range w.sparse {
		c.sparse.watchers = without(c.sparse.watchers, j)
	}
	for _, t := range w.paged {
		t.journals = without(t.journals, j)
	}
	*j = journal{}
}

func without(journals []*journal, j *journal) []*journal {
	return slices.DeleteFunc(journals, func(other *journal) bool { return other == j })
}

// follow has j follow t if it should. One of a sparse component waits for t to adopt that.
func (j *journal) follow(t *table) {
	if j.matcher.matches(t) && (j.component.sparse == nil || slices.Contains(t.sparse, j.component)) {
		t.journals = append(t.journals, j)
		for _, p := range t.pages {
			j.cover(p)
		}
	}
}

func (j *journal) cover(p *page) {
	j.sets = setAt(j.sets, int(p.base.page()), &rowSet{page: p})
}

// setOf returns the set for a place's page, or nil if j does not follow its table.
func (j *journal) setOf(at place) *rowSet {
	if id := uint(at >> pageShift); id < uint(len(j.sets)) {
		return j.sets[id]
	}
	return nil
}

// perRow reports whether j may see only some rows of a table that it follows. It marks no others.
func (j *journal) perRow() bool { return len(j.matcher.perRow) > 0 }

func (j *journal) sees(at place) bool { return j.setOf(at) != nil && allMet(j.matcher.perRow, at) }

// trim unmarks the rows that j does not see, in some blocks of s.
func (j *journal) trim(s *rowSet, blocks uint64) {
	for ; blocks != 0 && j.perRow(); blocks &= blocks - 1 {
		block := uint(bits.TrailingZeros64(blocks))
		s.removeBits(block, ^j.matcher.rows(s.page, block))
	}
}

// markSeen marks the rows that j sees in a run of a page that it follows.
func (j *journal) markSeen(p *page, start, end int) {
	s := j.touch(j.setOf(p.base))
	s.addRange(start, end)
	j.trim(s, lowBits((end+blockRows-1)/blockRows)&^lowBits(start/blockRows))
}

// markAll marks every row that j sees.
func (j *journal) markAll() {
	for _, s := range j.sets {
		if s != nil && len(s.page.entities) > 0 {
			j.markSeen(s.page, 0, len(s.page.entities))
		}
	}
}

// touch returns s, listed in the queue, for the caller to add rows to.
func (j *journal) touch(s *rowSet) *rowSet {
	if !s.queued {
		s.queued = true
		j.queue = append(j.queue, s)
	}
	return s
}

// enter records that a row is new to j, if j sees it.
func (j *journal) enter(at place) {
	if !j.deaf {
		j.markIfSeen(at)
	}
}

func (j *journal) markIfSeen(at place) {
	if s := j.setOf(at); s != nil && (!j.perRow() || allMet(j.matcher.perRow, at)) {
		j.touch(s).add(at.row())
	}
}

// leave records that an entity is no longer seen.
func (j *journal) leave(e Entity) {
	if j.removals != nil {
		j.removals.add(e)
	}
}

func (j *journal) mark(at place) {
	if s := j.setOf(at); s != nil { // a nursery has none
		j.touch(s).add(at.row())
	}
}

// arrive gives a row of a table that j follows the state that its entity had in another table.
func (j *journal) arrive(dst, src place) {
	switch from := j.setOf(src); {
	case from == nil || j.perRow() && !j.sees(src):
		j.enter(dst)
	case from.has(src.row()):
		j.markIfSeen(dst)
	}
}

// tidy drops empty sets from the queue and puts the rest in iteration order.
func (j *journal) tidy() {
	j.queue = slices.DeleteFunc(j.queue, func(s *rowSet) bool {
		s.queued = s.summary != 0
		return !s.queued
	})
	slices.SortFunc(j.queue, func(a, b *rowSet) int {
		return cmp.Or(a.page.table.rank-b.page.table.rank, a.page.number-b.page.number)
	})
}

func (c *component) markRows(p *page, start, end int) {
	if j := c.written; j != nil && p.table.adult == nil {
		j.touch(j.setOf(p.base)).addRange(start, end)
	}
}

// passOn moves the writes made so far to the trackers' journals.
func (c *component) passOn() {
	if c.written == nil {
		return
	}
	for _, written := range c.written.queue {
		for _, j := range c.readers {
			if s := j.setOf(written.page.base); s != nil && !j.deaf {
				j.touch(s).addAll(written)
				j.trim(s, written.summary)
			}
		}
		written.clear()
		written.queued = false
	}
	c.written.queue = c.written.queue[:0]
}

// enterRows records that a run of rows of p is new to t.
func (t *table) enterRows(p *page, start, end int) {
	for _, j := range t.journals {
		if !j.deaf {
			j.markSeen(p, start, end)
		}
	}
}
