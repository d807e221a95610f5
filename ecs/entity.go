package ecs

import (
	"math"
	"slices"
	"strconv"
)

// An Entity names one thing in a [World]: a slot index in the low 32 bits and
// that slot's generation in the high 32. A destroyed entity's value is never
// issued again, so a stale one misses instead of reaching the slot's next owner.
// Only [World.Restore] turns that back.
type Entity uint64

// None is the zero Entity. It is never alive.
const None Entity = 0

func makeEntity(index, generation uint32) Entity {
	return Entity(generation)<<32 | Entity(index)
}

// Index returns e's slot, for keeping data in a slice beside the world. Slots
// start at 1, are dense, and are reused after a destroy.
func (e Entity) Index() int { return int(uint32(e)) }

// String returns the index and generation, as in "12v3", or "none".
func (e Entity) String() string {
	if e == None {
		return "none"
	}
	return strconv.Itoa(e.Index()) + "v" + strconv.FormatUint(uint64(e>>32), 10)
}

// A record is the state of one slot. A free slot's is zero, which places it in
// page 0: that page has no rows and no columns, so every look-up misses.
type record struct {
	generation uint32
	place      place
}

// A place is a page id and a row within that page.
type place uint32

func (p place) page() uint32 { return uint32(p >> pageShift) }
func (p place) row() int     { return int(p & (maxPageRows - 1)) }

// issue returns an unused entity. The caller gives it a row.
func (w *World) issue() Entity {
	w.alive++
	if n := len(w.free) - 1; n >= 0 {
		e := w.free[n]
		w.free = w.free[:n]
		return e
	}
	w.records = append(roomForOne(w.records), record{})
	return 1<<32 | Entity(len(w.records)-1)
}

// issueAll fills a run of rows, from first on, with the entities that as many
// calls of issue would return.
func (w *World) issueAll(entities []Entity, first place) {
	w.alive += len(entities)
	reused := min(len(entities), len(w.free))
	free, records := w.free[len(w.free)-reused:], w.records
	for i := range free {
		e := free[len(free)-1-i]
		entities[i], records[uint32(e)] = e, record{uint32(e >> 32), first + place(i)}
	}
	w.free = w.free[:len(w.free)-reused]

	entities, first = entities[reused:], first+place(reused)
	e := makeEntity(uint32(len(records)), 1)
	w.records = slices.Grow(records, len(entities))[:len(records)+len(entities)]
	fresh := w.records[len(records):][:len(entities)]
	for i := range entities {
		entities[i], fresh[i] = e+Entity(i), record{1, first + place(i)}
	}
}

// release frees e's slot. One that has run out of generations is retired.
func (w *World) release(e Entity) {
	w.alive--
	w.records[uint32(e)] = record{}
	if e>>32 != math.MaxUint32 {
		w.free = append(w.free, e+1<<32)
	}
}

// roomForOne doubles a full slice. Left to itself, append grows a large one by a
// quarter, and so copies each element four times as often.
func roomForOne[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return append(make([]T, 0, max(2*len(s), 64)), s...)
}
