package physics

import (
	"cmp"
	"iter"

	"github.com/ingot3d/ingot/math32"
)

// BodyState is a body as it is now. The fields are those of [BodyOptions].
type BodyState struct {
	Position     math32.Vector3
	Rotation     math32.Quaternion
	Velocity     math32.Vector3
	Spin         math32.Vector3
	CenterOfMass math32.Vector3 // in the world
	Awake        bool
	Disabled     bool

	Shape                         *Shape
	Motion                        Motion
	Mass                          float32 // that it has when dynamic, or as a character
	Surface                       Surface
	Filter                        Filter
	Sensor, Fast, Hooked          bool
	OneWay                        math32.Vector3
	LinearDamping, AngularDamping float32
	GravityScale                  float32
	Locks                         Locks
	Listen                        Listen
	User                          uint64
}

// BodyState returns a body's state, or false if it is not in the world.
func (w *World) BodyState(b Body) (BodyState, bool) {
	if !w.Alive(b) {
		return BodyState{}, false
	}
	body, info := &w.bodies[b.index()], &w.infos[b.index()]
	kilograms := info.mass.kilograms
	if c := w.controllers.character(info); c != nil {
		kilograms = c.Mass
	}
	return BodyState{
		Position: w.origin(b.index()), Rotation: body.Rotation, Velocity: body.Velocity, Spin: body.Spin,
		CenterOfMass: body.Center, Awake: body.Read != 0, Disabled: info.disabled,
		Shape: w.shapes[b.index()], Motion: info.motion, Mass: kilograms,
		Surface: info.surface.public(), Filter: info.filter.public(), Sensor: info.sensor, Fast: info.fast,
		LinearDamping: body.LinearDamping, AngularDamping: body.AngularDamping, GravityScale: body.GravityScale,
		Locks: info.locks, Listen: info.listen, User: info.user, Hooked: info.hooked, OneWay: w.gateOf(b.index()).oneWay,
	}, true
}

// Position returns where a body is, or zero if it is not in the world.
func (w *World) Position(b Body) math32.Vector3 {
	if !w.Alive(b) {
		return vec{}
	}
	return w.origin(b.index())
}

// Rotation returns how a body is turned, or the identity if it is not in the world.
func (w *World) Rotation(b Body) math32.Quaternion {
	if !w.Alive(b) {
		return math32.QuatIdentity()
	}
	return w.bodies[b.index()].Rotation
}

// Spin returns how fast a body turns about each world axis, or zero if it is not in the world.
func (w *World) Spin(b Body) math32.Vector3 {
	if !w.Alive(b) {
		return vec{}
	}
	return w.bodies[b.index()].Spin
}

// Velocity returns that of a body's centre of mass, or zero if it is not in the world.
func (w *World) Velocity(b Body) math32.Vector3 {
	if !w.Alive(b) {
		return vec{}
	}
	return w.bodies[b.index()].Velocity
}

// VelocityAt returns that of a point, given in the world, that is fixed to a
// body, or zero if the body is not in the world.
func (w *World) VelocityAt(b Body, point math32.Vector3) math32.Vector3 {
	if !w.Alive(b) {
		return vec{}
	}
	body := &w.bodies[b.index()]
	return body.Velocity.Add(body.Spin.Cross(point.Sub(body.Center)))
}

// Bodies yields every body, in an order that depends only on the calls made.
func (w *World) Bodies() iter.Seq[Body] {
	return func(yield func(Body) bool) {
		for i := 1; i < len(w.infos); i++ {
			if w.infos[i].alive && !yield(w.handle(int32(i))) {
				return
			}
		}
	}
}

// SetUser changes the number that comes back with a body's moves, contacts and hits.
func (w *World) SetUser(b Body, user uint64) error {
	if err := w.checkBody(b); err != nil {
		return err
	}
	w.reporter().keepMove(b.index())
	w.infos[b.index()].user = user
	return nil
}

// SetFast changes whether a body is swept against moving bodies.
func (w *World) SetFast(b Body, fast bool) error {
	if err := w.checkBody(b); err != nil {
		return err
	}
	w.infos[b.index()].fast = fast
	return nil
}

func checkDamping(linear, angular float32) error {
	return firstError(checkRange("LinearDamping", linear, 0, maxRate), checkRange("AngularDamping", angular, 0, maxRate))
}

// SetDamping changes how fast a dynamic body slows by itself.
func (w *World) SetDamping(b Body, linear, angular float32) error {
	if err := cmp.Or(w.checkBody(b), checkDamping(linear, angular)); err != nil {
		return err
	}
	w.bodies[b.index()].LinearDamping, w.bodies[b.index()].AngularDamping = linear, angular
	return nil
}

func checkGravityScale(scale float32) error {
	return checkRange("GravityScale", scale, -maxRate, maxRate)
}

// SetGravityScale changes how strongly gravity pulls a body, and wakes it.
func (w *World) SetGravityScale(b Body, scale float32) error {
	if err := cmp.Or(w.checkBody(b), checkGravityScale(scale)); err != nil {
		return err
	}
	w.bodies[b.index()].GravityScale = scale
	w.sleeper().wakeDynamic(b.index())
	return nil
}

// SetMotion changes what moves a body. It keeps its joints, and its velocity unless it becomes static.
func (w *World) SetMotion(b Body, motion Motion) error {
	if err := w.checkBody(b); err != nil {
		return err
	}
	i, info := b.index(), &w.infos[b.index()]
	if err := checkMotion(motion, w.shapes[i]); err != nil || motion == info.motion {
		return err
	}
	if info.character != 0 {
		return invalid("a character is always kinematic")
	}
	w.reporter().keepMove(i)
	w.sleeper().wakeAround(i)
	w.stopDrive(i)
	w.seating().unseatBody(i)
	w.sleeper().retire(i)
	w.broadPhase().unplant(i)
	w.revise(i)
	info.motion = motion
	w.revise(i)
	body := &w.bodies[i]
	body.Force, body.Torque = vec{}, vec{}
	w.derive(i)
	w.setVelocities(i, body.Velocity, body.Spin)
	w.broadPhase().plant(i)
	w.pairTable().reconsider(i)
	return nil
}
