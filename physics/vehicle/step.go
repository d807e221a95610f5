package vehicle

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

const (
	iterations   = 10
	earthGravity = 9.81
)

// step is the working memory of one Step.
type step struct {
	Vehicle // a copy, since a pointer here would move the caller's to the heap

	world       *physics.World
	body        physics.BodyState // the chassis
	dt          float32
	up, gravity vec
	restless    bool // the chassis must be awake

	contacts  [MaxWheels]contact
	bodies    [1 + MaxWheels]body // the chassis first
	bodyCount int
}

// contact is one wheel in a step. Its rows are set only if its ray hit.
type contact struct {
	hit               physics.Hit
	touching          bool // the ground is within the wheel's travel
	ground            int  // in bodies
	belt              vec
	friction, rolling float32
	mass              float32 // the part of the chassis that rests on it

	normal, forward, side row
	spring
	tire
}

func (s *step) run(input Input) error {
	s.restless = input != s.Input || input.Throttle != 0 || input.Steer != s.Steering
	s.Input = input
	s.findGround()
	if s.restless {
		if err := s.world.Wake(s.chassis); err != nil {
			return err
		}
	} else if !s.body.Awake {
		return s.rest()
	}
	if err := s.gatherBodies(); err != nil {
		return err
	}
	s.steer()
	s.prepare()
	s.solve()
	s.record()
	return s.apply()
}

func (s *step) prepare() {
	s.shareMass()
	for i := range s.count {
		s.prepareHub(i)
		if s.contacts[i].hit.Body != 0 {
			s.prepareSpring(i)
			s.prepareTire(i)
		}
	}
	chassis := &s.bodies[0]
	chassis.velocity = chassis.velocity.AddScaled(s.gravity.Mul(chassis.inverseMass), s.body.Mass*s.dt)
	// Whatever bore the ground and its load in the last step is taken to do so again.
	for i := range s.count {
		if c := &s.contacts[i]; c.touching {
			s.push(&c.normal.ends[1], s.Wheels[i].Load*s.dt)
		}
	}
}

// solve sweeps the wheels in both directions by turns, so that neither side is favoured.
func (s *step) solve() {
	for pass := range iterations {
		for _, tires := range [...]bool{false, true} {
			for i := range s.count {
				if pass%2 == 1 {
					i = s.count - 1 - i
				}
				if c := &s.contacts[i]; tires && c.touching {
					s.solveTire(c)
				} else if !tires && c.hit.Body != 0 {
					s.solveSpring(i)
				}
			}
		}
	}
}

func (s *step) record() {
	for i, m := range s.mounts[:s.count] {
		c, w := &s.contacts[i], &s.Wheels[i]
		*w = WheelState{Compression: within(c.predicted(s.travel), s.travel), Steer: w.Steer, Angle: w.Angle}
		if c.touching {
			w.Ground, w.Point, w.Normal = c.hit.Body, c.hit.Point, c.hit.Normal
			for _, r := range [...]*row{&c.normal, &c.forward, &c.side} {
				w.Force = w.Force.AddScaled(r.direction, r.impulse/s.dt)
			}
			w.Load, w.Slip, w.Sliding = c.normal.impulse/s.dt, s.slip(c), c.sliding
			w.Rate, w.Drift = c.rate, c.drift
			if !c.sliding {
				w.Deflection = c.deflection
			}
		} else {
			s.spinFreely(c)
		}
		w.Spin = c.rim / m.radius
		w.Angle = math32.Mod(w.Angle+float32(w.Spin*s.dt), 2*math32.Pi)
	}
}

// apply hands the impulses to the world. As forces they balance gravity in every substep, so a
// vehicle at rest does not creep. Only a blow on a hard stop cannot wait.
func (s *step) apply() (err error) {
	var forces, torques [1 + MaxWheels]vec
	for i := range s.count {
		c := &s.contacts[i]
		for _, r := range [...]*row{&c.normal, &c.forward, &c.side} {
			for k, sign := range [...]float32{1, -1} {
				e := &r.ends[k]
				b := &s.bodies[e.body]
				if impulse := sign * b.yield * r.impulse; r == &c.normal && c.struck {
					err = cmp.Or(err, s.world.ApplyImpulseAt(b.handle, r.direction.Scale(impulse), c.hit.Point))
				} else {
					forces[e.body] = forces[e.body].AddScaled(r.direction, impulse/s.dt)
					torques[e.body] = torques[e.body].AddScaled(e.lever, impulse/s.dt)
				}
			}
		}
	}
	for i := range s.bodyCount {
		err = cmp.Or(err, s.world.Support(s.bodies[i].handle, forces[i], torques[i]))
	}
	return err
}
