package ragdoll

import (
	"cmp"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics"
)

// limits are those of a ball joint. A hinge is one that twists far and hardly swings, so that both take a Target.
type limits struct {
	rest  math32.Quaternion // of the limb, as seen from its parent
	axis  math32.Vector3    // in the limb's space
	cone  float32
	twist physics.Range
}

// fitLimits allows the rotations that a limb has been seen to take, of which the first is that at rest. Along is its bone's direction.
func fitLimits(seen []math32.Quaternion, along math32.Vector3) limits {
	var s spread
	for _, q := range seen {
		s.add(turnOf(seen[0].Conjugate().Mul(q)), 1)
	}
	if axis, share := s.principal(); share > 0.95 && math32.Abs(axis.Dot(along)) < 0.5 {
		hinge := limits{rest: seen[0], axis: axis, cone: 0.1}
		if hinge.allow(seen...); hinge.twist.Max-hinge.twist.Min > 1 {
			hinge.cone = min(hinge.cone, 0.3)
			return hinge
		}
	}
	mean := seen[0]
	for i, q := range seen {
		mean = mean.Nlerp(q, 1/float32(i+1))
	}
	ball := limits{rest: mean, axis: along, cone: 0.6, twist: physics.Range{Min: -0.3, Max: 0.3}}
	ball.allow(seen...)
	ball.cone, ball.twist = min(ball.cone, 1.6), physics.Range{Min: max(ball.twist.Min, -1), Max: min(ball.twist.Max, 1)}
	return ball
}

// allow widens the limits to take in some rotations.
func (l *limits) allow(rotations ...math32.Quaternion) {
	const most = 3 // short of half a turn, where an angle wraps
	for _, q := range rotations {
		if q = l.rest.Conjugate().Mul(q); q.W < 0 {
			q = math32.Quaternion{X: -q.X, Y: -q.Y, Z: -q.Z, W: -q.W}
		}
		v := math32.Vec3(q.X, q.Y, q.Z)
		about := v.Dot(l.axis)
		twist := math32.Clamp(2*math32.Atan2(about, q.W), -most, most)
		swing := 2 * math32.Atan2(v.Cross(l.axis).Length(), math32.Vec2(about, q.W).Length())
		l.cone, l.twist = max(l.cone, min(swing, most)), physics.Range{Min: min(l.twist.Min, twist), Max: max(l.twist.Max, twist)}
	}
}

// override takes what a game has given.
func (l *limits) override(b *Bone, along math32.Vector3) {
	cone, hasCone := b.Cone.Get()
	twist, hasTwist := b.Twist.Get()
	if (hasCone || hasTwist) && l.axis != along {
		*l = limits{rest: l.rest, axis: cmp.Or(along, up), cone: 0.6, twist: physics.Range{Min: -0.3, Max: 0.3}}
	}
	if hasCone {
		l.cone = min(cone, math32.Pi)
	}
	if twist = min(twist, math32.Pi); hasTwist {
		l.twist = physics.Range{Min: -twist, Max: twist}
	}
}

// mirror gives the limits between limbs whose Z has been reversed, as [rigid] does to those of a mirrored model.
func (l *limits) mirror() {
	l.rest.X, l.rest.Y, l.axis.X, l.axis.Y = -l.rest.X, -l.rest.Y, -l.axis.X, -l.axis.Y
}
