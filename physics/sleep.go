package physics

import (
	"slices"
)

// Dynamic bodies that are linked by manifolds or joints form an island, and
// sleep and wake together.

const (
	sleepSpeed = 0.05 // m/s, of the fastest point
	sleepTime  = 0.5  // seconds
	sleepEvery = 8    // steps between searches for islands at rest
)

// Wake wakes a body and those that touch it or are joined to it.
func (w *World) Wake(b Body) error {
	if err := w.checkBody(b); err != nil {
		return err
	}
	w.wakeAround(b.index())
	return nil
}

// neighbors calls visit with the bodies that touch a body or are joined to it, until it returns false.
func (w *World) neighbors(body int32, visit func(other int32) bool) bool {
	for id := range w.pairsOf(body) {
		if p := &w.pairs[id]; p.manifold != 0 && !visit(p.other(body)) {
			return false
		}
	}
	for id := range w.holdsOf(body) {
		if !visit(w.links[id].other(body)) {
			return false
		}
	}
	return true
}

func (w *World) wakeAround(body int32) {
	w.wake(body)
	w.neighbors(body, func(other int32) bool {
		w.wakeDynamic(other)
		return true
	})
}

// stir wakes a body that has been set moving, and what a kinematic one carries.
func (w *World) stir(body int32) {
	if w.infos[body].motion == Kinematic {
		w.wakeAround(body)
	} else {
		w.wake(body)
	}
}

func (w *World) wakeDynamic(body int32) {
	if w.infos[body].motion == Dynamic {
		w.wake(body)
	}
}

// wakeSleeper leaves an awake body's time at rest as it is.
func (w *World) wakeSleeper(body int32) {
	if w.bodies[body].Read == 0 {
		w.wakeDynamic(body)
	}
}

// wake wakes a body with its island.
func (w *World) wake(body int32) {
	w.bodies[body].Rest = 0
	if w.bodies[body].Read != 0 || w.infos[body].motion == Static || w.infos[body].disabled {
		return
	}
	next := len(w.awake)
	for w.enlist(body); next < len(w.awake); next++ {
		woken := w.awake[next]
		if w.infos[woken].motion == Dynamic {
			w.neighbors(woken, func(other int32) bool {
				if w.bodies[other].Read == 0 && w.infos[other].motion == Dynamic {
					w.enlist(other)
				}
				return true
			})
		}
		for id := range w.pairsOf(woken) {
			if p := &w.pairs[id]; p.lane == 0 {
				w.activate(id)
			}
			w.waitingPairs = append(w.waitingPairs, id)
		}
		for id := range w.jointsOf(woken) {
			w.waitingJoints = append(w.waitingJoints, id)
		}
	}
}

func (w *World) enlist(body int32) {
	w.awake = append(w.awake, body)
	b := &w.bodies[body]
	b.Read, b.Rest = int32(len(w.awake)), 0
	if info := &w.infos[body]; info.motion == Dynamic {
		b.Write = b.Read
		if info.locks.partial() {
			w.locked = append(w.locked, body)
		}
	}
}

// delist takes a body out of the awake ones, but not out of locked.
func (w *World) delist(body int32) {
	b := &w.bodies[body]
	last := &w.bodies[takeOut(&w.awake, b.Read-1)]
	last.Read = b.Read
	if last.Write != 0 {
		last.Write = b.Read
	}
	b.Read, b.Write, b.Shift, b.Turn = 0, 0, vec{}, 0
}

// retire takes a body out of every list of awake ones.
func (w *World) retire(body int32) {
	if w.bodies[body].Read != 0 {
		w.delist(body)
	}
	if i := slices.Index(w.locked, body); i >= 0 {
		takeOut(&w.locked, int32(i))
	}
}

// idle reports whether an awake body would let its island sleep.
func (w *World) idle(body int32) bool {
	b := &w.bodies[body]
	if b.Write == 0 {
		return b.Velocity == vec{} && b.Spin == vec{} && b.Shift == vec{} && b.Turn == 0
	}
	return b.Rest > sleepTime
}

func (w *World) sleep() {
	if !w.noSleep && w.steps%sleepEvery == 0 {
		w.sleepAmong(w.scratch.still)
	}
}

// sleepAmong puts to sleep the resting islands of those bodies.
func (w *World) sleepAmong(still []int32) {
	s := &w.scratch
	if len(s.marks) < len(w.bodies) || s.mark > 1<<31 {
		s.marks, s.mark = make([]uint32, cap(w.bodies)), 0
	}
	before := s.mark
	for _, body := range still {
		if w.bodies[body].Read != 0 && s.marks[body] <= before && w.idle(body) && w.restingIsland(body, before) {
			w.putToSleep(s.flood)
		}
	}
	if len(w.report.slept) > 0 {
		w.locked = slices.DeleteFunc(w.locked, func(i int32) bool { return w.bodies[i].Read == 0 })
	}
}

// restingIsland gathers the island of a body in flood, and gives up at a body that
// is not idle, or that a search since the mark before has found in a restless island.
func (w *World) restingIsland(body int32, before uint32) bool {
	s := &w.scratch
	s.mark++
	s.flood, s.marks[body] = append(s.flood[:0], body), s.mark
	if info := &w.infos[body]; info.motion == Kinematic {
		return info.character == 0 && info.drive == 0
	}
	for next := 0; next < len(s.flood); next++ {
		resting := w.neighbors(s.flood[next], func(other int32) bool {
			switch b := &w.bodies[other]; {
			case b.Read == 0 || s.marks[other] == s.mark:
				return true
			case b.Write == 0:
				return w.idle(other)
			case s.marks[other] > before || !w.idle(other):
				return false
			}
			s.flood, s.marks[other] = append(s.flood, other), s.mark
			return true
		})
		if !resting {
			return false
		}
	}
	return !w.conveyed(s.flood)
}

func (w *World) putToSleep(island []int32) {
	for _, body := range island {
		w.delist(body)
		w.bodies[body].Velocity, w.bodies[body].Spin = vec{}, vec{}
	}
	for _, body := range island {
		for id := range w.pairsOf(body) {
			p := &w.pairs[id]
			if !w.pairAwake(p) {
				w.leaveLane(p)
			}
			if !w.solved(&p.ends) {
				w.unseatPair(p)
			}
		}
		for id := range w.jointsOf(body) {
			if !w.solved(&w.links[id].ends) {
				w.unseatJoint(id)
			}
		}
	}
	w.report.slept = append(w.report.slept, island...)
}
