package ecs

import "unsafe"

// move takes the entity at a row along an edge, and returns its new place. The
// caller writes the component that the edge adds, if any.
func (w *World) move(src *page, row int, via *edge) place {
	dst := via.to.tail
	if len(dst.entities) == cap(dst.entities) {
		dst = via.to.nextPage()
	}
	e := src.entities[row]
	dstRow := dst.push(e)
	for i, c := range src.table.stored {
		if to := via.columns[i]; to >= 0 {
			c.copy(unsafe.Add(dst.columns[to], uintptr(dstRow)*c.size), unsafe.Add(src.columns[i], uintptr(row)*c.size))
		}
	}
	for _, j := range via.to.journals {
		j.carry(dst, dstRow, src, row)
	}
	w.vacate(src, row)
	at := dst.base | place(dstRow)
	w.records[uint32(e)].place = at
	return at
}

// vacate removes a row by moving the table's last row into it. The caller
// updates the record of the entity that was there.
func (w *World) vacate(p *page, row int) {
	t := p.table
	tail := t.tail
	last := len(tail.entities) - 1
	for i, c := range t.stored {
		from := unsafe.Add(tail.columns[i], uintptr(last)*c.size)
		c.copy(unsafe.Add(p.columns[i], uintptr(row)*c.size), from)
		c.drop(from)
	}
	for _, j := range t.journals {
		j.carry(p, row, tail, last)
		j.setOf(tail).remove(last)
	}
	moved := tail.entities[last]
	p.entities[row] = moved
	w.records[uint32(moved)].place = p.base | place(row)
	tail.entities = tail.entities[:last]
	if last == 0 && tail.number > 0 {
		t.tail = t.pages[tail.number-1]
	}
}
