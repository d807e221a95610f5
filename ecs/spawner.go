package ecs

import (
	"fmt"
	"slices"
	"unsafe"
)

// A spawner is the part of SpawnerN that does not depend on the types.
type spawner struct {
	world      *World
	table      *table
	components [maxArity]*component
}

func newSpawner(w *World, components ...*component) spawner {
	s := spawner{world: w, table: w.bare}
	for i, c := range components {
		s.components[i], s.table = c, s.table.with(c)
	}
	return s
}

// A batch is the progress of one SpawnBatch, which is a scope.
type batch struct {
	scope  Scope
	table  *table
	sparse []*component // that each entity gets
	left   int
	queued bool // each entity needs a command, for its hooks or to leave the nursery
	Chunk
}

func (s *spawner) beginBatch(n int) batch {
	if n < 0 {
		panic(fmt.Sprintf("ecs: cannot spawn a batch of %d entities", n))
	}
	w := s.world
	b := batch{table: s.table, left: n, queued: len(w.scopes)|len(s.table.onAdd) != 0}
	if s.table.home != nil {
		b.table, b.sparse = s.table.home, s.table.sparse
	}
	if len(w.scopes) > 0 {
		b.table = b.table.nurseryTable()
	}
	if extra := n - len(w.free); extra > 0 {
		w.records = slices.Grow(w.records, extra)
	}
	b.scope = w.Begin()
	return b
}

// next spawns as many as fit in one page, with zero components.
func (b *batch) next() bool {
	if b.left == 0 {
		return false
	}
	t, w := b.table, b.table.world
	pages := len(t.pages)
	if t.full() {
		t.nextPage()
	}
	p := t.tail
	start := len(p.entities)
	n := min(b.left, cap(p.entities)-start)
	p.entities = p.entities[:start+n]
	b.Chunk, b.left = Chunk{p, start, start + n}, b.left-n
	w.issueAll(p.entities[start:], p.base|place(start))
	if len(t.pages) == pages { // a new page is zero already
		for _, c := range t.components {
			c.zeroDropped(c.at(p.base|place(start)), n)
		}
	}
	for _, c := range b.sparse {
		for i, e := range b.Entities() {
			c.attach(e, b.first()+place(i))
		}
		c.zeroDropped(c.at(b.first()), n)
	}
	t.enterRows(p, start, start+n)
	for i := 0; b.queued && i < n; i++ {
		w.submit(opSpawn, p.entities[start+i], nil)
	}
	return true
}

// column returns the address of the i'th component of a batch's latest run.
func (s *spawner) column(i int, b *batch) unsafe.Pointer {
	return s.components[i].at(b.first())
}
