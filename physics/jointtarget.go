package physics

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Target pulls a ball joint to a rotation, the shortest way round, as a muscle
// would. One that lies beyond the joint's Cone or Limit is brought within them.
type Target struct {
	// Rotation is how far B is to be turned from the joint's rest, about B's own axes; zero means not at all.
	// For an animated bone, that is its rotation at rest, conjugated, times its rotation now.
	Rotation math32.Quaternion
	Hertz    float32 // at which Inertia would swing; the others need it. The zero Target is off
	Damping  float32 // 1 just stops Inertia swinging
	// Inertia is the load that it is tuned for, such as a whole arm about the shoulder, in kg·m². Its stiffness is
	// Inertia·(2π·Hertz)² about every axis. Zero means what its two bodies alone would put on it, about each axis.
	Inertia   float32
	MaxTorque opt.Value[float32] // in N·m, whatever its direction; no limit unless set
}

// SetJointTarget changes a ball joint's target. It may be called before every step.
func (w *World) SetJointTarget(j Joint, target Target) error {
	return w.jointTable().adjust(j, func(s jointTuning) jointTuning { s.target = target; return s })
}

func (t *Target) check() error {
	if t.Hertz == 0 && *t != (Target{}) && *t != (Target{Rotation: math32.QuatIdentity()}) {
		return invalid("a Target does nothing without its Hertz; give that, or use Target{} to turn it off")
	}
	if !t.Rotation.IsFinite() {
		return invalid("each part of Target.Rotation must be a finite number")
	}
	return cmp.Or(
		checkRange("Target.Hertz", t.Hertz, 0, maxRate), checkRange("Target.Damping", t.Damping, 0, maxRate),
		checkOptional("Target.Inertia", t.Inertia, minMass, maxMass), checkStrength("Target.MaxTorque", t.MaxTorque.Or(0)),
	)
}

func (s *jointTuning) configureTarget(j *wide.Joint, x *wide.JointExtra) {
	t := &s.target
	x.Omega, x.Damping, x.Load = 2*math32.Pi*t.Hertz, t.Damping, t.Inertia
	x.MaxTorque = min(t.MaxTorque.Or(maxLoad), maxLoad)
	x.Target = j.Frames[1].Conjugate().Mul(unit(t.Rotation)).Mul(j.Frames[1])

	// Limits are soft, and would give way to a stiff target.
	twist, swing := splitTurn(x.Target, s.middle())
	limit := stops(s.limit)
	if allowed, widest := math32.Clamp(twist, limit.Min, limit.Max), swing.Length(); allowed != twist || widest > j.Cone {
		x.Target = math32.QuatAxisAngle(cmp.Or(swing, vec{Y: 1}), min(widest, j.Cone)).Mul(math32.QuatAxisAngle(vec{X: 1}, allowed))
	}
}

// splitTurn takes q as a twist about X, within half a turn of middle, and then a swing, which it gives as a rotation vector.
func splitTurn(q math32.Quaternion, middle float32) (twist float32, swing vec) {
	from := float32(2*math32.Atan2(q.X, q.W)) - middle
	twist = middle + from - float32(2*math32.Pi*math32.Floor(from/(2*math32.Pi)+0.5))
	sine, cosine := vec{Y: q.Y, Z: q.Z}, vec{X: q.X, Y: q.W}.Length()
	about := cmp.Or(sine.Scale(q.W).AddScaled(vec{Y: -q.Z, Z: q.Y}, q.X), sine)
	return twist, about.Normalize().Scale(2 * math32.Atan2(sine.Length(), cosine))
}
