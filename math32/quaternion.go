package math32

// Quaternion is a rotation, held as a unit quaternion with W the scalar part.
//
// The zero value rotates nothing: every method treats it as the identity except
// the plain algebra of Mul, Conjugate and Dot. Call [Quaternion.OrIdentity]
// before those on a value that may never have been set.
type Quaternion struct{ X, Y, Z, W float32 }

// QuatIdentity returns the rotation that changes nothing.
func QuatIdentity() Quaternion { return Quaternion{W: 1} }

// QuatAxisAngle returns a right-handed turn of angle radians about axis, which
// may have any length. A zero axis gives the identity.
func QuatAxisAngle(axis Vector3, angle float32) Quaternion {
	if axis == (Vector3{}) {
		return QuatIdentity()
	}
	sin, cos := Sincos(float32(angle * 0.5))
	return Quaternion(axis.Normalize().Scale(sin).Vector4(cos))
}

// QuatEuler returns the rotation that rolls about Z, then pitches about X, then
// yaws about Y, all in radians about the fixed axes.
func QuatEuler(pitch, yaw, roll float32) Quaternion {
	var x, y, z Quaternion
	x.X, x.W = Sincos(float32(pitch * 0.5))
	y.Y, y.W = Sincos(float32(yaw * 0.5))
	z.Z, z.W = Sincos(float32(roll * 0.5))
	return y.Mul(x).Mul(z)
}

// QuatBetween returns the shortest rotation that turns one direction into
// another. They may have any length; if either is zero it is the identity.
func QuatBetween(from, to Vector3) Quaternion {
	if from == (Vector3{}) || to == (Vector3{}) {
		return QuatIdentity()
	}
	from, to = from.Normalize(), to.Normalize()
	// Working from the sum avoids cancellation when they are nearly opposite.
	sum := from.Add(to)
	lengthSq := sum.LengthSq()
	if lengthSq < 1e-12 {
		return Quaternion(from.Perpendicular().Vector4(0))
	}
	return Quaternion(from.Cross(sum).Vector4(float32(lengthSq * 0.5))).Normalize()
}

// QuatLookAt returns the rotation that points -Z along forward and keeps +Y as
// near to up as it can. A zero up means +Y, and one parallel to forward is
// replaced. A zero forward gives the identity.
func QuatLookAt(forward, up Vector3) Quaternion {
	if forward == (Vector3{}) {
		return QuatIdentity()
	}
	if up == (Vector3{}) {
		up.Y = 1
	}
	z := forward.Normalize().Neg()
	x := up.Normalize().Cross(z)
	if x.LengthSq() < 1e-12 {
		return QuatBetween(Vector3{Z: 1}, z)
	}
	y := z.Cross(x).Normalize()
	return Mat3Columns(y.Cross(z), y, z).Quaternion()
}

// OrIdentity returns q, or the identity if q is all zero.
func (q Quaternion) OrIdentity() Quaternion {
	if q == (Quaternion{}) {
		return Quaternion{W: 1}
	}
	return q
}

// Mul returns the Hamilton product: the rotation o followed by q.
func (q Quaternion) Mul(o Quaternion) Quaternion {
	return inlined(q, o, func(q, o Quaternion) Quaternion {
		return Quaternion{
			(float32(q.W*o.X) + float32(q.X*o.W)) + (float32(q.Y*o.Z) - float32(q.Z*o.Y)),
			(float32(q.W*o.Y) + float32(q.Y*o.W)) + (float32(q.Z*o.X) - float32(q.X*o.Z)),
			(float32(q.W*o.Z) + float32(q.Z*o.W)) + (float32(q.X*o.Y) - float32(q.Y*o.X)),
			(float32(q.W*o.W) - float32(q.X*o.X)) - (float32(q.Y*o.Y) + float32(q.Z*o.Z)),
		}
	})
}

// Rotate returns v turned by q.
func (q Quaternion) Rotate(v Vector3) Vector3 {
	return inlined(q, v, func(q Quaternion, v Vector3) Vector3 {
		axis := Vector3{q.X, q.Y, q.Z}
		t := axis.Cross(v)
		t = t.Add(t)
		return v.AddScaled(t, q.W).Add(axis.Cross(t))
	})
}

// Conjugate returns the opposite rotation.
func (q Quaternion) Conjugate() Quaternion { return Quaternion{-q.X, -q.Y, -q.Z, q.W} }

