package ecs

import "unsafe"

// This file holds the hot paths of adding, removing and destroying. Their loops
// make no calls: for values of the usual sizes, calling memmove and saving
// registers around it costs several times as much as the copying.

// toggle moves the entity at a place to the table without c if it has one, and
// to the table with c otherwise. It returns the new place, where the caller
// writes an added value. For a sparse c that is the same place.
func (w *World) toggle(at place, c *component) place {
	p := w.pages[at.page()]
	if c.sparse != nil {
		c.toggleSparse(p.entities[at.row()], at)
		return at
	}
	if edges := p.table.edges; uint(c.id) < uint(len(edges)) && edges[c.id] != nil {
		return w.move(p, at, edges[c.id])
	}
	return w.move(p, at, p.table.toggle(c))
}

// move takes the entity at a place in p to the end of dst, with the components
// that both tables have, and returns its new place.
func (w *World) move(p *page, from place, dst *table) place {
	if dst.full() {
		dst.nextPage()
	}
	e := p.entities[from.row()]
	to := dst.tail.push(e)
	for _, c := range p.table.plain {
		if column := c.column(to.page()); column != nil {
			copyPlain(unsafe.Add(column, uintptr(to.row())*c.size), c.at(from), c.size)
		}
	}
	if len(p.table.pointerful)|len(p.table.sparse)|len(dst.journals) != 0 {
		finishMoving(e, p.table, dst, from, to)
	}
	w.vacate(p, from, to)
	w.records[uint32(e)].place = to
	return to
}

func finishMoving(e Entity, src, dst *table, from, to place) {
	for _, c := range src.pointerful {
		if c.column(to.page()) != nil {
			c.copy(c.at(to), c.at(from))
		}
	}
	if len(src.sparse) > 0 {
		src.copySparse(e, to, from)
	}
	for _, j := range dst.journals {
		j.arrive(to, from)
	}
}

// vacate removes a row of p by moving the table's last row into it. The caller
// updates the record of the entity that was there, which has gone to a place, or to 0.
func (w *World) vacate(p *page, hole, to place) {
	if t := p.table; len(t.pointerful)|len(t.sparse)|len(t.journals) != 0 {
		p.vacateIndirect(hole, to)
	}
	t := p.table
	tail := t.tail
	n := len(tail.entities) - 1
	last, filler := tail.base|place(n), tail.entities[n]
	p.entities[hole.row()] = filler
	tail.entities = tail.entities[:n]
	w.records[uint32(filler)].place = hole
	if n == 0 && tail.number > 0 {
		t.tail = t.pages[tail.number-1]
	}
	if last != hole {
		for _, c := range t.plain {
			columns, size := c.columns, c.size
			copyPlain(unsafe.Add(columns[hole.page()], uintptr(hole.row())*size), unsafe.Add(columns[last.page()], uintptr(n)*size), size)
		}
	}
}

// vacateIndirect is the part of vacate that makes calls: for pointers, marks and sparse components.
func (p *page) vacateIndirect(hole, to place) {
	t := p.table
	last := t.tail.base | place(len(t.tail.entities)-1)
	for _, c := range t.pointerful {
		c.copy(c.at(hole), c.at(last))
		c.drop(c.at(last))
	}
	for _, j := range t.journals {
		if j.removals != nil && j.sees(hole) && !j.sees(to) {
			j.removals.add(p.entities[hole.row()])
		}
		if from, into := j.setOf(last), j.setOf(hole); from.has(last.row()) {
			j.touch(into).add(hole.row())
			from.remove(last.row())
		} else {
			into.remove(hole.row())
		}
	}
	if len(t.sparse) > 0 {
		t.vacateSparse(p.entities[hole.row()], hole, last, to)
	}
}

// copyPlain copies size bytes that hold no pointers. It is small
// enough to be inlined.
func copyPlain(dst, src unsafe.Pointer, size uintptr) {
	for ; size >= 16; size -= 16 {
		*(*[16]byte)(unsafe.Add(dst, size-16)) = *(*[16]byte)(unsafe.Add(src, size-16))
	}
	for ; size >= 4; size -= 4 {
		*(*[4]byte)(unsafe.Add(dst, size-4)) = *(*[4]byte)(unsafe.Add(src, size-4))
	}
	for size > 0 {
		size--
		*(*byte)(unsafe.Add(dst, size)) = *(*byte)(unsafe.Add(src, size))
	}
}
