package physics

import "slices"

// room leaves fresh pages untouched, where slices.Grow would clear them.
func room[T any](list *[]T, n int) {
	if n > cap(*list) {
		*list = append(make([]T, 0, n), *list...)
	}
}

func (s *state) reserveBodies(n int) {
	room(&s.bodies, n)
	room(&s.infos, n)
	room(&s.shapes, n)
	room(&s.awake, n)
	room(&s.moved, n)
}

// reserve makes room for the contacts that the awake bodies are likely to have,
// so that a world that is filled and then run grows once, not all the way through.
// Room that is never used is never resident.
func (w *World) reserve() {
	s := &w.scratch
	for s.impacts.world, s.refiner.world = w, w; len(w.workers) < w.pool.Size(); {
		w.workers = append(w.workers, &worker{})
		s.impacts.shares = append(s.impacts.shares, impactShare{collision: collision{impacts: &s.impacts}})
	}
	if len(w.awake) <= s.reserved {
		return
	}
	n := len(w.awake) + len(w.awake)/2
	s.reserved = n
	room(&w.pairs, 7*n)
	room(&w.manifolds, 3*n)
	room(&w.lanes, n)
	room(&s.turnover.born, n)
	room(&s.turnover.dead, n)
	room(&s.queue, n)
	room(&s.sorter.ends, n)
	room(&s.sweeps, n)
	s.refiner.reserve(n)
	for _, list := range [...]*[]int32{
		&w.freePairs, &w.freeManifolds, &w.waitingPairs, &s.escaped, &s.ids, &s.fast, &s.jolted, &s.still, &s.flood, &w.report.slept,
		&w.lingering, &s.impacts.met,
	} {
		room(list, n)
	}
	s.impacts.reserve(n)
	if slices.ContainsFunc(w.infos, func(info bodyInfo) bool { return info.listen != 0 }) {
		room(&w.watched, 4*n)
		room(&s.speeds, 4*n)
		room(&w.events, n)
		room(&w.report.contacts, n)
	}
	for _, k := range w.workers {
		room(&k.near, n)
		room(&k.born, n)
		room(&k.moved, n)
		room(&k.lifts, min(n, 256))
		room(&k.bullets, n)
		room(&k.stopped, n)
		room(&k.plainBorn, n)
		room(&k.plainDead, n)
		room(&k.stale, 7*n/len(w.workers))
		room(&k.closing, n)
		room(&k.slapped, n)
		room(&k.strained, n)
		room(&k.crowded, n)
		room(&k.sliders, n)
		room(&k.dead, n)
		room(&k.changes, n/2)
		room(&k.fresh, n/2/len(w.workers))
	}
}

func (s *impacts) reserve(bodies int) {
	const rows = 4 * maxGroup
	room(&s.closing, bodies)
	room(&s.met, bodies)
	for i := range s.shares {
		share, n := &s.shares[i], min(bodies, 4*bodies/len(s.shares))
		for _, list := range [...]*[]int32{&share.waiting, &share.near, &share.struck, &share.hit, &share.fast} {
			room(list, n)
		}
		room(&share.due, n)
		room(&share.ready, n/2)
		room(&share.outcomes, n/2)
		room(&share.members, n/2)
		room(&share.dealt, n)
		room(&share.rows, min(n, rows))
		room(&share.found, min(n, rows))
	}
}
