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

// sleeper wakes bodies, and puts islands to sleep.
type sleeper struct{ *World }

func (w *World) sleeper() sleeper { return sleeper{w} }

// Wake wakes a body and those that touch it or are joined to it.
func (w *World) Wake(b Body) error {
	if err := w.checkBody(b); err != nil {
		return err
	}
	w.sleeper().wakeAround(b.index())
	return nil
}

// neighbors calls visit with the bodies that touch a body or are joined to it, until it returns false.
func (sl sleeper) neighbors(body int32, visit func(other int32) bool) bool {
	for id := range sl.pairsOf(body) {
		if p := &sl.pairs[id]; p.manifold != 0 && !visit(p.other(body)) {
			return false
		}
	}
	for id := range sl.holdsOf(body) {
		if !visit(sl.links[id].other(body)) {
			return false
		}
	}
	return true
}

func (sl sleeper) wakeAround(body int32) {
	sl.wake(body)
	sl.neighbors(body, func(other int32) bool {
		sl.wakeDynamic(other)
		return true
	})
}

// stir wakes a body that has been set moving, and what a kinematic one carries.
func (sl sleeper) stir(body int32) {
	if sl.infos[body].motion == Kinematic {
		sl.wakeAround(body)
	} else {
		sl.wake(body)
	}
}

func (sl sleeper) wakeDynamic(body int32) {
	if sl.infos[body].motion == Dynamic {
		sl.wake(body)
	}
}

// wakeSleeper leaves an awake body's time at rest as it is.
func (sl sleeper) wakeSleeper(body int32) {
	if sl.bodies[body].Read == 0 {
		sl.wakeDynamic(body)
	}
}

// wake wakes a body with its island.
func (sl sleeper) wake(body int32) {
	sl.bodies[body].Rest = 0
	if sl.bodies[body].Read != 0 || sl.infos[body].motion == Static || sl.infos[body].disabled {
		return
	}
	next := len(sl.awake)
	for sl.enlist(body); next < len(sl.awake); next++ {
		woken := sl.awake[next]
		if sl.infos[woken].motion == Dynamic {
			sl.neighbors(woken, func(other int32) bool {
				if sl.bodies[other].Read == 0 && sl.infos[other].motion == Dynamic {
					sl.enlist(other)
				}
				return true
			})
		}
		for id := range sl.pairsOf(woken) {
			if p := &sl.pairs[id]; p.lane == 0 {
				sl.pairTable().activate(id)
			}
			sl.waitingPairs = append(sl.waitingPairs, id)
		}
		for id := range sl.jointsOf(woken) {
			sl.waitingJoints = append(sl.waitingJoints, id)
		}
	}
}

func (sl sleeper) enlist(body int32) {
	sl.awake = append(sl.awake, body)
	b := &sl.bodies[body]
	b.Read, b.Rest = int32(len(sl.awake)), 0
	if info := &sl.infos[body]; info.motion == Dynamic {
		b.Write = b.Read
		if info.locks.partial() {
			sl.locked = append(sl.locked, body)
		}
	}
}

// delist takes a body out of the awake ones, but not out of locked.
func (sl sleeper) delist(body int32) {
	b := &sl.bodies[body]
	last := &sl.bodies[takeOut(&sl.awake, b.Read-1)]
	last.Read = b.Read
	if last.Write != 0 {
		last.Write = b.Read
	}
	b.Read, b.Write, b.Shift, b.Turn = 0, 0, vec{}, 0
}

// retire takes a body out of every list of awake ones.
func (sl sleeper) retire(body int32) {
	if sl.bodies[body].Read != 0 {
		sl.delist(body)
	}
	if i := slices.Index(sl.locked, body); i >= 0 {
		takeOut(&sl.locked, int32(i))
	}
}

// idle reports whether an awake body would let its island sleep.
func (sl sleeper) idle(body int32) bool {
	b := &sl.bodies[body]
	if b.Write == 0 {
		return b.Velocity == vec{} && b.Spin == vec{} && b.Shift == vec{} && b.Turn == 0
	}
	return b.Rest > sleepTime
}

func (sl sleeper) sleep() {
	if !sl.noSleep && sl.steps%sleepEvery == 0 {
		sl.sleepAmong(sl.scratch.still)
	}
}

// sleepAmong puts to sleep the resting islands of those bodies.
func (sl sleeper) sleepAmong(still []int32) {
	s := &sl.scratch
	if len(s.marks) < len(sl.bodies) || s.mark > 1<<31 {
		s.marks, s.mark = make([]uint32, cap(sl.bodies)), 0
	}
	before := s.mark
	for _, body := range still {
		if sl.bodies[body].Read != 0 && s.marks[body] <= before && sl.idle(body) && sl.restingIsland(body, before) {
			sl.putToSleep(s.flood)
		}
	}
	if len(sl.report.slept) > 0 {
		sl.locked = slices.DeleteFunc(sl.locked, func(i int32) bool { return sl.bodies[i].Read == 0 })
	}
}

// restingIsland gathers the island of a body in flood, and gives up at a body that
// is not idle, or that a search since the mark before has found in a restless island.
func (sl sleeper) restingIsland(body int32, before uint32) bool {
	s := &sl.scratch
	s.mark++
	s.flood, s.marks[body] = append(s.flood[:0], body), s.mark
	if info := &sl.infos[body]; info.motion == Kinematic {
		return info.character == 0 && info.drive == 0
	}
	for next := 0; next < len(s.flood); next++ {
		resting := sl.neighbors(s.flood[next], func(other int32) bool {
			switch b := &sl.bodies[other]; {
			case b.Read == 0 || s.marks[other] == s.mark:
				return true
			case b.Write == 0:
				return sl.idle(other)
			case s.marks[other] > before || !sl.idle(other):
				return false
			}
			s.flood, s.marks[other] = append(s.flood, other), s.mark
			return true
		})
		if !resting {
			return false
		}
	}
	return !sl.conveyed(s.flood)
}

func (sl sleeper) putToSleep(island []int32) {
	for _, body := range island {
		sl.delist(body)
		sl.bodies[body].Velocity, sl.bodies[body].Spin = vec{}, vec{}
	}
	for _, body := range island {
		for id := range sl.pairsOf(body) {
			p := &sl.pairs[id]
			if !sl.pairAwake(p) {
				sl.pairTable().leaveLane(p)
			}
			if !sl.seating().solved(&p.ends) {
				sl.seating().unseatPair(p)
			}
		}
		for id := range sl.jointsOf(body) {
			if !sl.seating().solved(&sl.links[id].ends) {
				sl.seating().unseatJoint(id)
			}
		}
	}
	sl.report.slept = append(sl.report.slept, island...)
}
