package physics

import (
	"cmp"
	"fmt"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// JointKind is what a joint leaves free.
type JointKind uint8

// Every kind but JointFixed and JointSixAxis has a position, which its limit, motor and spring act on.
// It is B's as seen from A, and but for JointDistance it is zero when the joint is made.
const (
	JointFixed    JointKind = iota // nothing
	JointBall                      // turning about the anchor; its position is the twist about the axis
	JointHinge                     // turning about the axis; its position is the angle
	JointSlider                    // moving along the axis; its position is the travel
	JointDistance                  // all but the distance between the anchors, which is its position
	JointSixAxis                   // what its Axes say
)

func (k JointKind) String() string {
	if k > JointSixAxis {
		return fmt.Sprintf("joint kind %d", uint8(k))
	}
	return [...]string{"fixed", "ball", "hinge", "slider", "distance", "six-axis"}[k]
}

// Range is the least and the most that a joint's position may be; either may be
// infinite. Two finite angles lie within one turn of each other. With one, turns are counted.
type Range struct{ Min, Max float32 }

func (r Range) open() (low, high bool) { return r.Min < -math32.MaxFloat32, r.Max > math32.MaxFloat32 }

func (r Range) check(reach, span float32) error {
	switch low, high := r.open(); {
	case low && high:
		return nil
	case low:
		return checkRange("Limit.Max", r.Max, -reach, reach)
	case high:
		return checkRange("Limit.Min", r.Min, -reach, reach)
	}
	return cmp.Or(checkRange("Limit.Min", r.Min, -reach, reach), checkRange("Limit.Max", r.Max, r.Min, min(reach, r.Min+span)))
}

// Motor drives a joint's position at a speed. With a Speed of zero it is friction.
// On a ball joint it also brakes the swing.
type Motor struct {
	Speed    float32 // in m/s or rad/s
	MaxForce float32 // in N or N·m; it may be infinite, and a Speed needs it. The zero Motor is off
}

func (m Motor) checkOn() error {
	if m.Speed != 0 && m.MaxForce == 0 {
		return invalid("a Motor with a Speed does nothing without a MaxForce; give one, which may be infinite, or use Motor{} to turn it off")
	}
	return nil
}

// Spring pulls a joint's position to a target. On a ball joint it also pulls the swing to none.
type Spring struct {
	Target  float32 // for JointDistance, beyond the joint's Length
	Hertz   float32 // at which Mass would swing on it; the others need it. The zero Spring is off
	Damping float32 // 1 just stops Mass swinging
	// Mass is the load that it is tuned for, such as a quarter of a car, in kg or for
	// an angle in kg·m². Its stiffness is Mass·(2π·Hertz)². Zero means what its two
	// bodies alone would put on it, which is less than the lighter of them.
	Mass float32
}

func (s Spring) checkOn() error {
	if s.Hertz == 0 && s != (Spring{}) {
		return invalid("a Spring does nothing without its Hertz; give that, or use Spring{} to turn it off")
	}
	return nil
}

// JointOptions describes a new joint. Points and directions are in the world.
type JointOptions struct {
	Kind JointKind
	A, B Body // one may be zero, for the world itself

	// Anchor is where the bodies are joined; B's centre of mass unless set.
	// AnchorB is the point of B that is brought there; Anchor unless set.
	// A distance joint runs from one to the other, by default between the centres.
	Anchor, AnchorB opt.Value[math32.Vector3]
	Axis            math32.Vector3 // zero means +X
	// AxisY is a six-axis joint's Y, as Axis is its X, and is made square to that.
	// Zero means where +Y is taken by the least turn from +X to Axis.
	AxisY math32.Vector3
	// Rest is B's rotation, as seen from A, at which the joint's angles are zero;
	// as they lie now unless set.
	Rest opt.Value[math32.Quaternion]

	// Length is what a distance joint holds; that between the anchors unless set.
	// With a limit, motor or spring it is free to change, so a limit alone makes a rope.
	Length opt.Value[float32]
	Cone   opt.Value[float32] // how far a ball joint's axis may swing, up to π
	Limit  opt.Value[Range]
	Motor  Motor
	Spring Spring
	Target Target // of a ball joint, in place of a Spring
	Axes   Axes   // of a six-axis joint, in place of a Limit, Motor and Spring

	BreakForce, BreakTorque float32 // beyond which it is removed; zero means never
	Collide                 bool    // lets the two bodies collide with each other
	User                    uint64
}

type jointSettings struct {
	kind                    JointKind
	collide, targeted       bool
	length                  float32
	cone                    opt.Value[float32]
	limit                   opt.Value[Range]
	motor                   Motor
	spring                  Spring
	breakForce, breakTorque float32
}

// extraSettings is what few joints have, and so is kept apart.
type extraSettings struct {
	target Target
	axes   Axes
}

// jointTuning is all of a joint's settings.
type jointTuning struct {
	jointSettings
	extraSettings
}

func (o *JointOptions) tuning(apart float32) jointTuning {
	if o.Kind != JointDistance {
		apart = 0
	}
	return jointTuning{
		jointSettings{o.Kind, o.Collide, o.Target.Hertz > 0, o.Length.Or(apart), o.Cone, o.Limit, o.Motor, o.Spring, o.BreakForce, o.BreakTorque},
		extraSettings{o.Target, o.Axes},
	}
}

// frame returns the rotation that takes the world's axes to the joint's.
func (o *JointOptions) frame() (math32.Quaternion, error) {
	if err := cmp.Or(checkVector("Axis", o.Axis, math32.MaxFloat32), checkVector("AxisY", o.AxisY, math32.MaxFloat32)); err != nil {
		return math32.Quaternion{}, err
	}
	frame := math32.QuatBetween(vec{X: 1}, cmp.Or(o.Axis, vec{X: 1}).Normalize())
	switch y := frame.Conjugate().Rotate(o.AxisY.Normalize()); {
	case o.AxisY == vec{}:
		return frame, nil
	case o.Kind != JointSixAxis:
		return frame, invalid("only a SixAxis joint can have an AxisY")
	case math32.Abs(y.Y)+math32.Abs(y.Z) < 1e-3:
		return frame, invalid("AxisY lies along Axis, and must point across it")
	default:
		return frame.Mul(math32.QuatAxisAngle(vec{X: 1}, math32.Atan2(y.Z, y.Y))), nil
	}
}

// hasExtra reports whether the joint has extraSettings and a wide.JointExtra.
func (s *jointSettings) hasExtra() bool { return s.targeted || s.kind == JointSixAxis }

// driven reports whether anything acts on the joint's position.
func (s *jointSettings) driven() bool {
	return s.limit != opt.Value[Range]{} || s.motor.MaxForce > 0 || s.spring.Hertz > 0
}

func (s *jointSettings) angular() bool { return s.kind == JointBall || s.kind == JointHinge }

func (s *jointTuning) check() error {
	switch {
	case s.kind > JointSixAxis:
		return invalid("Kind must be Fixed, Ball, Hinge, Slider, Distance or SixAxis")
	case s.kind == JointFixed && s.driven():
		return invalid("a Fixed joint cannot have a limit, motor or spring")
	case s.kind == JointSixAxis && s.driven():
		return invalid("a SixAxis joint has its limits, motors and springs in its Axes")
	case s.kind != JointBall && s.cone != opt.Value[float32]{}:
		return invalid("only a Ball joint can have a Cone")
	case s.kind != JointBall && s.targeted:
		return invalid("only a Ball joint can have a Target")
	case s.targeted && s.spring.Hertz > 0:
		return invalid("a Ball joint can have a Spring or a Target, but not both")
	case s.kind != JointDistance && s.length != 0:
		return invalid("only a Distance joint can have a Length")
	case s.kind != JointSixAxis && s.axes != Axes{}:
		return invalid("only a SixAxis joint can have Axes")
	case s.kind == JointSixAxis:
		if err := s.axes.check(); err != nil {
			return err
		}
	}
	return cmp.Or(
		checkDrive(s.limit.Or(Range{}), s.motor, s.spring, s.angular()), s.target.check(),
		checkRange("Length", s.length, 0, maxSize), checkRange("Cone", s.cone.Or(0), 0, math32.Pi),
		checkStrength("BreakForce", s.breakForce), checkStrength("BreakTorque", s.breakTorque),
	)
}

func checkDrive(limit Range, motor Motor, spring Spring, angular bool) error {
	reach, span := float32(maxSize), float32(2*maxSize)
	if angular {
		reach, span = 2*math32.Pi, 2*math32.Pi
	}
	return cmp.Or(
		limit.check(reach, span),
		checkRange("Motor.Speed", motor.Speed, -maxRate, maxRate), checkStrength("Motor.MaxForce", motor.MaxForce),
		checkRange("Spring.Target", spring.Target, -reach, reach), checkRange("Spring.Hertz", spring.Hertz, 0, maxRate),
		checkRange("Spring.Damping", spring.Damping, 0, maxRate), checkRange("Spring.Mass", spring.Mass, 0, maxMass),
	)
}

func checkStrength(name string, v float32) error {
	if v > math32.MaxFloat32 {
		return nil
	}
	return checkRange(name, v, 0, maxLoad)
}
