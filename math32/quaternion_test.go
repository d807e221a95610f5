package math32

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
)

func TestQuaternionsMatchMathgl(t *testing.T) {
	s := newSource()
	for range trials {
		p, q, v, angle := s.quat(), s.quat(), s.vec3(), s.float(7)
		near(t, q4(p).Mul(q4(q)), p.Mul(q), 1e-6)
		near(t, q4(p).Rotate(v3(v)), p.Rotate(v), 2e-5)
		near(t, q4(p).Inverse(), p.Conjugate(), 1e-6)
		near(t, q4(p).Mat4().Mat3(), p.Matrix3(), 1e-6)
		near(t, p.Matrix3(), p.Matrix3().Quaternion().Matrix3(), 2e-6)
		near(t, mgl64.QuatRotate(float64(angle), v3(v).Normalize()), QuatAxisAngle(v, angle), 1e-6)
		near(t, p.Matrix3(), QuatAxisAngle(p.AxisAngle()).Matrix3(), 2e-6)

		e := v3(v)
		near(t, mgl64.Rotate3DY(e[1]).Mul3(mgl64.Rotate3DX(e[0])).Mul3(mgl64.Rotate3DZ(e[2])), QuatEuler(v.X, v.Y, v.Z).Matrix3(), 2e-6)

		// mathgl does not choose the shorter way, so it is given the nearer sign.
		nearer, at := q4(q), Abs(s.float(1))
		if p.Dot(q) < 0 {
			nearer = nearer.Scale(-1)
		}
		near(t, mgl64.QuatSlerp(q4(p), nearer, float64(at)), p.Slerp(q, at), 2e-6)
		near(t, mgl64.QuatNlerp(q4(p), nearer, float64(at)), p.Nlerp(q, at), 2e-6)
	}
}

func TestEulerRoundTripsEvenAtThePoles(t *testing.T) {
	s := newSource()
	for range trials {
		angles := Vec3(s.float(1.5), s.float(3), s.float(3))
		near(t, angles, Vec3(QuatEuler(angles.X, angles.Y, angles.Z).Euler()), 2e-5)
		for _, gap := range []float32{0, 1e-6, 1e-5, 1e-3} {
			q := QuatEuler(Copysign(Pi/2-gap, angles.X), angles.Y, angles.Z)
			near(t, q.Matrix3(), QuatEuler(q.Euler()).Matrix3(), 5e-6)
		}
	}
}

func TestQuatBetween(t *testing.T) {
	s := newSource()
	for range trials {
		from, other := s.vec3(), s.vec3()
		for _, to := range []Vector3{other, from, from.Neg(), from.Neg().AddScaled(other, 1e-2)} {
			near(t, to.Normalize(), QuatBetween(from, to).Rotate(from.Normalize()), 2e-4)
		}
		for _, gap := range []float32{1e-7, 1e-6, 1e-5, 1e-4, 1e-3} {
			to := from.Neg().AddScaled(other, gap)
			near(t, to.Normalize(), QuatBetween(from, to).Rotate(from.Normalize()), 1e-5)
		}
		axis := from.Cross(other).Normalize()
		near(t, axis, QuatBetween(from, other).Rotate(axis), 1e-4)
	}
}

func TestLookingAlongUpStillLooksThere(t *testing.T) {
	for _, forward := range []Vector3{{Y: 1}, {Y: -5}, {X: 1e-7, Y: 1}, {X: 1e-5, Y: 1}, {Z: 1}, {Z: -1}} {
		for _, up := range []Vector3{{}, {Y: 1}, forward} {
			near(t, forward.Normalize(), QuatLookAt(forward, up).Rotate(Vec3(0, 0, -1)), 1e-6)
		}
	}
}

func TestZeroMeansNoRotation(t *testing.T) {
	var zero Quaternion
	identity, v := QuatIdentity(), Vec3(1, 2, 3)
	assert.Equal(t, v, zero.Rotate(v))
	assert.Equal(t, Mat3Identity(), zero.Matrix3())
	assert.Zero(t, Vec3(zero.Euler()))
	for _, q := range []Quaternion{
		zero.OrIdentity(), zero.Normalize(), zero.Slerp(zero, 0.5), QuatAxisAngle(zero.AxisAngle()),
		QuatAxisAngle(Vector3{}, 1), QuatBetween(Vector3{}, v), QuatLookAt(Vector3{}, v),
	} {
		assert.Equal(t, identity, q)
	}
	near(t, QuatAxisAngle(v, 0.5), zero.Slerp(QuatAxisAngle(v, 1), 0.5), 1e-6)
}
