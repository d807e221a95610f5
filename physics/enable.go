package physics

import (
	"iter"
	"slices"
)

// SetEnabled takes a body out of the simulation, or puts it back, awake. A disabled body does not move, meets nothing, is found by
// no query and holds nothing by its joints. Its contacts end in the next step. It keeps its handle, its joints and its velocity,
// and can still be changed, as to ready it for reuse. Forces on it are lost.
func (w *World) SetEnabled(b Body, enabled bool) error {
	if err := w.checkBody(b); err != nil || w.infos[b.index()].disabled != enabled {
		return err
	}
	i, info := b.index(), &w.infos[b.index()]
	w.revise(i)
	if enabled {
		info.disabled = false
		w.broadPhase().plant(i)
		w.seating().unseatBody(i)
		w.sleeper().wakeAround(i)
		return nil
	}
	w.reporter().keepMove(i)
	w.sleeper().wakeAround(i)
	if info.drive != 0 { // it was to stop there
		w.setVelocities(i, vec{}, vec{})
	}
	w.withdraw(i)
	w.seating().unseatBody(i)
	if c := w.controllers.character(info); c != nil {
		c.Uproot(w.host())
	}
	w.bodies[i].Force, w.bodies[i].Torque, info.disabled = vec{}, vec{}, true
	return nil
}

// withdraw takes a body away from all others but by its joints.
func (w *World) withdraw(i int32) {
	info := &w.infos[i]
	for info.firstPair != 0 {
		w.pairTable().removePair(info.firstPair.id())
	}
	w.stopDrive(i)
	w.sleeper().retire(i)
	if info.strain[0] != 0 {
		takeOut(&w.lingering, int32(slices.Index(w.lingering, i)))
		info.strain = strain{}
	}
	w.broadPhase().unplant(i)
}

// present reports whether a body is in the world, and enabled.
func (w *World) present(b Body) bool { return w.Alive(b) && !w.infos[b.index()].disabled }

// slack reports whether a joint has a disabled body.
func (w *World) slack(e *ends) bool {
	return w.infos[e.body[0]].disabled || w.infos[e.body[1]].disabled
}

// holdsOf is jointsOf without those that are slack.
func (w *World) holdsOf(body int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for id := range w.jointsOf(body) {
			if !w.slack(&w.links[id].ends) && !yield(id) {
				return
			}
		}
	}
}
