package wide

// Width is the number of lanes in a block.
const Width = 8

// Floats is one value for each lane.
type Floats [Width]float32

// Ints is one index for each lane.
type Ints [Width]int32

// Bits is one flag for each lane, padded so that blocks stay aligned.
type Bits struct {
	Set uint32
	_   [Width - 1]uint32
}

// Vec is one vector for each lane.
type Vec struct{ X, Y, Z Floats }

// Sym is one symmetric 3×3 matrix for each lane.
type Sym struct{ Diag, Off Vec }

// Side is what a constraint needs of one of its bodies.
type Side struct {
	Read, Write Ints // indices of its State
	Arm         Vec
	InvMass     Vec
	InvInertia  Sym
}

// Contact is the part of a manifold that every class of block has.
type Contact struct {
	ID           Ints // of the Manifold; the caller fills this and no other
	BodyA, BodyB Ints

	A, B         Side
	Normal, U, V Vec
	Friction     Floats
	Total        Floats // normal impulse of the substeps so far
	Slide        [2]Floats
	SlideMass    [3]Floats // the inverse of K over the two tangents
}

// Point is one point of a Contact.
type Point struct {
	Mass     Floats
	StartGap Floats
	Gap      Floats
	Push     Floats
}

// PointBlock holds manifolds that never have a second point.
type PointBlock struct {
	Contact
	Points [1]Point
	K      [2]Floats // how a normal impulse changes the sliding speeds
}

// FaceBlock holds manifolds of up to MaxPoints points. They are solved in the
// six relative velocities at the middle of the patch, coupled by K, so that the
// bodies are read and written once for the whole manifold.
type FaceBlock struct {
	Contact
	Points      [MaxPoints]Point
	X, Y, Lever [MaxPoints]Floats
	Cross       [6]Floats // how an impulse at one point changes the normal speed at each later one
	K           [17]Floats
	Twist       Floats
	TwistMass   Floats

	// Only the kernels for rolling resistance touch the rest.
	Rolling  Floats
	Roll     [2]Floats
	RollMass [3]Floats
	Belt     [2]Floats // how B's surface runs past A's, along U and V; the caller fills this for RelaxBelts
}

// BodyBlock holds awake bodies.
type BodyBlock struct {
	ID   Ints // of the Body; the caller fills this and no other
	Slot Ints // of the State

	Accel, AngularAccel Vec // for one substep
	Drag, AngularDrag   Floats
	Free, FreeSpin      Vec // the velocities before this substep's constraints

	Gyroscopic Floats
	Frame      Quat      // of the principal axes, as the step began
	Uneven     [2]Floats // the first and last inverse moments, over the middle one

	Escaped Bits // from its fat box
	Fast    Bits // moved beyond SafeShift
	Jolted  Bits // some point of it has changed its velocity by more than JoltSpeed
	Still   Bits // has rested for SleepTime
}

// SurveyBlock holds manifolds that are looked over before they are solved.
type SurveyBlock struct {
	ID           Ints // of the Manifold; the caller fills this and no other
	BodyA, BodyB Ints
	Load         Floats // its impulse, times the greater Frailty
	Strained     Bits   // that is over StrainLimit
	Slapped      Bits   // it has been resting on what is not dynamic, and now closes faster than SlapSpeed
	Closing      Bits   // it is elastic, and may close fast enough to bounce
}

// PairBlock holds awake pairs of bodies whose fat boxes overlap.
type PairBlock struct {
	ID           Ints
	BodyA, BodyB Ints
	Slack        Floats // relative motion left before the narrow phase must run again
	Stale        Bits
}
