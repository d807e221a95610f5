package physics

import (
	"cmp"
	"slices"
)

// Touch is a contact that has had its Enter, and not yet its Exit.
type Touch struct {
	A, B         Body // in the order of its events; either may have been removed
	UserA, UserB uint64
	Sensor       bool
}

// Touches returns them all, ordered by body, for [World.Resume]. It visits every pair.
func (w *World) Touches() (touches []Touch) {
	for i := range w.events {
		if c := &w.events[i]; c.Kind == Exit {
			touches = append(touches, Touch{c.A, c.B, c.UserA, c.UserB, c.Sensor})
		}
	}
	for i := range w.pairs {
		p := &w.pairs[i]
		for c := solid; c <= p.touching; c <<= 1 {
			if a, b := min(p.body[0], p.body[1]), max(p.body[0], p.body[1]); p.touching&c != 0 {
				touches = append(touches, Touch{w.handle(a), w.handle(b), w.infos[a].user, w.infos[b].user, c == sensing})
			}
		}
	}
	slices.SortStableFunc(touches, func(x, y Touch) int {
		return cmp.Or(cmp.Compare(x.A.index(), y.A.index()), cmp.Compare(x.B.index(), y.B.index()))
	})
	return touches
}

// Resume has a world that was rebuilt from a saved game go on as the saved one did. Call it once the bodies
// and joints are added, before the first step. A snapshot needs none of this.
//
// Each of touches gets no Enter. It gets its Stay and its Exit, which comes in the next step if the two are apart
// or one is not alive. Resume rewrites A and B as those events will have them: perhaps swapped, along with their users,
// and with a stale handle of its own for a body that is missing. The bodies of asleep sleep, unless one in their island is awake.
func (w *World) Resume(touches []Touch, asleep []Body) error {
	if err := w.checkMade(); err != nil {
		return err
	}
	defer w.pool.Release()
	w.reserve()
	w.broadPhase().findPairs()
	for i := range touches {
		w.resumeTouch(&touches[i], Body(pack(int32(len(w.infos)+i), 0)))
	}
	w.resumeSleep(asleep)
	return nil
}

func (w *World) resumeTouch(t *Touch, stale Body) {
	if !w.Alive(t.A) {
		t.A = stale
	}
	if !w.Alive(t.B) {
		t.B = stale
	}
	if t.A.index() > t.B.index() {
		t.A, t.B, t.UserA, t.UserB = t.B, t.A, t.UserB, t.UserA
	}
	channel := solid
	if t.Sensor {
		channel = sensing
	}
	if id, found := w.pairOf(t.A, t.B); found && w.pairs[id].channels&channel != 0 {
		w.pairs[id].touching |= channel
		w.watcher().watchIfHeard(id)
	} else {
		w.events = append(w.events, Contact{Kind: Exit, Sensor: t.Sensor, A: t.A, B: t.B, UserA: t.UserA, UserB: t.UserB})
	}
}

func (w *World) pairOf(a, b Body) (id int32, found bool) {
	if !w.Alive(a) || !w.Alive(b) {
		return 0, false
	}
	if w.infos[a.index()].motion != Dynamic { // a floor has far more pairs than what lies on it
		a, b = b, a
	}
	for id := range w.pairsOf(a.index()) {
		if w.pairs[id].other(a.index()) == b.index() {
			return id, true
		}
	}
	return 0, false
}

// resumeSleep first makes the manifolds, which hold an island together and wake it as one.
func (w *World) resumeSleep(asleep []Body) {
	if len(asleep) == 0 || w.noSleep {
		return
	}
	const usualStep = 1.0 / 60
	w.scratch.dt = cmp.Or(w.scratch.dt, usualStep)
	w.narrowPhase().narrowPhase()
	w.seating().seatWaiting()
	var still []int32
	for _, b := range asleep {
		if w.Alive(b) {
			w.bodies[b.index()].Rest, still = 2*sleepTime, append(still, b.index())
		}
	}
	w.sleeper().sleepAmong(still)
}
