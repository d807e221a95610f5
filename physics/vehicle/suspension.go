package vehicle

import "github.com/ingot3d/ingot/math32"

const (
	recovery = 0.2 // the share of an error in position that a step undoes
	blow     = 0.5 // m/s, above which a hard stop is struck, not leant on
)

// spring is a wheel's suspension in a step.
type spring struct {
	compression float32 // at the start of the step, and not held to the travel
	rate        float32 // of compression, at its end
	lead        float32 // the compression that the step adds

	lean        float32 // compression for each metre along the ground's normal
	drift       float32 // see WheelState
	closing     float32 // the rate at the start
	force       float32 // at the start, but for the damper and the opposite wheel
	damper, bar float32 // in N·s/m and N/m
	struck      bool
}

func (p *spring) predicted(travel float32) float32 { return math32.Max(p.compression+p.lead, -travel) }

// shareMass gives each wheel the part of the chassis that it bears at rest. The shares
// lie on a plane, as they would for equal springs, and balance about the centre of mass.
func (s *step) shareMass() {
	n := float32(s.count)
	var middle vec
	for _, m := range s.mounts[:s.count] {
		middle = middle.AddScaled(m.position, 1/n)
	}
	var xx, xz, zz float32
	for _, m := range s.mounts[:s.count] {
		d := m.position.Sub(middle)
		xx, xz, zz = xx+float32(d.X*d.X), xz+float32(d.X*d.Z), zz+float32(d.Z*d.Z)
	}
	slack := float32(1e-5*(xx+zz)) + 1e-12 // for wheels in one line
	xx, zz = xx+slack, zz+slack
	off, det := s.body.Shape.CenterOfMass().Sub(middle), float32(xx*zz)-float32(xz*xz)
	tilt := vec{X: (float32(zz*off.X) - float32(xz*off.Z)) / det, Z: (float32(xx*off.Z) - float32(xz*off.X)) / det}
	var total float32
	for i, m := range s.mounts[:s.count] {
		s.contacts[i].mass = math32.Max(1/n+tilt.Dot(m.position.Sub(middle)), 0.1/n)
		total += s.contacts[i].mass
	}
	for i := range s.count {
		s.contacts[i].mass *= s.body.Mass / total
	}
}

func (s *step) prepareSpring(i int) {
	c := &s.contacts[i]
	c.normal = s.newRow(c, c.hit.Normal, c.hit.Point)
	c.lean = 1 / c.hit.Normal.Dot(s.up)
	c.closing = float32(-s.speed(&c.normal) * c.lean)
	// The solver cannot see other forces on the chassis, so it learns them from how far its last forecast was out.
	if w, unit := &s.Wheels[i], float32(earthGravity*s.dt); c.touching && w.Ground != 0 {
		c.drift = within(w.Drift+float32(recovery*within(c.closing-w.Rate, unit)), 10*unit)
	}
	stiffness := float32(c.mass * s.omega * s.omega)
	if other := s.mounts[i].opposite; other != i {
		c.bar = float32(s.options.AntiRoll.Or(DefaultAntiRoll) * (c.mass + s.contacts[other].mass) * s.omega * s.omega * 0.25)
	}
	c.force = float32(c.mass*s.gravity.Length()) + float32((stiffness+c.bar)*c.compression)
	// An implicit step is stable at any stiffness, and damps by itself: that much is left out of the damper.
	damper, implicit := float32(2*s.options.Damping.Or(DefaultDamping)*c.mass*s.omega), float32(stiffness*s.dt)
	c.damper = math32.Max(damper+float32(0.5*implicit), implicit) + float32(c.bar*s.dt)
}

func (s *step) solveSpring(i int) {
	c := &s.contacts[i]
	free, give := c.drift-float32(s.freeSpeed(&c.normal)*c.lean), float32(c.normal.inverseMass*c.lean)
	var impulse float32
	if c.touching {
		other := &s.contacts[s.mounts[i].opposite]
		across := within(other.compression+float32(other.rate*s.dt), s.travel)
		force := c.force - float32(c.bar*across) + float32(c.damper*free)
		impulse = math32.Max(0, force*s.dt/(1+float32(c.damper*s.dt*give)))
	}
	allowed := (s.travel - c.compression) / s.dt
	if allowed < 0 {
		allowed = math32.Max(recovery*allowed, -1)
	}
	stop := (free - allowed) / give
	c.struck = stop > impulse && c.closing > blow
	s.setImpulse(&c.normal, math32.Max(impulse, stop))
	c.rate = free - float32(give*c.normal.impulse)
	c.lead = float32(c.rate * s.dt)
}
