package ecs

import (
	"math/bits"
	"unsafe"
)

// restoreChanges is the working memory of noteChanges.
type restoreChanges struct {
	saved     [][]Entity // by page id: the rows that the snapshot has there
	carried   []carriedMark
	seen      []seenEntity
	reparents []parentChange
}

// A carriedMark is a change that waits to be reported, at its entity's saved place.
type carriedMark struct {
	journal *journal
	at      place
}

// A seenEntity is one that a per-row journal saw before a restore.
type seenEntity struct {
	journal *journal
	entity  Entity
	marked  bool
}

type parentChange struct {
	child, from, to Entity
}

// OnRestoreParent calls f at the end of a [World.Restore] for each living entity
// whose [World.Parent] is not what it was before, in the order of [Entity.Index]. One that
// was not alive had the parent [None]. The calls share one [Scope]. The hook lasts
// until remove is called, as with [Store.OnAdd].
func (w *World) OnRestoreParent(f func(child, oldParent, newParent Entity)) (remove func()) {
	return addReparentHook(&w.tree.onRestoreParent, f)
}

// noteChanges compares w with a snapshot that is about to replace it, and leaves
// the journals as they must be afterwards, but for what reviewSeen adds.
func (w *World) noteChanges(s *Snapshot) {
	if len(w.tree.onRestoreParent) > 0 {
		w.noteParents(s)
	}
	if len(w.journals) == 0 {
		return
	}
	for _, j := range w.journals {
		j.component.passOn()
	}
	for _, j := range w.journals {
		if j.perRow() && j != j.component.written {
			w.listSeen(j)
		}
	}
	r := &w.restoring
	r.saved = resize(r.saved, len(w.pages))
	for i := range s.tables {
		rest := s.tables[i].entities
		for _, p := range s.tables[i].table.pages {
			n := min(cap(p.entities), len(rest))
			r.saved[p.base.page()], rest = rest[:n], rest[n:]
		}
	}
	for _, t := range w.used {
		for i := 0; len(t.journals) > 0 && i < len(t.pages); i++ {
			w.noteDepartures(s, t.pages[i])
		}
	}
	for i := range s.tables {
		w.noteArrivals(&s.tables[i])
	}
	for i := range s.sparse {
		s.sparse[i].markDifferences(s)
	}
	for _, m := range r.carried {
		m.journal.mark(m.at)
	}
	clear(r.saved)
	r.carried = resize(r.carried, 0)
}

// noteDepartures unmarks the rows of p that the snapshot gives to another entity or to none.
func (w *World) noteDepartures(s *Snapshot, p *page) {
	r := &w.restoring
	saved := r.saved[p.base.page()]
	for row := firstDifference(p.entities, saved); row < len(p.entities); row++ {
		e := p.entities[row]
		if row < len(saved) && saved[row] == e {
			continue
		}
		to := s.placeOf(e)
		for _, j := range p.table.journals {
			if j.perRow() {
				continue
			}
			set := j.setOf(p.base)
			if j.setOf(to) == nil {
				j.leave(e)
			} else if set.has(row) {
				r.carried = append(r.carried, carriedMark{j, to})
			}
			set.remove(row)
		}
	}
}

// noteArrivals marks the saved rows whose entity is new to a journal or whose value differs.
func (w *World) noteArrivals(s *savedTable) {
	t, done := s.table, 0
	for i := 0; len(t.journals) > 0 && done < len(s.entities); i++ {
		p := t.pages[i]
		saved := w.restoring.saved[p.base.page()]
		for row := 0; row < len(saved); {
			// A run of rows that keep their entities, or else one row.
			n, from := firstDifference(saved[row:], p.entities[min(row, len(p.entities)):]), p.base|place(row)
			to := from
			if n == 0 {
				n, from = 1, w.placeOf(saved[row])
				for _, j := range t.journals {
					if !j.perRow() && j.setOf(from) == nil {
						j.enter(to)
					}
				}
			}
			for k, c := range t.components {
				if c.written != nil && c.column(from.page()) != nil {
					c.markDifferences(from, to, unsafe.Add(s.columns[k], uintptr(done+row)*c.size), n)
				}
			}
			row += n
		}
		done += len(saved)
	}
}

