package wide

import "github.com/ingot3d/ingot/math32"

// Body is the part of a body that kernels use. Its first cache line serves the
// narrow phase and its second the constraints.
type Body struct {
	Center   math32.Vector3 // of mass
	Frailty  float32        // how little it takes to strain its constraints
	Rotation math32.Quaternion
	Shift    math32.Vector3 // how far Center moved in the last step
	Turn     float32        // how far the last step's rotation moved the surface, at most
	Velocity math32.Vector3
	Rest     float32 // seconds spent nearly still

	Spin           math32.Vector3
	AngularDamping float32
	InvMass        math32.Vector3 // per world axis, so that an axis can be locked
	Read           int32          // index of its State; 0 unless awake
	InvInertiaDiag math32.Vector3 // xx, yy, zz in world space
	Write          int32          // Read for a dynamic body, and otherwise 0
	InvInertiaOff  math32.Vector3 // xy, xz, yz
	Gyroscopic     float32        // 1 if the body precesses, and otherwise 0

	InvMoments    math32.Vector3 // the inverse inertia about the principal axes, the greatest first
	LinearDamping float32
	Principal     math32.Quaternion // takes X, Y and Z to those axes, in the body's frame
	Force         math32.Vector3
	GravityScale  float32
	Torque        math32.Vector3
	_             float32

	BoxCenter math32.Vector3 // of the box around the shape's core, from Center
	Radius    float32        // by which the core is grown
	BoxHalf   math32.Vector3
	Reach     float32        // from Center to the farthest point of the core
	FatMin    math32.Vector3 // its box in the broad phase
	SafeShift float32        // the motion in one step beyond which it is swept
	FatMax    math32.Vector3
	_         float32
}

// State is an awake body during the substeps.
type State struct {
	Velocity math32.Vector3
	_        float32
	Spin     math32.Vector3
	_        float32
	Shift    math32.Vector3 // since the step began
	_        float32
	Turn     math32.Quaternion // since the step began
}

// MaxPoints is the most points a Manifold has.
const MaxPoints = 4

// Manifold is a patch of contact with one normal, kept from step to step. It is
// held in world directions and linearised: the solver carries Gap forward, so a
// pair that barely moves needs no narrow phase.
type Manifold struct {
	Normal      math32.Vector3 // from A to B
	Friction    float32
	ArmA        math32.Vector3 // from A's centre of mass to the middle of the patch
	Restitution float32
	ArmB        math32.Vector3
	Rolling     float32 // resisting torque for each newton of load

	X, Y [MaxPoints]float32 // each point from the middle, along the axes of Tangents
	Gap  [MaxPoints]float32 // negative where the shapes overlap
	Push [MaxPoints]float32 // normal impulse in one substep

	Slide [2]float32 // friction impulse in one substep, along the tangents
	Twist float32    // angular friction impulse about the normal
	Total float32    // normal impulse of the whole last step
	Roll  [2]float32 // angular impulse about the tangents
	PartA int32
	PartB int32

	BodyA, BodyB int32
	Count        int32
	Next         int32 // the pair's next manifold, or the next free one

	Feature [MaxPoints]uint32

	Seat Seat
	Rank int32 // among the manifolds of its pair
	_    int32
}

// ScaleImpulses converts those of one substep to a substep that is so many times as long.
func (m *Manifold) ScaleImpulses(by float32) {
	m.Push[0], m.Push[1], m.Push[2], m.Push[3] = m.Push[0]*by, m.Push[1]*by, m.Push[2]*by, m.Push[3]*by
	m.Slide[0], m.Slide[1], m.Roll[0], m.Roll[1], m.Twist = m.Slide[0]*by, m.Slide[1]*by, m.Roll[0]*by, m.Roll[1]*by, m.Twist*by
}

func scale(by float32, lists ...[]float32) {
	for _, list := range lists {
		for i := range list {
			list[i] *= by
		}
	}
}

// Seat is the place of a constraint in the coloured graph.
type Seat struct {
	Index int32 // in its list; -1 while it sleeps
	Color uint8
	Class uint8
	_     uint16
}

// Tangents returns the axes that a Manifold with normal n measures along, with
// u × v = n. It follows Duff et al., "Building an Orthonormal Basis, Revisited".
func Tangents(n math32.Vector3) (u, v math32.Vector3) {
	sign := math32.Copysign(1, n.Y)
	a := -1 / (sign + n.Y)
	za := float32(n.Z * a)
	b := float32(n.X * za)
	u = math32.Vec3(float32(sign*b), -float32(sign*n.Z), 1+float32(sign*float32(n.Z*za)))
	v = math32.Vec3(sign+float32(n.X*float32(n.X*a)), -n.X, b)
	return u, v
}

// Softness turns a constraint into a damped spring, as in Catto's "Soft
// Constraints" and "Solver2D".
type Softness struct {
	BiasRate     float32 // 1/s, already times MassScale
	MassScale    float32
	ImpulseScale float32
}

// NewSoftness is a spring of the given frequency and damping ratio, for substeps of h seconds.
func NewSoftness(hertz, damping, h float32) Softness {
	omega := float32(2 * math32.Pi * hertz)
	a := float32(2*damping) + float32(h*omega)
	b := float32(float32(h*omega) * a)
	return Softness{BiasRate: omega / a * b / (1 + b), MassScale: b / (1 + b), ImpulseScale: 1 / (1 + b)}
}

// Env is what the kernels of one step share.
type Env struct {
	Bodies    []Body
	States    []State
	Manifolds []Manifold
	Joints    []Joint

	JointExtras []JointExtra // as far as the last joint that has one

	Gravity      math32.Vector3
	Step         float32 // seconds
	Substep      float32 // seconds
	InvSubstep   float32
	WarmScale    float32 // this substep over the last step's
	MaxSpeed     float32
	MaxSpin      float32
	MaxPush      float32 // m/s at which overlap is undone
	StrainLimit  float32 // see SurveyBlock
	ReboundSpeed float32 // m/s at which a slow impact must part, to bounce
	SlapSpeed    float32 // the approach above which a resting face is stopped before the solver
	RestShift    float32 // motion in one step below which a body counts as still
	JoltSpeed    float32 // see BodyBlock
	SleepTime    float32 // seconds that a body rests before it may sleep

	Contact       Softness // between two dynamic bodies
	StaticContact Softness
	Joint         Softness

	Distant bool // the States may be outside this worker's cache, and so are worth prefetching
}
