package physics

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Locks is a set of ways in which a dynamic body may not move.
type Locks uint8

// The locks are along and about the axes of the world.
const (
	LockX Locks = 1 << iota
	LockY
	LockZ
	LockSpinX
	LockSpinY
	LockSpinZ

	// LockSpin keeps a body from turning at all.
	LockSpin = LockSpinX | LockSpinY | LockSpinZ
	// LockPlane keeps a body in its XY plane, free to turn about Z, as in a 2D game.
	LockPlane = LockZ | LockSpinX | LockSpinY
)

func (l Locks) check() error {
	if l >= LockSpinZ<<1 {
		return invalid("Locks has a bit that is no lock")
	}
	return nil
}

// free has 0 for each of the first three locks that is set, and otherwise 1.
func (l Locks) free() vec { return math32.Vec3(float32(^l&1), float32(^l>>1&1), float32(^l>>2&1)) }

// partial reports whether a body may turn about some axes and not others.
func (l Locks) partial() bool { return l&LockSpin != 0 && l&LockSpin != LockSpin }

// mass is what a body weighs when it is dynamic.
type mass struct {
	kilograms float32
	density   float32 // that a new shape gets; zero if the mass was given, and stays
	diag, off vec     // of the inverse inertia in the body's frame
}

func massOf(o *BodyOptions) (mass, error) {
	shape := &o.Shape.geom
	if err := firstError(checkOptional("Density", o.Density, minMass, maxMass), checkOptional("Mass", o.Mass, minMass, maxMass)); err != nil {
		return mass{}, err
	}
	var density float32
	if o.Mass == 0 {
		density = cmp.Or(o.Density, DefaultDensity)
	}
	if shape.Kind == geom.Mesh {
		return mass{kilograms: cmp.Or(o.Mass, 1), density: density}, nil
	}
	kilograms := cmp.Or(o.Mass, density*shape.Volume)
	if err := checkRange("the mass that Density gives", kilograms, minMass, maxMass); err != nil && o.Motion == Dynamic {
		return mass{}, err
	}
	kilograms = math32.Clamp(kilograms, minMass, maxMass)
	inertia, scale := &shape.Inertia, kilograms
	if o.Inertia != (math32.Matrix3{}) {
		if err := checkInertia(o.Inertia, kilograms); err != nil {
			return mass{}, err
		}
		inertia, scale = &o.Inertia, 1
	}
	diag, off := invertInertia(inertia)
	return mass{kilograms, density, diag.Scale(1 / scale), off.Scale(1 / scale)}, nil
}

// invertInertia first raises a needle's inertia about its length to what a float32 can invert.
func invertInertia(m *math32.Matrix3) (diag, off vec) {
	shrink := 1 / (m[0] + m[4] + m[8])
	d, o := math32.Vec3(1e-6, 1e-6, 1e-6).AddScaled(math32.Vec3(m[0], m[4], m[8]), shrink), math32.Vec3(m[3], m[6], m[7]).Scale(shrink)
	x, y, z := math32.Vec3(d.X, o.X, o.Y), math32.Vec3(o.X, d.Y, o.Z), math32.Vec3(o.Y, o.Z, d.Z)
	first, second := y.Cross(z), z.Cross(x)
	shrink /= first.Dot(x)
	return math32.Vec3(first.X, second.Y, x.Cross(y).Z).Scale(shrink), math32.Vec3(first.Y, first.Z, second.Z).Scale(shrink)
}

func checkInertia(m math32.Matrix3, kilograms float32) error {
	trace := m[0] + m[4] + m[8]
	if err := checkRange("the trace of Inertia for each kilogram", trace/kilograms, minSize*minSize, maxSize*maxSize); err != nil {
		return err
	}
	m = m.Scale(1 / trace)
	if !within(math32.Vec3(m[1]-m[3], m[2]-m[6], m[5]-m[7]), 1e-4) {
		return invalid("Inertia must be symmetric")
	}
	if !(m[0] > 0 && float32(m[0]*m[4]) > float32(m[1]*m[1]) && m.Determinant() > 0) {
		return invalid("Inertia must be above zero about every axis")
	}
	return nil
}

// weigher works out the bodies' mass and inertia.
type weigher struct{ *World }

func (w *World) weigher() weigher { return weigher{w} }

// SetMass changes a body's or a character's mass, and its inertia in proportion.
func (w *World) SetMass(b Body, kilograms float32) error {
	if err := cmp.Or(w.checkBody(b), checkRange("Mass", kilograms, minMass, maxMass)); err != nil {
		return err
	}
	m := &w.infos[b.index()].mass
	ratio := m.kilograms / kilograms
	*m = mass{kilograms, 0, m.diag.Scale(ratio), m.off.Scale(ratio)}
	if c := w.controllers.character(&w.infos[b.index()]); c != nil {
		c.Mass = kilograms
	}
	w.weigher().reweigh(b.index())
	return nil
}

