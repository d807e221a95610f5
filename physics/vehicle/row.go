package vehicle

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// body is the chassis or a ground, with the velocity that it would have at the end of the step.
type body struct {
	handle         physics.Body
	yield          float32 // the share of an impulse that it is given
	center         vec
	velocity, spin vec
	inverseMass    vec
	inverseInertia math32.Matrix3
}

// row is one direction in which a wheel pushes the chassis, and the ground back.
type row struct {
	direction   vec
	ends        [2]end // on the chassis and the ground
	inverseMass float32
	impulse     float32
}

type end struct {
	body           int
	lever          vec // the torque of a unit force
	velocity, spin vec // that a unit impulse adds
}

func (s *step) newRow(c *contact, direction, onChassis vec) row {
	r := row{direction: direction}
	for i, point := range [...]vec{onChassis, c.hit.Point} {
		b := &s.bodies[i*c.ground]
		lever := point.Sub(b.center).Cross(direction)
		e := end{i * c.ground, lever, direction.Mul(b.inverseMass), b.inverseInertia.MulVector3(lever)}
		r.ends[i] = e
		r.inverseMass += direction.Dot(e.velocity) + lever.Dot(e.spin)
	}
	r.inverseMass = math32.Max(r.inverseMass, 1e-3/s.body.Mass) // locks can leave none
	return r
}

// speed is that of the chassis over the ground, along a row.
func (s *step) speed(r *row) float32 {
	a, b := &s.bodies[0], &s.bodies[r.ends[1].body]
	return a.velocity.Sub(b.velocity).Dot(r.direction) + a.spin.Dot(r.ends[0].lever) - b.spin.Dot(r.ends[1].lever)
}

// freeSpeed is what speed would be without the row's own impulse.
func (s *step) freeSpeed(r *row) float32 { return s.speed(r) - float32(r.inverseMass*r.impulse) }

func (s *step) setImpulse(r *row, impulse float32) {
	change := float32(impulse) - r.impulse
	r.impulse = impulse
	s.push(&r.ends[0], change)
	s.push(&r.ends[1], -change)
}

func (s *step) push(e *end, impulse float32) {
	b := &s.bodies[e.body]
	b.velocity, b.spin = b.velocity.AddScaled(e.velocity, impulse), b.spin.AddScaled(e.spin, impulse)
}
