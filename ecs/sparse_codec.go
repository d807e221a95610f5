package ecs

import (
	"slices"
	"unsafe"
)

// sparse writes each sparse component that an entity has, by name. They go on to the end of the body.
func (e *encoder) sparse(sets []savedSparse) {
	e.values = e.values[:0]
	for _, s := range sets {
		if len(s.entities) > 0 {
			e.values = append(e.values, typedValues{e.schemas.of(s.component.typ), s.values})
		}
	}
	e.schemas.sortByName(e.values)
	for _, v := range e.values {
		s := sets[slices.IndexFunc(sets, func(s savedSparse) bool { return s.component.typ == v.typ })]
		e.entities(s.entities)
		e.typed(v, len(s.entities))
	}
	clear(e.values)
}

type decodedSparse struct {
	typedValues
	entities []Entity
}

func (d *snapshotDecoder) readSparse() {
	var read []typedValues
	for len(d.data) > 0 {
		entities := d.readEntities()
		if len(entities) == 0 {
			d.damaged("they go on past the end")
			return
		}
		v, ok := d.readTyped(read, len(entities))
		if !ok {
			return
		}
		if !isSparse(v.typ) {
			d.damaged(v.name + " is out of place")
		}
		records, seen := d.snapshot.records, make([]bool, len(d.snapshot.records))
		for _, e := range entities {
			if i := e.Index(); i >= len(records) || seen[i] || e>>32 == 0 || records[i].generation != uint32(e>>32) {
				d.damaged("an entity with " + v.name + " is repeated or not alive")
				return
			}
			seen[e.Index()] = true
		}
		read, d.sparse = append(read, v), append(d.sparse, decodedSparse{v, entities})
	}
}

// bindSparse makes the columns that a snapshot's places need, so that journals can mark them.
func (d *snapshotDecoder) bindSparse(s *Snapshot) {
	w := d.world
	for _, decoded := range d.sparse {
		c := w.componentOf(decoded.typ)
		for i, e := range decoded.entities {
			if at := c.placeOf(e); at != 0 && !decoded.flat {
				decoded.copyOmitted(unsafe.Add(decoded.first, uintptr(i)*c.size), c.at(at))
			}
			if id := s.placeOf(e).page(); c.column(id) == nil {
				c.addColumn(w.pages[id])
			}
		}
		s.sparse = append(s.sparse, savedSparse{c, decoded.entities, decoded.first})
	}
}
