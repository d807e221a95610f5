package vehicle

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

const (
	steepest   = 0.3   // the cosine of the greatest angle between a suspension and ground that bears it
	wakeSpeed  = 0.05  // m/s, of dynamic ground under a sleeping chassis and the reverse
	wakeLength = 0.005 // metres that the ground under a sleeping chassis may rise or fall

	// lightest is the least share of the chassis's mass that dynamic ground is taken to have. What is lighter
	// is pushed less in proportion, or a wheel would shoot a pebble away and sink through a plank.
	lightest = 0.05
)

// findGround casts each wheel's ray from the top of its travel, and notes what must wake the chassis.
func (s *step) findGround() {
	world, layers := s.world, s.body.Filter.Layers
	filter := physics.QueryFilter{Mask: s.body.Filter.Mask, Ignore: s.chassis, Accept: func(b physics.Body, _ uint64) bool {
		other, _ := world.BodyState(b)
		return other.Filter.Mask.Or(physics.AllLayers)&layers != 0
	}}
	for i, m := range s.mounts[:s.count] {
		c, was := &s.contacts[i], &s.Wheels[i]
		top := s.body.Position.Add(s.body.Rotation.Rotate(m.position.Add(vec{Y: s.travel})))
		// The ray also covers this step's fall, so that the hard stop can catch any landing.
		fall := math32.Max(0, -world.VelocityAt(s.chassis, top).Dot(s.up))
		reach := s.travel + s.travel + m.radius + float32(fall*s.dt)
		c.compression = -s.travel
		hit, surface, ok := s.castWheel(math32.Ray{Origin: top, Direction: s.up.Neg()}, reach, filter, m.radius, was.Ground)
		if ok && hit.Normal.Dot(s.up) > steepest {
			s.meet(c, hit, surface, s.travel+m.radius-hit.Distance)
		}
		if !s.body.Awake && math32.Abs(within(c.compression, s.travel)-was.Compression) > wakeLength {
			s.restless = true
		}
	}
}

// castWheel returns the first ground that neither a hook nor a one-way platform lets a wheel through.
func (s *step) castWheel(ray math32.Ray, reach float32, filter physics.QueryFilter, radius float32, ground physics.Body) (physics.Hit, physics.Surface, bool) {
	const past = 1e-3
	for gone := float32(0); ; {
		hit, ok := s.world.CastRay(math32.Ray{Origin: ray.Origin.AddScaled(ray.Direction, gone), Direction: ray.Direction}, reach-gone, filter)
		if !ok {
			return hit, physics.Surface{}, false
		}
		hit.Distance += gone
		sunk := radius - hit.Distance // even at the top of its travel
		if hit.Body == ground {
			sunk = 0
		}
		if surface, solid := s.world.SurfaceFor(s.chassis, hit, sunk); solid {
			return hit, surface, true
		}
		gone = hit.Distance + math32.Max(past, float32(past*hit.Distance))
	}
}

func (s *step) meet(c *contact, hit physics.Hit, surface physics.Surface, compression float32) {
	ground, _ := s.world.BodyState(hit.Body)
	c.hit, c.compression, c.touching = hit, compression, compression >= -s.travel
	c.friction = math32.Sqrt(s.options.Friction.Or(DefaultFriction) * surface.Friction.Or(physics.DefaultFriction))
	c.rolling = math32.Max(s.options.RollingResistance.Or(DefaultRollingResistance), surface.RollingResistance)
	c.belt = ground.Rotation.Rotate(surface.Velocity)
	c.belt = c.belt.AddScaled(hit.Normal, -c.belt.Dot(hit.Normal))

	speed := s.world.VelocityAt(hit.Body, hit.Point).Length()
	if c.touching && (c.belt != vec{} || speed > wakeSpeed || speed > 0 && ground.Motion != physics.Dynamic) {
		s.restless = true
	}
}

// rest keeps the weight of a sleeping vehicle on its ground.
func (s *step) rest() error {
	s.Speed = 0
	for i := range s.count {
		w, c := &s.Wheels[i], &s.contacts[i]
		w.Spin, w.Rate, w.Slip, w.Sliding, w.Ground = 0, 0, math32.Vector2{}, false, 0
		if !c.touching {
			continue
		}
		w.Ground = c.hit.Body
		if ground, _ := s.world.BodyState(w.Ground); ground.Awake && ground.Motion == physics.Dynamic {
			force := w.Force.Scale(-s.yield(&ground))
			if err := s.world.Support(w.Ground, force, w.Point.Sub(ground.CenterOfMass).Cross(force)); err != nil {
				return err
			}
		}
	}
	return nil
}

// yield is the share of a wheel's push that dynamic ground gets.
func (s *step) yield(ground *physics.BodyState) float32 {
	return math32.Min(1, ground.Mass/(lightest*s.body.Mass))
}

// gatherBodies lists the chassis and each different ground, and measures the vehicle's speed over them.
func (s *step) gatherBodies() error {
	s.gravity = s.world.Gravity().Scale(s.body.GravityScale)
	s.addBody(s.chassis, &s.body, 1)
	var under vec
	var touching float32
	for i := range s.count {
		c := &s.contacts[i]
		if c.hit.Body == 0 {
			continue
		}
		if err := s.addGround(c); err != nil {
			return err
		}
		if c.touching {
			under, touching = under.Add(s.world.VelocityAt(c.hit.Body, c.hit.Point)).Add(c.belt), touching+1
		}
	}
	s.Speed = s.body.Velocity.AddScaled(under, -1/math32.Max(touching, 1)).Dot(s.body.Rotation.Rotate(vec{Z: -1}))
	return nil
}

func (s *step) addGround(c *contact) error {
	for c.ground = 1; c.ground < s.bodyCount; c.ground++ {
		if s.bodies[c.ground].handle == c.hit.Body {
			return nil
		}
	}
	ground, _ := s.world.BodyState(c.hit.Body)
	moving := s.Input.Throttle != 0 || s.world.VelocityAt(s.chassis, c.hit.Point).Length() > wakeSpeed
	if ground.Motion != physics.Dynamic || !ground.Awake && !moving {
		s.addBody(c.hit.Body, &ground, 0)
		return nil
	}
	s.addBody(c.hit.Body, &ground, s.yield(&ground))
	if moving {
		return s.world.Wake(c.hit.Body)
	}
	return nil
}

func (s *step) addBody(handle physics.Body, state *physics.BodyState, yield float32) {
	linear, angular := s.world.InverseMass(handle)
	s.bodies[s.bodyCount] = body{
		handle: handle, yield: yield, center: state.CenterOfMass, velocity: state.Velocity, spin: state.Spin,
		inverseMass: linear.Scale(yield), inverseInertia: angular.Scale(yield),
	}
	s.bodyCount++
}
