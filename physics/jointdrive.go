package physics

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

const unlimited = 1e15 // stands for a limit that is not set

// SetJointMotor changes a joint's motor. Like the other changes to a joint it wakes the bodies, if anything differs.
func (w *World) SetJointMotor(j Joint, motor Motor) error {
	if err := motor.checkOn(); err != nil {
		return err
	}
	return w.adjust(j, func(s jointSettings) jointSettings { s.motor = motor; return s })
}

// SetJointSpring changes a joint's spring.
func (w *World) SetJointSpring(j Joint, spring Spring) error {
	if err := spring.checkOn(); err != nil {
		return err
	}
	return w.adjust(j, func(s jointSettings) jointSettings { s.spring = spring; return s })
}

// SetJointLimit changes a joint's limit, or takes it away.
func (w *World) SetJointLimit(j Joint, limit opt.Value[Range]) error {
	return w.adjust(j, func(s jointSettings) jointSettings { s.limit = limit; return s })
}

// SetJointLength changes the length of a distance joint.
func (w *World) SetJointLength(j Joint, length float32) error {
	return w.adjust(j, func(s jointSettings) jointSettings { s.length = length; return s })
}

func (w *World) adjust(j Joint, change func(jointSettings) jointSettings) error {
	if err := w.checkJoint(j); err != nil {
		return err
	}
	l := &w.links[j.index()]
	settings := change(l.jointSettings)
	if err := settings.check(); err != nil || settings == l.jointSettings {
		return err
	}
	if settings.class() != l.class() || settings.kind == JointDistance && settings.driven() != l.driven() {
		w.unseatJoint(j.index())
		w.forgetJoint(j.index())
	}
	w.retune(j.index(), &settings)
	return nil
}

func (w *World) retune(id int32, settings *jointSettings) {
	l := &w.links[id]
	l.jointSettings = *settings
	settings.configure(&w.joints[id])
	w.wakeDynamic(l.body[0])
	w.wakeDynamic(l.body[1])
	if l.seat == solver.Unseated {
		w.waitingJoints = append(w.waitingJoints, id)
	}
}

// forgetJoint drops a joint's impulses.
func (w *World) forgetJoint(id int32) {
	j := &w.joints[id]
	*j = wide.Joint{ArmA: j.ArmA, BodyA: j.BodyA, ArmB: j.ArmB, BodyB: j.BodyB, Frames: j.Frames, Middle: j.Middle, Counting: j.Counting}
	w.links[id].configure(j)
}

func (s *jointSettings) class() solver.Class {
	if s.kind == JointBall && !s.driven() && s.cone == (opt.Value[float32]{}) {
		return solver.Pivots
	}
	return solver.Joints
}

// stops is the limit in finite numbers.
func (s *jointSettings) stops() Range {
	limit := s.limit.Or(Range{-unlimited, unlimited})
	return Range{max(limit.Min, -unlimited), min(limit.Max, unlimited)}
}

// counts reports whether the twist is limited on one side only, so that its turns must be counted.
func (s *jointSettings) counts() bool {
	low, high := s.limit.Or(Range{}).open()
	return s.angular() && low != high
}

// middle is the angle within half a turn of which the twist is measured, or first measured if it counts turns.
func (s *jointSettings) middle() float32 {
	limit := s.stops()
	switch {
	case !s.angular():
		return 0
	case s.counts():
		return math32.Clamp(0, limit.Min, limit.Max)
	case limit.Max == unlimited:
		return s.spring.Target
	}
	return (limit.Min + limit.Max) / 2
}

