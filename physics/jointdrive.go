package physics

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics/internal/solver"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

const unlimited = 1e15 // stands for a limit that is not set

var anywhere = Range{-unlimited, unlimited}

// SetJointMotor changes a joint's motor. Like the other changes to a joint it wakes the bodies, if anything differs.
func (w *World) SetJointMotor(j Joint, motor Motor) error {
	if err := motor.checkOn(); err != nil {
		return err
	}
	return w.jointTable().adjust(j, func(s jointTuning) jointTuning { s.motor = motor; return s })
}

// SetJointSpring changes a joint's spring.
func (w *World) SetJointSpring(j Joint, spring Spring) error {
	if err := spring.checkOn(); err != nil {
		return err
	}
	return w.jointTable().adjust(j, func(s jointTuning) jointTuning { s.spring = spring; return s })
}

// SetJointLimit changes a joint's limit, or takes it away.
func (w *World) SetJointLimit(j Joint, limit opt.Value[Range]) error {
	return w.jointTable().adjust(j, func(s jointTuning) jointTuning { s.limit = limit; return s })
}

// SetJointLength changes the length of a distance joint.
func (w *World) SetJointLength(j Joint, length float32) error {
	return w.jointTable().adjust(j, func(s jointTuning) jointTuning { s.length = length; return s })
}

func (jt jointTable) adjust(j Joint, change func(jointTuning) jointTuning) error {
	if err := jt.checkJoint(j); err != nil {
		return err
	}
	id := j.index()
	old := jt.tuning(id)
	next := change(old)
	next.targeted = next.target.Hertz > 0
	if err := next.check(); err != nil {
		return err
	}
	if !next.targeted {
		next.target = Target{}
	}
	if next == old {
		return nil
	}
	if next.class() != old.class() || next.kind == JointDistance && next.driven() != old.driven() || next.axes.modes() != old.axes.modes() {
		jt.seating().unseatJoint(id)
		jt.forgetJoint(id)
	}
	if turn := next.axes.twist() - old.axes.twist(); turn != 0 {
		joint := &jt.joints[id]
		joint.Frames, joint.Counting = [2]math32.Quaternion{cycled(joint.Frames[0], turn), cycled(joint.Frames[1], turn)}, 0
	}
	jt.retune(id, &next)
	return nil
}

func (jt jointTable) retune(id int32, tuning *jointTuning) {
	l := &jt.links[id]
	jt.tune(id, tuning)
	jt.sleeper().wakeDynamic(l.body[0])
	jt.sleeper().wakeDynamic(l.body[1])
	if l.seat == solver.Unseated {
		jt.waitingJoints = append(jt.waitingJoints, id)
	}
}

func (s *state) tuning(id int32) (t jointTuning) {
	if t.jointSettings = s.links[id].jointSettings; t.hasExtra() {
		t.extraSettings = s.extraSettings[id]
	}
	return t
}

// tune writes everything of a joint but its geometry and its impulses.
func (s *state) tune(id int32, t *jointTuning) {
	j := &s.joints[id]
	s.links[id].jointSettings = t.jointSettings
	t.configure(j)
	if s.noteTips(id); !t.hasExtra() {
		return
	}
	for int(id) >= len(s.jointExtras) {
		s.jointExtras, s.extraSettings = append(s.jointExtras, wide.JointExtra{}), append(s.extraSettings, extraSettings{})
	}
	if s.extraSettings[id] = t.extraSettings; t.targeted {
		t.configureTarget(j, &s.jointExtras[id])
	} else {
		t.axes.configure(j, &s.jointExtras[id])
	}
}

// forgetJoint drops a joint's impulses.
func (s *state) forgetJoint(id int32) {
	j, tuning := &s.joints[id], s.tuning(id)
	*j = wide.Joint{ArmA: j.ArmA, BodyA: j.BodyA, ArmB: j.ArmB, BodyB: j.BodyB, Frames: j.Frames, Middle: j.Middle, Counting: j.Counting}
	if int(id) < len(s.jointExtras) {
		s.jointExtras[id] = wide.JointExtra{}
	}
	s.tune(id, &tuning)
}

func (s *state) scaleJointImpulses(id int32, by float32) {
	if s.joints[id].ScaleImpulses(by); s.links[id].hasExtra() {
		s.jointExtras[id].ScaleImpulses(by)
	}
}

func (s *jointSettings) class() solver.Class {
	switch {
	case s.kind == JointSixAxis:
		return solver.SixAxes
	case s.targeted:
		return solver.Targets
	case s.kind == JointFixed || s.kind == JointHinge:
		return solver.Hinges
	case s.kind != JointBall:
		return solver.Rails
	case s.driven() || s.cone != opt.Value[float32]{}:
		return solver.Balls
	}
	return solver.Pivots
}

// stops is a limit in finite numbers.
func stops(limit opt.Value[Range]) Range {
	r := limit.Or(anywhere)
	return Range{max(r.Min, -unlimited), min(r.Max, unlimited)}
}

// twist returns what acts on the twist.
func (s *jointTuning) twist() (limit opt.Value[Range], spring Spring) {
	switch {
	case s.angular():
		return s.limit, s.spring
	case s.kind == JointSixAxis:
		axis := s.axes.freedom(3)
		return axis.limit(), axis.Spring
	}
	return limit, spring
}

