package wide

import "github.com/ingot3d/ingot/math32"

// Freedoms is the number of ways in which one body can move past another: along
// X, Y and Z, then the twist about X, then the swing about Y and Z.
const Freedoms = 6

// The freedoms that can be driven, as indices of Joint.Drives.
const (
	Travel = iota // along X
	Twist
	SwingY
	SwingZ
	Drives
)

// Joint holds some freedoms of two bodies, and limits or drives the others. Every
// kind of joint is one setting of it. A pivot, which holds the first three
// freedoms and does no more, uses only the fields before Frames.
type Joint struct {
	ArmA        math32.Vector3 // from A's centre of mass to its anchor, in its frame
	BodyA       int32
	ArmB        math32.Vector3
	BodyB       int32
	Force       math32.Vector3 // the impulse on B in one substep
	BreakForce  float32
	Torque      math32.Vector3 // the angular impulse on B about its anchor
	BreakTorque float32

	Frames   [2]math32.Quaternion // in each body's frame
	Held     [Freedoms]float32    // 1 or 0
	Pinned   float32              // 1 if a six-axis joint holds the first three, so that world axes can serve
	Radial   float32              // 1 if X runs from anchor to anchor
	Hold     [Freedoms]float32    // impulses in one substep
	Swing    float32              // the impulse of the cone
	_        float32
	Cone     float32 // the widest swing
	Length   float32 // at which X is held
	Middle   float32 // the twist is measured within half a turn of this
	Counting float32 // 1 if Middle follows the twist, from step to step
	Drives   [Drives]Drive
	Tips     [2]float32 // 1 for a body that turns on this joint, and has no other
	_        [2]float32
}

// ScaleImpulses is as for a [Manifold].
func (j *Joint) ScaleImpulses(by float32) {
	j.Force, j.Torque, j.Swing = j.Force.Scale(by), j.Torque.Scale(by), j.Swing*by
	scale(by, j.Hold[:])
	scaleDrives(by, j.Drives[:])
}

func scaleDrives(by float32, drives []Drive) {
	for i := range drives {
		d := &drives[i]
		d.Lower, d.Upper, d.Motor, d.Spring = d.Lower*by, d.Upper*by, d.Motor*by, d.Spring*by
	}
}

// JointExtra is what a joint with a target or with six axes has beside its Joint, at the same index.
type JointExtra struct {
	Target               math32.Quaternion // from A's frame to B's
	Pull                 math32.Vector3    // its impulse in one substep, in A's frame
	MaxTorque            float32
	Omega, Damping, Load float32 // as in a Drive
	_                    float32

	Slides [2]Drive // along Y and Z
}

// ScaleImpulses is as for a [Manifold].
func (x *JointExtra) ScaleImpulses(by float32) {
	x.Pull = x.Pull.Scale(by)
	scaleDrives(by, x.Slides[:])
}

// Drive is the limits, motor and spring of one freedom.
type Drive struct {
	Min, Max        float32
	Speed, MaxForce float32
	Target          float32
	Omega, Damping  float32 // of the spring, which is off if Omega is 0
	Load            float32 // the mass that those refer to; if 0, what the joint feels

	Lower, Upper, Motor, Spring float32 // impulses in one substep
}

// Link is the part of a joint that every class of block has.
type Link struct {
	ID           Ints // of the Joint; the caller fills this and no other
	BodyA, BodyB Ints
	Broken       Bits
	A, B         Side
	Start        [2]Vec // the arms when the step began
	Between      Vec    // from A's centre to B's, when the step began
	Share        Floats // of the way from A's anchor to B's, at which impulses act
	Whirling     Floats // 1 if either body's inertia is turned in each substep
	Slip         [2]Vec // the spins that the warm start lacks for that
}

// PivotBlock holds joints that only keep two points together.
type PivotBlock struct {
	Link
	Mass    Sym
	Error   Vec
	Impulse Vec
	Lag     [2]Vec // the moments that the warm start lacks, now that the arms have turned
}

// Quat is one quaternion for each lane.
type Quat struct{ X, Y, Z, W Floats }

// DriveLanes is one Drive for each lane.
type DriveLanes struct {
	Min, Max, Speed, MaxImpulse, Target Floats
	BiasRate, MassScale, ImpulseScale   Floats
	Lower, Upper, Motor, Spring         Floats
	Mass                                Floats
}

// JointBlock holds joints with limits, motors or springs, or that hold more than a pivot does.
type JointBlock struct {
	Link
	Frames                               [2]Quat
	Held                                 [Freedoms]Floats
	Pinned, Radial, Cone, Length, Middle Floats
	Drives                               [Drives]DriveLanes

	Give       Floats // the most of its impulses that it lets go in a substep
	Axes       [Freedoms]Vec
	Position   [Freedoms]Floats
	K          [Freedoms * (Freedoms + 1) / 2]Floats
	Swept      [Freedoms * (Freedoms + 1) / 2]Floats // K, inverted over the held freedoms
	SwingAngle Floats
	SwingAxis  [2]Floats
	SwingMass  Floats

	Hold    [Freedoms]Floats
	Swing   Floats
	Applied [3]Vec // the impulse, and its moments about A and B, that a warm start repeats
}

// TargetBlock holds ball joints that are pulled to a rotation.
type TargetBlock struct {
	JointBlock
	Target                            Quat
	Stiffness, Drag, InvLoad, MaxPull Floats

	TwistAxis, Miss Vec // in A's frame
	PullMass        Sym
	Pull            Vec
}

// SixAxisBlock holds joints that may limit or drive any freedom.
type SixAxisBlock struct {
	JointBlock
	Slides [2]DriveLanes
}
