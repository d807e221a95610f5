package vehicle

import "github.com/ingot3d/ingot/math32"

// assistedGrip is the share of the tyres' grip that full lock asks for with the steering assist.
const assistedGrip = 0.85

func (v *Vehicle) findPivot(middle float32) {
	var sum, fixed float32
	for _, m := range v.mounts[:v.count] {
		if !m.steered {
			sum, fixed = sum+m.position.Z, fixed+1
		}
	}
	v.pivot = middle
	if fixed > 0 {
		v.pivot = sum / fixed
	}
	for _, m := range v.mounts[:v.count] {
		if m.steered {
			v.wheelbase = math32.Max(v.wheelbase, math32.Abs(v.pivot-m.position.Z))
		}
	}
}

// steer points every steered wheel's axle at one centre, which is Ackermann's geometry.
func (s *step) steer() {
	turn := s.Input.Steer - s.Steering
	if seconds := s.options.SteerTime.Or(DefaultSteerTime); math32.Abs(turn)*seconds > s.dt {
		s.Steering += math32.Copysign(s.dt/seconds, turn)
	} else {
		s.Steering = s.Input.Steer
	}
	if s.wheelbase == 0 {
		return
	}
	curvature := math32.Tan(s.steerAngle()) / s.wheelbase
	for i, m := range s.mounts[:s.count] {
		s.Wheels[i].Steer = 0
		if m.steered {
			s.Wheels[i].Steer = math32.Atan2((s.pivot-m.position.Z)*curvature, 1-float32(m.position.X*curvature))
		}
	}
}

// steerAngle is that of a wheel on the centre line. The assist keeps the turn within what the tyres
// can hold, less while they also brake, and steers into a skid of the fixed wheels.
func (s *step) steerAngle() float32 {
	lock, speed := s.options.MaxSteer.Or(DefaultMaxSteer), math32.Abs(s.Speed)
	if s.options.NoSteeringAssist || speed < 1 {
		return s.Steering * lock
	}
	var friction, touching, slip, fixed float32
	for i := range s.count {
		if c := &s.contacts[i]; c.touching {
			friction, touching = friction+c.friction, touching+1
			if !s.mounts[i].steered {
				slip, fixed = slip+s.Wheels[i].Slip.X, fixed+1
			}
		}
	}
	if touching == 0 {
		friction, touching = 1, 1
	}
	friction /= touching
	lateral := assistedGrip * friction * s.gravity.Length() * (1 - float32(0.6*s.Input.Brake))
	angle := math32.Min(lock, math32.Atan2(s.wheelbase*lateral, speed*speed))
	angle = float32(s.Steering * math32.Lerp(angle, lock, s.Input.HandBrake))
	if fixed > 0 && s.Speed > 1 {
		skid := math32.Atan2(slip/fixed, speed)
		angle += float32((skid - within(skid, friction/corneringStiffness)) * (1 - s.Input.HandBrake))
	}
	return within(angle, lock)
}