// markDifferences marks the saved values that differ from those that their entities have.
func (s *savedSparse) markDifferences(snapshot *Snapshot) {
	c := s.component
	for i := 0; c.written != nil && i < len(s.entities); i++ {
		if from := c.placeOf(s.entities[i]); from != 0 {
			c.markDifferences(from, snapshot.placeOf(s.entities[i]), s.value(i), 1)
		}
	}
}

// listSeen empties a per-row journal into a list. What it sees of a snapshot is known
// only once that is in place.
func (w *World) listSeen(j *journal) {
	r := &w.restoring
	for _, s := range j.sets {
		if s == nil {
			continue
		}
		for blocks := j.matcher.blocks(s.page); blocks != 0; blocks &= blocks - 1 {
			block := bits.TrailingZeros64(blocks)
			for rows := j.matcher.rows(s.page, uint(block)); rows != 0; rows &= rows - 1 {
				row := block*blockRows + bits.TrailingZeros64(rows)
				r.seen = append(r.seen, seenEntity{j, s.page.entities[row], s.has(row)})
			}
		}
		s.clear()
	}
}

// reviewSeen compares what the per-row journals see after a restore with the list from before.
func (w *World) reviewSeen() {
	for _, j := range w.journals {
		if j.perRow() && !j.deaf {
			j.markAll()
		}
	}
	r := &w.restoring
	for _, was := range r.seen {
		switch j, at := was.journal, w.placeOf(was.entity); {
		case !j.sees(at):
			j.leave(was.entity)
		case was.marked:
			j.mark(at)
		default:
			j.setOf(at).remove(at.row())
		}
	}
	r.seen = resize(r.seen, 0)
}

// markDifferences compares n values from one place on with saved ones, and marks
// those that differ from another place on.
func (c *component) markDifferences(from, to place, saved unsafe.Pointer, n int) {
	now, p := c.at(from), c.world.plans[c.typ]
	for start := 0; start < n; start += blockRows {
		end, offset := min(start+blockRows, n), uintptr(start)*c.size
		if sameBytes(unsafe.Add(now, offset), unsafe.Add(saved, offset), uintptr(end-start)*c.size) {
			continue
		}
		for i := start; i < end; i, offset = i+1, offset+c.size {
			if !p.sameValues(unsafe.Add(now, offset), unsafe.Add(saved, offset), c.size, 1) {
				c.written.mark(to + place(i))
			}
		}
	}
}

// firstDifference returns the length of the start that a and b have in common.
func firstDifference(a, b []Entity) int {
	i, n := 0, min(len(a), len(b))
	for i+blockRows <= n && a[i] == b[i] && [blockRows]Entity(a[i:]) == [blockRows]Entity(b[i:]) {
		i += blockRows
	}
	for i < n && a[i] == b[i] {
		i++
	}
	return i
}

func (s *Snapshot) placeOf(e Entity) place {
	if i := e.Index(); i < len(s.records) && s.records[i].generation == uint32(e>>32) {
		return s.records[i].place
	}
	return 0
}

func (w *World) noteParents(s *Snapshot) {
	r := &w.restoring
	r.reparents = r.reparents[:0]
	for slot := range min(max(len(s.nodes), len(w.tree.nodes)), len(s.records)) {
		if s.records[slot].place == 0 {
			continue
		}
		child, to := makeEntity(uint32(slot), s.records[slot].generation), None
		if slot < len(s.nodes) {
			parent := s.nodes[slot].parent
			to = makeEntity(parent, s.records[parent].generation)
		}
		if from := w.Parent(child); from != to {
			r.reparents = append(r.reparents, parentChange{child, from, to})
		}
	}
}

// reportParents runs the hooks for what noteParents found.
func (w *World) reportParents() {
	changes := w.restoring.reparents
	if len(changes) == 0 {
		return
	}
	w.restoring.reparents = changes[:0]
	defer w.Begin().End()
	for _, k := range w.tree.onRestoreParent {
		for _, c := range changes {
			k.call(c.child, c.from, c.to)
		}
	}
}