// Dot returns the four-dimensional dot product.
func (q Quaternion) Dot(o Quaternion) float32 { return Vector4(q).Dot(Vector4(o)) }

// IsFinite reports whether no component is infinite or NaN.
func (q Quaternion) IsFinite() bool { return Vector4(q).IsFinite() }

// Normalize scales q to unit length. Zero gives the identity.
func (q Quaternion) Normalize() Quaternion {
	lengthSq := q.Dot(q)
	if lengthSq < minLengthSq || lengthSq > MaxFloat32 {
		largest := Max(Vector4(q).XYZ().Abs().MaxComponent(), Abs(q.W))
		if largest == 0 {
			return QuatIdentity()
		}
		q = Quaternion{q.X / largest, q.Y / largest, q.Z / largest, q.W / largest}
		lengthSq = q.Dot(q)
	}
	return Quaternion(Vector4(q).Scale(1 / Sqrt(lengthSq)))
}

// nearer returns both rotations with the signs that put them closest together.
func nearer(q, o Quaternion) (a, b Vector4) {
	a, b = Vector4(q.OrIdentity()), Vector4(o.OrIdentity())
	if a.Dot(b) < 0 {
		b = b.Neg()
	}
	return a, b
}

// Nlerp goes from q at t = 0 to o at t = 1 the shorter way round. It follows
// the path of [Quaternion.Slerp] at less cost and a slightly uneven speed.
func (q Quaternion) Nlerp(o Quaternion, t float32) Quaternion {
	a, b := nearer(q, o)
	return Quaternion(a.Lerp(b, t)).Normalize()
}

// Slerp goes from q at t = 0 to o at t = 1 the shorter way round, at a constant
// angular speed.
func (q Quaternion) Slerp(o Quaternion, t float32) Quaternion {
	a, b := nearer(q, o)
	cos := a.Dot(b)
	if cos > 0.9999 {
		return Quaternion(a.Lerp(b, t)).Normalize()
	}
	angle := Acos(cos)
	a, b = a.Scale(Sin(float32((1-t)*angle))), b.Scale(Sin(float32(t*angle)))
	return Quaternion(a.Add(b)).Normalize()
}

// AxisAngle returns a unit axis and the turn about it, in [0, Pi]. The axis of
// the identity is +X.
func (q Quaternion) AxisAngle() (axis Vector3, angle float32) {
	axis = Vector4(q).XYZ()
	if axis == (Vector3{}) {
		return Vector3{X: 1}, 0
	}
	if q.W < 0 {
		axis = axis.Neg()
	}
	return axis.Normalize(), float32(2 * Atan2(axis.Length(), Abs(q.W)))
}

// Euler returns angles from which [QuatEuler] gives the same rotation, with
// pitch in [-Pi/2, Pi/2]. When that is straight up or down, roll is 0.
func (q Quaternion) Euler() (pitch, yaw, roll float32) {
	m := q.Matrix3()
	cosPitch := Vector2{m[1], m[4]}.Length()
	pitch = Atan2(0-m[7], cosPitch)
	if cosPitch > 1e-6 {
		roll = Atan2(m[1], m[4])
	}
	// Undoing the roll first lets yaw absorb its error near the poles.
	sin, cos := Sincos(roll)
	right := m.Column(0).Scale(cos).AddScaled(m.Column(1), -sin)
	return pitch, Atan2(0-right.Z, right.X), roll
}

// Matrix3 returns the rotation as a matrix.
func (q Quaternion) Matrix3() Matrix3 {
	x, y, z := q.scaledAxes(Vector3{1, 1, 1})
	return Mat3Columns(x, y, z)
}

// scaledAxes returns the images of the three axes under scale, then q.
func (q Quaternion) scaledAxes(scale Vector3) (x, y, z Vector3) {
	x2, y2, z2 := q.X+q.X, q.Y+q.Y, q.Z+q.Z
	xx, yy, zz := float32(q.X*x2), float32(q.Y*y2), float32(q.Z*z2)
	xy, xz, yz := float32(q.X*y2), float32(q.X*z2), float32(q.Y*z2)
	wx, wy, wz := float32(q.W*x2), float32(q.W*y2), float32(q.W*z2)
	return Vector3{1 - (yy + zz), xy + wz, xz - wy}.Scale(scale.X),
		Vector3{xy - wz, 1 - (xx + zz), yz + wx}.Scale(scale.Y),
		Vector3{xz + wy, yz - wx, 1 - (xx + yy)}.Scale(scale.Z)
}
