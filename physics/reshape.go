package physics

import (
	"cmp"
)

// SetShape gives a body another shape at the same origin, and wakes it and what it
// touched. It keeps its velocity and spin, and its joints' anchors stay where they
// are. A pair that still touches has no Exit or Enter.
//
// A body that was given a Mass keeps that, and any other keeps its density. Its
// inertia and centre of mass become the new shape's. One that gains its first
// sensor part listens as a new one would.
func (w *World) SetShape(b Body, shape *Shape) error {
	if err := cmp.Or(w.checkBody(b), checkShape(shape)); err != nil {
		return err
	}
	i, info := b.index(), &w.infos[b.index()]
	if info.character != 0 {
		return invalid("a character is always a capsule; SetCharacterSize changes it")
	}
	if err := cmp.Or(checkSensor(info.sensor, shape), checkMotion(info.motion, shape)); err != nil {
		return err
	}
	// The shape that it has is no exception: after a snapshot is read, that is another pointer.
	options := BodyOptions{Shape: shape, Motion: info.motion, Density: info.mass.density}
	if options.Density == 0 {
		options.Mass = info.mass.kilograms
	}
	mass, err := massOf(&options)
	if err != nil {
		return err
	}
	w.reporter().keepMove(i)
	info.mass = mass
	w.revise(i)
	w.shiftCenter(i, shape.geom.Center.Sub(w.shapes[i].geom.Center))
	w.replaceShape(i, shape)
	return nil
}

// shiftCenter moves the centre of mass within a body, and nothing else.
func (w *World) shiftCenter(i int32, shift vec) {
	if shift == (vec{}) {
		return
	}
	w.bodies[i].Center = w.pose(i).Apply(shift)
	if place := w.infos[i].drive; place != 0 {
		target := &w.drives[place-1].target
		target.Position = target.Apply(shift)
	}
	for id := range w.jointsOf(i) {
		if j := &w.joints[id]; j.BodyA == i {
			j.ArmA = j.ArmA.Sub(shift)
		} else {
			j.ArmB = j.ArmB.Sub(shift)
		}
	}
}

// replaceShape makes each pair anew, since its order and manifolds follow from
// the shapes, and hands on what has had its Enter.
func (w *World) replaceShape(i int32, shape *Shape) {
	w.sleeper().wakeAround(i)
	before := w.infos[i].channels
	w.shapes[i] = shape
	w.setGate(i, w.infos[i].hooked, w.gateOf(i).oneWay)
	w.derive(i)
	w.hearSensor(i, before)
	w.weigher().reweigh(i)
	for id := range w.pairsOf(i) {
		old := w.pairs[id]
		w.pairs[id].touching = 0
		w.pairTable().removePair(id)
		id = w.pairTable().addPair(old.body[0], old.body[1], old.channels)
		w.pairs[id].touching = old.touching
		w.pairTable().reconsiderPair(id)
	}
	w.broadPhase().replant(i)
}

// SetSensor changes whether a body only reports overlaps. The contacts that it can
// no longer have end in the next step. One that becomes a sensor listens as a new one would.
func (w *World) SetSensor(b Body, sensor bool) error {
	if err := w.checkBody(b); err != nil {
		return err
	}
	i, info := b.index(), &w.infos[b.index()]
	if err := checkSensor(sensor, w.shapes[i]); err != nil || sensor == info.sensor {
		return err
	}
	if info.character != 0 {
		return invalid("a character cannot be a sensor; SetFilter changes what stops it")
	}
	before := info.channels
	info.sensor = sensor
	w.revise(i)
	w.derive(i)
	w.hearSensor(i, before)
	w.pairTable().reconsider(i)
	return nil
}
