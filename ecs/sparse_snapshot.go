package ecs

import "unsafe"

// A savedSparse is the values of one sparse component, packed in the order of iteration.
type savedSparse struct {
	component *component
	entities  []Entity // its capacity is that of values too
	values    unsafe.Pointer
}

func (s *savedSparse) value(i int) unsafe.Pointer {
	return unsafe.Add(s.values, uintptr(i)*s.component.size)
}

func (s *sparseSet) len() int {
	n := 0
	for _, rows := range s.present {
		if rows != nil {
			n += rows.len()
		}
	}
	return n
}

// checkSparse makes the plans that saveSparse needs.
func (w *World) checkSparse() error {
	for _, c := range w.sparse {
		if w.plans[c.typ] == nil && c.sparse.len() > 0 {
			if _, err := w.planOf(c.typ); err != nil {
				return err
			}
		}
	}
	return nil
}

func (w *World) saveSparse(s *Snapshot, deep *copier) {
	s.sparse = resize(s.sparse, len(w.sparse))
	for i, c := range w.sparse {
		saved := &s.sparse[i]
		if n := c.sparse.len(); saved.component != c || cap(saved.entities) < n {
			*saved = savedSparse{c, make([]Entity, 0, n+n/8), c.allocate(n + n/8)}
		}
		c.dropAll(saved.values, len(saved.entities))
		saved.entities = saved.entities[:0]
		for run := range c.runs() {
			c.copyAll(saved.value(len(saved.entities)), c.at(run.first()), run.Len())
			saved.entities = append(saved.entities, run.Entities()...)
		}
		saved.deepen(deep, saved.value)
	}
}

// deepen makes independent the shallow copy of each value, which is at the address given.
func (s *savedSparse) deepen(deep *copier, address func(i int) unsafe.Pointer) {
	p := s.component.world.plans[s.component.typ]
	if len(s.entities) == 0 || deep.idle(p) {
		return
	}
	b := deep.buffers.of(p, s.component)
	for i, e := range s.entities {
		deep.deepenInto(p, address(i), b.partsOf(p, e.Index()))
	}
}

// emptySparse takes away every sparse component, while the tables still have their rows.
func (w *World) emptySparse() {
	for _, c := range w.sparse {
		for run := range c.runs() {
			c.dropAll(c.at(run.first()), run.Len())
			for _, e := range run.Entities() {
				c.sparse.records[uint32(e)] = record{}
			}
		}
		for _, rows := range c.sparse.present {
			if rows != nil {
				rows.clear()
			}
		}
	}
}

// restore runs once the entities are in their rows.
func (s *savedSparse) restore(deep *copier) {
	c := s.component
	for i, e := range s.entities {
		at := c.world.placeOf(e)
		c.attach(e, at)
		c.copy(c.at(at), s.value(i))
	}
	s.deepen(deep, func(i int) unsafe.Pointer { return c.at(c.placeOf(s.entities[i])) })
}
