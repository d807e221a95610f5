package anim

import "github.com/ingot3d/ingot/math32"

// TwoBone is inverse kinematics for an arm or a leg. Points are in the model's space.
type TwoBone struct {
	// The shoulder, elbow and hand. Each is beneath the one before, though not necessarily its child.
	Upper, Middle, End int

	Target math32.Vector3
	// Pole is the direction in which the elbow should point. Zero leaves the limb in the plane that it has.
	Pole math32.Vector3
}

// Reach turns two joints so that the end is on the target, or as near as it can get. It goes a share of the way, from
// 0 to 1, and reports whether the target is within reach. It panics if the three bones are not in one limb.
func (p *Pose) Reach(k TwoBone, share float32) (reached bool) {
	if !p.skeleton.Beneath(k.End, k.Middle) || !p.skeleton.Beneath(k.Middle, k.Upper) {
		panic("anim: Reach needs End beneath Middle, and Middle beneath Upper")
	}
	at := func(bone int) math32.Vector3 { return p.Matrix(bone).Translation() }
	a, b, c := at(k.Upper), at(k.Middle), at(k.End)
	upper, lower, aim := a.Sub(b), c.Sub(b), k.Target.Sub(a)
	first, second, distance := upper.Length(), lower.Length(), aim.Length()
	reached = distance <= first+second && distance >= math32.Abs(first-second)
	if !(share > 0) || first == 0 || second == 0 || !k.Target.IsFinite() || !k.Pole.IsFinite() {
		return reached
	}
	wasUpper, wasMiddle := p.Local(k.Upper), p.Local(k.Middle)

	hinge := upper.Cross(lower)
	bent := math32.Atan2(hinge.Length(), upper.Dot(lower))
	if hinge.Length() < 1e-4*first*second { // a straight limb has no plane of its own
		if hinge = k.Pole.Cross(upper.Neg()).Neg(); hinge.LengthSq() == 0 {
			hinge = upper.Perpendicular()
		}
	}
	cos := (float32(first*first) + float32(second*second) - float32(distance*distance)) / (2 * first * second)
	p.turn(k.Middle, hinge, math32.Acos(math32.Clamp(cos, -1, 1))-bent)

	axis, angle := math32.QuatBetween(at(k.End).Sub(a), aim).AxisAngle()
	p.turn(k.Upper, axis, angle)
	if k.Pole != (math32.Vector3{}) {
		aim = aim.Normalize()
		has, wants := aim.Cross(at(k.Middle).Sub(a)), aim.Cross(k.Pole)
		if has.Length() > 1e-4*first {
			p.turn(k.Upper, aim, math32.Atan2(has.Cross(wants).Dot(aim), has.Dot(wants)))
		}
	}
	p.temper(k.Upper, wasUpper, share)
	p.temper(k.Middle, wasMiddle, share)
	return reached
}

// Aim is inverse kinematics for a head, an eye or a turret.
type Aim struct {
	Bone   int
	Target math32.Vector3 // in the model's space
	// Forward is the direction to point at the target, in the bone's space. Zero means the one that at rest
	// is the model's +Z, which is the front in glTF.
	Forward math32.Vector3
	Limit   float32 // the most that the bone turns, in radians; 0 means no limit
}

// LookAt turns a bone towards the target, a share of the way from 0 to 1. It turns about the model's Y and then up or down,
// so a head does not tilt. To spread the turn over a spine, call it for each bone from the lowest, with a rising share.
func (p *Pose) LookAt(k Aim, share float32) {
	if !(share > 0) || !k.Target.IsFinite() || !k.Forward.IsFinite() {
		return
	}
	if k.Forward == (math32.Vector3{}) {
		fromModel, _ := p.skeleton.rest.Matrix(k.Bone).Inverse()
		k.Forward = fromModel.MulDirection(math32.Vec3(0, 0, 1))
	}
	m := p.Matrix(k.Bone)
	has, wants := m.MulDirection(k.Forward), k.Target.Sub(m.Translation())
	yaw := math32.QuatAxisAngle(up, math32.Atan2(has.Cross(wants).Y, float32(has.X*wants.X)+float32(has.Z*wants.Z)))
	axis, angle := math32.QuatBetween(yaw.Rotate(has), wants).Mul(yaw).AxisAngle()
	if k.Limit > 0 {
		angle = min(angle, k.Limit)
	}
	p.turn(k.Bone, axis, float32(angle*min(share, 1)))
}

var up = math32.Vec3(0, 1, 0)

// turn rotates a bone about an axis in the model's space.
func (p *Pose) turn(bone int, axis math32.Vector3, angle float32) {
	parent := p.Matrix(p.skeleton.Parent(bone))
	if toParent, ok := parent.Inverse(); ok {
		t := p.Local(bone)
		t.Rotation = math32.QuatAxisAngle(toParent.MulDirection(axis), float32(angle*math32.Copysign(1, parent.Determinant()))).Mul(t.Rotation)
		p.SetLocal(bone, t)
	}
}

// temper keeps a share of a bone's turn.
func (p *Pose) temper(bone int, was Transform, share float32) {
	if share < 1 {
		was.Rotation = was.Rotation.Slerp(p.Local(bone).Rotation, share)
		p.SetLocal(bone, was)
	}
}