// SetLocks changes the ways in which a dynamic body may move. A character heeds LockZ.
func (w *World) SetLocks(b Body, locks Locks) error {
	if err := cmp.Or(w.checkBody(b), locks.check()); err != nil {
		return err
	}
	w.sleeper().wakeDynamic(b.index())
	info, body := &w.infos[b.index()], &w.bodies[b.index()]
	if locks.partial() && body.Write != 0 && !slices.Contains(w.locked, b.index()) {
		w.locked = append(w.locked, b.index())
	}
	info.locks = locks
	w.weigher().reweigh(b.index())
	w.setVelocities(b.index(), body.Velocity, body.Spin)
	return nil
}

// reweigh also drops the impulses that held the old mass, which could fling the new.
func (we weigher) reweigh(i int32) {
	we.weigh(i)
	if we.infos[i].motion != Dynamic {
		return
	}
	we.sleeper().wake(i)
	for id := range we.pairsOf(i) {
		for m := we.pairs[id].manifold; m != 0; m = we.manifolds[m].Next {
			forget(&we.manifolds[m])
		}
	}
	for id := range we.jointsOf(i) {
		we.forgetJoint(id)
	}
}

// weigh gives the solver a body's mass, less what its motion and locks take away.
func (we weigher) weigh(i int32) {
	b, info := &we.bodies[i], &we.infos[i]
	b.InvMass, b.InvMoments, b.Principal, b.Gyroscopic, b.Frailty = vec{}, vec{}, math32.QuatIdentity(), 0, 0
	if info.motion == Dynamic {
		b.InvMass = info.locks.free().Scale(1 / info.mass.kilograms)
		b.Frailty = frailty(1/info.mass.kilograms, we.shapes[i].geom.Thickness)
		if info.locks&LockSpin != LockSpin {
			b.InvMoments, b.Principal = principalAxes(info.mass.diag, info.mass.off)
		}
		if info.locks&LockSpin == 0 && b.InvMoments.X > 1.0001*b.InvMoments.Z {
			b.Gyroscopic = 1
		}
	}
	we.orient(i)
}

func symmetric(diag, off vec) math32.Matrix3 {
	return math32.Matrix3{diag.X, off.X, off.Y, off.X, diag.Y, off.Z, off.Y, off.Z, diag.Z}
}

func setInvInertia(b *wide.Body, m math32.Matrix3) {
	b.InvInertiaDiag, b.InvInertiaOff = math32.Vec3(m[0], m[4], m[8]), math32.Vec3(m[3], m[6], m[7])
}

// orient turns a body's inverse inertia into the world. A locked axis is taken
// out by its Schur complement, which leaves the true inertia about the others.
func (we weigher) orient(i int32) {
	b := &we.bodies[i]
	var axes geom.Frame
	axes.Set(vec{}, b.Rotation.Mul(b.Principal))
	b.InvInertiaDiag, b.InvInertiaOff = vec{}, vec{}
	for n, moment := range [...]float32{b.InvMoments.X, b.InvMoments.Y, b.InvMoments.Z} {
		a := axes[n]
		b.InvInertiaDiag = b.InvInertiaDiag.AddScaled(a.Mul(a), moment)
		b.InvInertiaOff = b.InvInertiaOff.AddScaled(math32.Vec3(a.X*a.Y, a.X*a.Z, a.Y*a.Z), moment)
	}
	if !we.infos[i].locks.partial() {
		return
	}
	m := symmetric(b.InvInertiaDiag, b.InvInertiaOff)
	for axis := range 3 {
		if pivot := m[4*axis]; we.infos[i].locks&(LockSpinX<<axis) != 0 && pivot > 0 {
			column := m.Column(axis)
			ratio := column.Scale(-1 / pivot)
			m = m.Add(math32.Mat3Columns(column.Scale(ratio.X), column.Scale(ratio.Y), column.Scale(ratio.Z)))
			for other := range 3 {
				m[3*axis+other], m[3*other+axis] = 0, 0
			}
		}
	}
	setInvInertia(b, m)
}

// relock mends the inertia that the solver wrote for partly locked bodies.
func (we weigher) relock() {
	we.locked = slices.DeleteFunc(we.locked, func(i int32) bool { return !we.infos[i].locks.partial() })
	for _, i := range we.locked {
		we.orient(i)
	}
}