// counts reports whether the twist is limited on one side only, so that its turns must be counted.
func (s *jointTuning) counts() bool {
	limit, _ := s.twist()
	low, high := limit.Or(Range{}).open()
	return low != high
}

// middle is the angle within half a turn of which the twist is measured, or first measured if it counts turns.
func (s *jointTuning) middle() float32 {
	limit, spring := s.twist()
	r := stops(limit)
	switch {
	case s.counts():
		return math32.Clamp(0, r.Min, r.Max)
	case r.Max == unlimited:
		return spring.Target
	}
	return (r.Min + r.Max) / 2
}

// configure writes what a joint's extraSettings do not decide.
func (s *jointTuning) configure(j *wide.Joint) {
	j.BreakForce, j.BreakTorque = cmp.Or(s.breakForce, math32.Inf(1)), cmp.Or(s.breakTorque, math32.Inf(1))
	j.Cone, j.Length = s.cone.Or(unlimited), s.length
	if !s.counts() || j.Counting == 0 {
		j.Middle = s.middle()
	}
	if j.Counting = 0; s.counts() {
		j.Counting = 1
	}
	if s.kind == JointSixAxis {
		return
	}
	j.Held = [...][wide.Freedoms]float32{
		JointFixed: {1, 1, 1, 1, 1, 1}, JointBall: {1, 1, 1}, JointHinge: {1, 1, 1, 0, 1, 1}, JointSlider: {0, 1, 1, 1, 1, 1}, JointDistance: {1},
	}[s.kind]
	j.Radial = 1 - j.Held[1]
	if s.kind == JointDistance && s.driven() {
		j.Held[0] = 0
	}
	own := wide.Travel
	if s.angular() {
		own = wide.Twist
	}
	for i := range j.Drives {
		var limit opt.Value[Range]
		motor, spring := s.motor, s.spring
		switch {
		case i == own:
			limit, spring.Target = s.limit, s.length+spring.Target
		case s.kind == JointBall && i > own:
			motor.Speed, spring.Target = 0, 0
		default:
			motor, spring = Motor{}, Spring{}
		}
		configureDrive(&j.Drives[i], limit, motor, spring)
	}
}

func configureDrive(d *wide.Drive, limit opt.Value[Range], motor Motor, spring Spring) {
	r := stops(limit)
	d.Min, d.Max, d.Speed, d.MaxForce = r.Min, r.Max, motor.Speed, min(motor.MaxForce, maxLoad)
	d.Target, d.Omega, d.Damping, d.Load = spring.Target, 2*math32.Pi*spring.Hertz, spring.Damping, spring.Mass
}

// JointState is a joint as it is now.
type JointState struct {
	Kind             JointKind
	A, B             Body
	AnchorA, AnchorB math32.Vector3 // in the world
	Position         float32        // see JointKind
	Swing            float32        // the angle between the axes of A and B
	Offset, Angles   math32.Vector3 // of a six-axis joint: along and about its axes, as [Axes] measures them
	Force, Torque    math32.Vector3 // that it put on B at the end of the last step

	// The rest is as in [JointOptions].
	Length                  float32
	Cone                    opt.Value[float32]
	Limit                   opt.Value[Range]
	Motor                   Motor
	Spring                  Spring
	Target                  Target
	Axes                    Axes
	BreakForce, BreakTorque float32
	Collide                 bool
	User                    uint64
}

// JointState returns a joint's state, or false if it is not in the world.
func (w *World) JointState(joint Joint) (JointState, bool) {
	if w.jointTable().checkJoint(joint) != nil {
		return JointState{}, false
	}
	l, j := &w.links[joint.index()], &w.joints[joint.index()]
	a, b := w.pose(j.BodyA), w.pose(j.BodyB)
	s := JointState{
		Kind: l.kind, A: w.handle(j.BodyA), B: w.handle(j.BodyB), AnchorA: a.Apply(j.ArmA), AnchorB: b.Apply(j.ArmB),
		Length: l.length, Cone: l.cone, Limit: l.limit, Motor: l.motor, Spring: l.spring,
		BreakForce: l.breakForce, BreakTorque: l.breakTorque, Collide: l.collide, User: l.user,
	}
	if l.hasExtra() {
		extra := &w.extraSettings[joint.index()]
		s.Target, s.Axes = extra.target, extra.axes
	}
	if w.substep > 0 {
		s.Force, s.Torque = j.Force.Scale(1/w.substep), j.Torque.Scale(1/w.substep)
	}
	frame := a.Rotation.Mul(j.Frames[0])
	q := frame.Conjugate().Mul(b.Rotation.Mul(j.Frames[1]))
	twist, swing := splitTurn(q, j.Middle)
	s.Swing = swing.Length()
	switch {
	case l.angular():
		s.Position = twist
	case l.kind == JointSixAxis:
		s.Offset = s.Axes.uncycled(frame.Conjugate().Rotate(s.AnchorB.Sub(s.AnchorA)))
		s.Angles = s.Axes.uncycled(swing.Add(vec{X: twist}))
	case l.kind == JointSlider:
		s.Position = frame.Rotate(vec{X: 1}).Dot(s.AnchorB.Sub(s.AnchorA))
	case l.kind == JointDistance:
		s.Position = s.AnchorB.Distance(s.AnchorA)
	}
	return s, true
}
