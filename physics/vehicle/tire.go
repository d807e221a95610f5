package vehicle

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
)

const (
	corneringStiffness = 30   // side force for each radian of slip angle, as a multiple of the load at rest
	crawl              = 0.5  // m/s; below it, a tyre is as stiff as it gets
	assistMost         = 0.95 // the share of a tyre's spare grip that ABS and traction control use
	assistLeast        = 0.3  // the share of all its grip that they use even in a slide
)

// tire is a wheel's hub and tread in a step. Its spin is kept as the speed of the rim,
// its inertia as a mass there, and its torques as impulses there.
type tire struct {
	rim, rimMass, momentum  float32
	drive, brake, handBrake float32
	topSpeed                float32 // at which the drive ends; infinite while it works against the spin

	deflection math32.Vector2
	bias       math32.Vector2 // what is added to the chassis's speed over the ground's body
	softness   math32.Vector2 // slip for each unit of impulse, while it grips
	sliding    bool
}

func (s *step) prepareHub(i int) {
	c, m, o := &s.contacts[i], &s.mounts[i], &s.options
	c.rimMass = cmp.Or(o.WheelInertia/(m.radius*m.radius), 0.04*s.body.Mass/float32(s.count))
	c.rim = s.Wheels[i].Spin * m.radius
	c.momentum = c.rim * c.rimMass
	unit, toImpulse := s.body.Mass*s.radius, s.dt/m.radius
	c.brake = s.Input.Brake * o.BrakeTorque.Or(12*unit) * toImpulse * c.mass / s.body.Mass
	if m.handBraked {
		c.handBrake = s.Input.HandBrake * o.HandBrakeTorque.Or(12*unit) * toImpulse / s.handBraked
	}
	if m.driven {
		c.drive = s.Input.Throttle * o.DriveTorque.Or(6*unit) * toImpulse / s.driven
	}
	c.topSpeed = cmp.Or(o.TopSpeed, DefaultTopSpeed)
	if c.rim*c.drive < 0 {
		c.topSpeed = math32.Inf(1)
	}
}

func (s *step) prepareTire(i int) {
	c, w, n := &s.contacts[i], &s.Wheels[i], s.contacts[i].hit.Normal
	sin, cos := math32.Sincos(w.Steer)
	forward := n.Cross(s.body.Rotation.Rotate(vec{X: cos, Z: sin})).Normalize()
	height := math32.Max(0, s.body.CenterOfMass.Sub(c.hit.Point).Dot(s.up))
	c.forward = s.newRow(c, forward, c.hit.Point)
	c.side = s.newRow(c, forward.Cross(n), c.hit.Point.AddScaled(s.up, height*s.options.RollCenter.Or(DefaultRollCenter)))

	// The tread remembers how far it has crept, and pulls back, so that no steady push moves
	// a parked vehicle. It forgets as it rolls, within about its radius.
	if w.Ground != 0 && !w.Sliding {
		slip, keep := s.slip(c), 1/(1+math32.Abs(c.rim)*s.dt/s.mounts[i].radius)
		c.deflection.X = (w.Deflection.X + float32(slip.X*s.dt)) * keep
		c.deflection.Y = (w.Deflection.Y + float32(slip.Y*s.dt)) * keep
	}
	c.bias.X = recovery*c.deflection.X/s.dt - c.belt.Dot(c.side.direction)
	c.bias.Y = recovery*c.deflection.Y/s.dt - c.belt.Dot(forward)
	stiffness := corneringStiffness * c.mass * earthGravity * s.dt
	c.softness = math32.Vec2(math32.Max(math32.Abs(s.speed(&c.forward)-c.belt.Dot(forward)), crawl)/stiffness, crawl/stiffness)
}

func (s *step) slip(c *contact) math32.Vector2 {
	return math32.Vec2(s.speed(&c.side)-c.belt.Dot(c.side.direction), s.speed(&c.forward)-c.belt.Dot(c.forward.direction)-float32(c.rim))
}

// hub is a wheel with its drive applied and its brake still to act.
type hub struct{ momentum, mass, brake float32 }

// hub takes the drive's fall with speed implicitly, which is to add to the wheel's mass.
func (t *tire) hub(drive, brake float32) hub {
	return hub{float32(t.momentum) + float32(drive), float32(t.rimMass) + math32.Abs(drive)/t.topSpeed, brake}
}

// rim returns the rim's speed after the tyre has pushed the chassis forwards by an impulse.
func (h hub) rim(impulse float32) float32 {
	left := h.momentum - impulse
	return (left - within(left, h.brake)) / h.mass
}

// traction returns the impulse that brings the rim level with ground that passes at some speed
// and gives way by some inverse mass, and the inverse mass that resists it.
func (h hub) traction(speed, give float32) (impulse, inverseMass float32) {
	locked := -speed / give
	needed := locked - h.momentum
	if math32.Abs(needed) <= h.brake {
		return locked, give
	}
	inverseMass = give + 1/h.mass
	return ((h.momentum+within(needed, h.brake))/h.mass - speed) / inverseMass, inverseMass
}

func (s *step) spinFreely(c *contact) {
	if !s.options.NoTractionControl && c.rim*c.drive >= 0 {
		c.topSpeed = math32.Min(c.topSpeed, math32.Abs(s.Speed)+2)
	}
	bearing := float32(c.rimMass * s.dt) // slows the rim by 1 m/s²
	c.rim = c.hub(c.drive, c.brake+c.handBrake+bearing).rim(0)
}

// assisted returns the hub after ABS and traction control, which leave a tyre what it needs to corner.
func (s *step) assisted(c *contact, grip float32) hub {
	spare := math32.Sqrt(math32.Max(0, float32(grip*grip)-float32(c.side.impulse*c.side.impulse)))
	spare = math32.Max(assistMost*spare, assistLeast*grip)
	drive, brake, rolling := c.drive, c.brake, float32(c.rolling*c.normal.impulse)
	if !s.options.NoABS {
		brake = math32.Min(brake, math32.Max(0, spare-rolling))
	}
	if left := 1 - math32.Abs(c.rim)/c.topSpeed; !s.options.NoTractionControl && left > 0 {
		drive = within(drive, (spare+rolling)/left)
	}
	return c.hub(drive, brake+c.handBrake+rolling)
}

// solveTire solves the tread, the wheel's inertia and its brake as one block. Outside the friction
// circle, Newton's method finds the slip for each unit of impulse that puts it on the circle, against the slip.
func (s *step) solveTire(c *contact) {
	grip := float32(c.friction * c.normal.impulse)
	h := s.assisted(c, grip)
	along, across := s.freeSpeed(&c.forward)+c.bias.Y, s.freeSpeed(&c.side)+c.bias.X
	var forward, side, slide float32
	c.sliding = true
	if grip > 1e-6*c.mass*s.dt {
		var size float32
		for range 5 {
			sideGive := c.side.inverseMass + c.softness.X + slide
			var give float32
			forward, give = h.traction(along, c.forward.inverseMass+c.softness.Y+slide)
			side = -across / sideGive
			f, q := forward/grip, side/grip
			f, q = float32(f*f), float32(q*q)
			if size = math32.Sqrt(f + q); size == 0 || size <= 1 && slide == 0 {
				break
			}
			slide = math32.Max(0, slide+(size-1)*(f+q)/(f/give+q/sideGive))
		}
		c.sliding = slide > 0
		forward, side = forward/math32.Max(size, 1), side/math32.Max(size, 1)
	}
	s.setImpulse(&c.forward, forward)
	s.setImpulse(&c.side, side)
	c.rim = h.rim(forward)
}
