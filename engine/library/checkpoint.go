package library

import (
	"maps"

	"github.com/ingot3d/ingot/material"
)

// Checkpoint returns a function, to be called once, that puts the library back
// as it is now: every material has its present values and every texture its pixels, what was loaded or added
// in between is freed, and what was released is not. Play mode stands on it.
// What [Host.Reload] has read in between stays.
//
// Materials are copied now and not on their first write, since a kept
// [material.Param] writes without the library's knowledge.
func (h Host) Checkpoint() (restore func()) {
	l := h.library
	type saved struct {
		users  int
		whole  Model
		values *material.Values
		base   *material.Values // what its file gave
	}
	before, adds := map[*entry]saved{}, maps.Clone(l.adds)
	for _, e := range l.slots {
		if e == nil {
			continue
		}
		s := saved{users: e.users, whole: e.whole}
		if e.material != nil {
			s.values, s.base = e.material.values.Clone(), e.material.base
		}
		before[e] = s
		e.holders++
	}
	restorePixels := l.checkpointPixels()
	return func() {
		restorePixels()
		l.adds = adds
		for _, e := range l.slots {
			if e == nil {
				continue
			}
			s, old := before[e]
			if old {
				e.holders--
			}
			if s.base != nil && s.base != e.material.base {
				s.values.Rebase(s.base, e.material.base)
			}
			if s.values != nil {
				e.material.values.Restore(s.values)
			}
			e.users, e.whole = s.users, s.whole
		}
		for _, e := range l.slots {
			if e != nil {
				l.collect(e)
			}
		}
	}
}
