package particles

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/ecs"
)

// history lets a step that is taken again find the bursts that it gave off before. It need hold only those that are still alive.
type history struct {
	bursts []past // in order of time
	over   int    // how many of the first are no longer alive
	run    uint64 // counts restores, so that it differs between two runs of a step
}

type past struct {
	time, ends      float64
	caller, emitter ecs.Entity
	count           int
	run             uint64 // the last that asked for it
}

// from returns the index of the first burst that is alive, and not before a time.
func (h *history) from(time float64) int {
	i, _ := slices.BinarySearchFunc(h.bursts[h.over:], time, func(b past, time float64) int { return cmp.Compare(b.time, time) })
	return h.over + i
}

func (h *history) record(b past) {
	at := len(h.bursts)
	for at > h.over && h.bursts[at-1].time > b.time {
		at--
	}
	b.run = h.run
	h.bursts = slices.Insert(h.bursts, at, b)
}

// claim reports whether an earlier run of the step gave off b, once in each run. A corrected step
// may give the caller or the emitter another id, or change the count, so one of the three may differ.
func (h *history) claim(b past) bool {
	var best *past
	for i := h.from(b.time); i < len(h.bursts) && h.bursts[i].time == b.time; i++ {
		old := &h.bursts[i]
		caller, emitter, count := old.caller == b.caller, old.emitter == b.emitter, old.count == b.count
		if old.run == h.run {
			continue
		}
		if caller && emitter && count {
			best = old
			break
		}
		if best == nil && (caller && emitter || count && (caller || emitter)) {
			best = old
		}
	}
	if best != nil {
		best.run = h.run
	}
	return best != nil
}

// advance begins a step that is no replay. It drops what earlier runs gave off
// from then on, since the game has gone another way, and the bursts that are over.
func (h *history) advance(now float64) {
	from := h.from(now)
	h.bursts = h.bursts[:from+len(slices.DeleteFunc(h.bursts[from:], func(b past) bool { return b.run != h.run }))]
	// A frame is drawn up to a step behind its last, so a burst shows for a little longer than the steps' clock says.
	const margin = 1
	for h.over < len(h.bursts) && h.bursts[h.over].ends+margin < now {
		h.over++
	}
	if 2*h.over > len(h.bursts) {
		h.bursts, h.over = append(h.bursts[:0], h.bursts[h.over:]...), 0
	}
}
