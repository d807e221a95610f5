package physics

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// SetVelocity sets the velocity of a body's centre of mass, and wakes it unless that is zero.
func (w *World) SetVelocity(b Body, velocity math32.Vector3) error {
	if err := cmp.Or(w.checkBody(b), checkVector("velocity", velocity, maxRate)); err != nil {
		return err
	}
	return w.propel(b.index(), velocity, w.bodies[b.index()].Spin)
}

// SetSpin sets how fast a body turns about each world axis, and wakes it unless that is zero.
func (w *World) SetSpin(b Body, spin math32.Vector3) error {
	if err := cmp.Or(w.checkBody(b), checkVector("spin", spin, maxRate)); err != nil {
		return err
	}
	return w.propel(b.index(), w.bodies[b.index()].Velocity, spin)
}

func (w *World) propel(i int32, velocity, spin vec) error {
	moving := velocity != vec{} || spin != vec{}
	if moving && w.infos[i].motion == Static {
		return invalid("a static body cannot have a velocity or spin")
	}
	if c := w.controllers.character(&w.infos[i]); c != nil {
		if spin != (vec{}) {
			return invalid("a character cannot spin; SetPose turns it")
		}
		c.Redirect(w.host(), velocity)
	}
	w.stopDrive(i)
	w.setVelocities(i, velocity, spin)
	if moving {
		w.sleeper().stir(i)
	}
	return nil
}

func (w *World) setVelocities(i int32, velocity, spin vec) {
	switch info := &w.infos[i]; info.motion {
	case Dynamic:
		velocity, spin = velocity.Mul(info.locks.free()), spin.Mul((info.locks >> 3).free())
	case Static:
		velocity, spin = vec{}, vec{}
	case Kinematic:
	}
	w.bodies[i].Velocity, w.bodies[i].Spin = capped(velocity, w.maxSpeed), capped(spin, maxRate)
}

// ApplyForce pushes a body's centre of mass throughout the next step. Like the
// other forces, torques and impulses it wakes a dynamic body, and does nothing to any
// other, but that an impulse throws a character.
func (w *World) ApplyForce(b Body, force math32.Vector3) error {
	if err := cmp.Or(w.checkBody(b), checkVector("force", force, maxLoad)); err != nil {
		return err
	}
	w.load(b.index(), force, vec{})
	return nil
}

// ApplyForceAt pushes a body at a point in the world throughout the next step.
func (w *World) ApplyForceAt(b Body, force, point math32.Vector3) error {
	if err := cmp.Or(w.checkBody(b), checkVector("force", force, maxLoad), checkVector("point", point, maxPosition)); err != nil {
		return err
	}
	w.load(b.index(), force, point.Sub(w.bodies[b.index()].Center).Cross(force))
	return nil
}

// ApplyTorque turns a body throughout the next step.
func (w *World) ApplyTorque(b Body, torque math32.Vector3) error {
	if err := cmp.Or(w.checkBody(b), checkVector("torque", torque, maxLoad)); err != nil {
		return err
	}
	w.load(b.index(), vec{}, torque)
	return nil
}

// ApplyImpulse changes a body's momentum at once. It throws a character by the
// impulse over its Mass, until it lands: to knock one back, lift it a little too.
func (w *World) ApplyImpulse(b Body, impulse math32.Vector3) error {
	if err := cmp.Or(w.checkBody(b), checkVector("impulse", impulse, maxLoad)); err != nil {
		return err
	}
	return w.deal(b.index(), impulse, vec{})
}

// ApplyImpulseAt strikes a body at a point in the world.
func (w *World) ApplyImpulseAt(b Body, impulse, point math32.Vector3) error {
	if err := cmp.Or(w.checkBody(b), checkVector("impulse", impulse, maxLoad), checkVector("point", point, maxPosition)); err != nil {
		return err
	}
	return w.deal(b.index(), impulse, point.Sub(w.bodies[b.index()].Center).Cross(impulse))
}

func (w *World) deal(i int32, impulse, angular vec) error {
	switch c := w.controllers.character(&w.infos[i]); {
	case c == nil || impulse == vec{}:
		w.strike(i, impulse, angular)
	case c.Mass < minMass:
		return invalid("a character with no Mass cannot take an impulse; SetVelocity throws it")
	default:
		c.Knock(w.host(), impulse)
	}
	return nil
}

// ApplyAngularImpulse changes a body's angular momentum at once.
func (w *World) ApplyAngularImpulse(b Body, impulse math32.Vector3) error {
	if err := cmp.Or(w.checkBody(b), checkVector("impulse", impulse, maxLoad)); err != nil {
		return err
	}
	w.strike(b.index(), vec{}, impulse)
	return nil
}

// bearable caps a load, far beyond any that speed limits would let show, so that
// it cannot overflow on a body with the given inverse mass or inertia.
func bearable(load, inverse vec) vec {
	return capped(load, math32.Min(1e15/inverse.MaxComponent(), 1e18))
}

func addLoad(b *wide.Body, force, torque vec) {
	b.Force, b.Torque = bearable(b.Force.Add(force), b.InvMass), bearable(b.Torque.Add(torque), b.InvMoments)
}

func (w *World) load(i int32, force, torque vec) {
	if b := &w.bodies[i]; w.infos[i].motion == Dynamic && !w.infos[i].disabled && (force != vec{} || torque != vec{}) {
		addLoad(b, force, torque)
		w.sleeper().wake(i)
	}
}

func (w *World) strike(i int32, impulse, angular vec) {
	if b := &w.bodies[i]; w.infos[i].motion == Dynamic && (impulse != vec{} || angular != vec{}) {
		spin := symmetric(b.InvInertiaDiag, b.InvInertiaOff).MulVector3(bearable(angular, b.InvMoments))
		w.setVelocities(i, b.Velocity.Add(impulse.Mul(b.InvMass)), b.Spin.Add(spin))
		w.sleeper().stir(i)
	}
}