// configure writes everything of a joint but its geometry and its impulses.
func (s *jointSettings) configure(j *wide.Joint) {
	j.BreakForce, j.BreakTorque = cmp.Or(s.breakForce, math32.Inf(1)), cmp.Or(s.breakTorque, math32.Inf(1))
	j.Cone, j.Length = s.cone.Or(unlimited), s.length
	if !s.counts() || j.Counting == 0 {
		j.Middle = s.middle()
	}
	if j.Counting = 0; s.counts() {
		j.Counting = 1
	}
	j.Held = [...][wide.Freedoms]float32{
		JointFixed: {1, 1, 1, 1, 1, 1}, JointBall: {1, 1, 1}, JointHinge: {1, 1, 1, 0, 1, 1}, JointSlider: {0, 1, 1, 1, 1, 1}, JointDistance: {1},
	}[s.kind]
	j.Pinned, j.Radial = j.Held[0]*j.Held[1], 1-j.Held[1]
	if s.kind == JointDistance && s.driven() {
		j.Held[0] = 0
	}
	own := wide.Travel
	if s.angular() {
		own = wide.Twist
	}
	for i := range j.Drives {
		d := &j.Drives[i]
		*d = wide.Drive{Min: -unlimited, Max: unlimited, Lower: d.Lower, Upper: d.Upper, Motor: d.Motor, Spring: d.Spring}
		if i == own || s.kind == JointBall && i > own {
			d.MaxForce = min(s.motor.MaxForce, maxLoad)
			d.Omega, d.Damping, d.Load = 2*math32.Pi*s.spring.Hertz, s.spring.Damping, s.spring.Mass
		}
		if i == own {
			limit := s.stops()
			d.Min, d.Max, d.Speed, d.Target = limit.Min, limit.Max, s.motor.Speed, s.length+s.spring.Target
		}
	}
}

// JointState is a joint as it is now.
type JointState struct {
	Kind             JointKind
	A, B             Body
	AnchorA, AnchorB math32.Vector3 // in the world
	Position         float32        // see JointKind
	Swing            float32        // the angle between the axes of A and B
	Force, Torque    math32.Vector3 // that it put on B at the end of the last step

	// The rest is as in [JointOptions].
	Length                  float32
	Cone                    opt.Value[float32]
	Limit                   opt.Value[Range]
	Motor                   Motor
	Spring                  Spring
	BreakForce, BreakTorque float32
	Collide                 bool
	User                    uint64
}

// JointState returns a joint's state, or false if it is not in the world.
func (w *World) JointState(joint Joint) (JointState, bool) {
	if w.checkJoint(joint) != nil {
		return JointState{}, false
	}
	l, j := &w.links[joint.index()], &w.joints[joint.index()]
	a, b := w.pose(j.BodyA), w.pose(j.BodyB)
	s := JointState{
		Kind: l.kind, A: w.handle(j.BodyA), B: w.handle(j.BodyB), AnchorA: a.Apply(j.ArmA), AnchorB: b.Apply(j.ArmB),
		Length: l.length, Cone: l.cone, Limit: l.limit, Motor: l.motor, Spring: l.spring,
		BreakForce: l.breakForce, BreakTorque: l.breakTorque, Collide: l.collide, User: l.user,
	}
	if w.substep > 0 {
		s.Force, s.Torque = j.Force.Scale(1/w.substep), j.Torque.Scale(1/w.substep)
	}
	frame := a.Rotation.Mul(j.Frames[0])
	q := frame.Conjugate().Mul(b.Rotation.Mul(j.Frames[1]))
	s.Swing = 2 * math32.Atan2(vec{Y: q.Y, Z: q.Z}.Length(), vec{X: q.X, Y: q.W}.Length())
	switch {
	case l.angular():
		from := float32(2*math32.Atan2(q.X, q.W)) - j.Middle
		s.Position = j.Middle + from - float32(2*math32.Pi*math32.Floor(from/(2*math32.Pi)+0.5))
	case l.kind == JointSlider:
		s.Position = frame.Rotate(vec{X: 1}).Dot(s.AnchorB.Sub(s.AnchorA))
	case l.kind == JointDistance:
		s.Position = s.AnchorB.Distance(s.AnchorA)
	}
	return s, true
}
