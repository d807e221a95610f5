package math32

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMatricesMatchMathgl(t *testing.T) {
	s := newSource()
	for range trials {
		a, b, v, k := s.mat4(), s.mat4(), s.vec4(), s.float(2)
		p := v.XYZ()
		near(t, m4(a).Mul4(m4(b)), a.Mul(b), 1e-5)
		near(t, m4(a).Mul4x1(v4(v)), a.MulVector4(v), 2e-5)
		near(t, m4(a).Mul4x1(v3(p).Vec4(1)).Vec3(), a.MulPoint(p), 2e-5)
		near(t, m4(a).Mul4x1(v3(p).Vec4(0)).Vec3(), a.MulDirection(p), 2e-5)
		near(t, m4(a).Transpose(), a.Transpose(), 0)
		near(t, m4(a).Det(), a.Determinant(), 1e-5)
		inverse, ok := a.Inverse()
		require.True(t, ok)
		near(t, m4(a).Inv(), inverse, 1e-5/math.Abs(m4(a).Det()))

		c, d := a.Matrix3(), b.Matrix3()
		near(t, m4(a).Mat3(), c, 0)
		near(t, m3(c).Mul3(m3(d)), c.Mul(d), 1e-5)
		near(t, m3(c).Add(m3(d).Mul(float64(k))), c.Add(d.Scale(k)), 1e-5)
		near(t, m3(c).Mul3x1(v3(p)), c.MulVector3(p), 2e-5)
		near(t, m3(c).Transpose(), c.Transpose(), 0)
		near(t, m3(c).Det(), c.Determinant(), 1e-5)
		small, ok := c.Inverse()
		require.True(t, ok)
		near(t, m3(c).Inv(), small, 1e-5/math.Abs(m3(c).Det()))

		near(t, mgl64.Diag3(v3(p)), Mat3Diagonal(p), 0)
		near(t, mgl64.Translate3D(v3(p).Elem()), Mat4Translation(p), 0)
	}
}

func TestInverseAtTheExtremes(t *testing.T) {
	for _, m := range []Matrix4{{}, Mat4Compose(Vec3(1, 2, 3), QuatIdentity(), Vec3(1, 0, 1)), {0: NaN(), 5: 1, 10: 1, 15: 1}} {
		inverse, ok := m.Inverse()
		assert.False(t, ok)
		assert.Zero(t, inverse)
	}
	for _, k := range []float32{1e-20, 1e20} {
		m := Mat4Compose(Vector3{}, newSource().quat(), Vec3(k, k, k))
		inverse, ok := m.Inverse()
		require.True(t, ok)
		near(t, Mat4Identity(), m.Mul(inverse), 1e-6)
	}
}

func TestComposeAndDecompose(t *testing.T) {
	assert.Equal(t, Mat4Identity(), Mat4Compose(Vector3{}, Quaternion{}, Vector3{}))
	s := newSource()
	for range trials {
		position, rotation, scale := s.vec3(), s.quat(), s.scale()
		m := Mat4Compose(position, rotation, scale)
		near(t, mgl64.Translate3D(v3(position).Elem()).Mul4(q4(rotation).Mat4()).Mul4(mgl64.Scale3D(v3(scale).Elem())), m, 1e-5)

		_, _, gotScale := m.Decompose()
		near(t, scale.Abs(), gotScale.Abs(), 2e-5)
		assert.Equal(t, m.Determinant() < 0, gotScale.X < 0)
		for _, keep := range []Vector3{{1, 1, 1}, {0, 1, 1}, {1, 0, 1}, {1, 1, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
			flat := Mat4Compose(position, rotation, scale.Mul(keep))
			near(t, flat, Mat4Compose(flat.Decompose()), 3e-5)
		}
	}
	_, rotation, scale := Matrix4{}.Decompose()
	assert.Equal(t, QuatIdentity(), rotation)
	assert.Zero(t, scale)
}

func TestCamerasMatchMathgl(t *testing.T) {
	// mathgl follows OpenGL, whose depth runs from -1 to 1.
	toVulkan := mgl64.Translate3D(0, 0, 0.5).Mul4(mgl64.Scale3D(1, 1, 0.5))
	near(t, toVulkan.Mul4(mgl64.Perspective(1, 1.5, 0.25, 100)), Mat4Perspective(1, 1.5, 0.25, 100), 1e-6)
	near(t, toVulkan.Mul4(mgl64.Ortho(-1, 3, -2, 5, 0.5, 20)), Mat4Orthographic(-1, 3, -2, 5, 0.5, 20), 1e-6)
	s := newSource()
	for range trials {
		eye, target, up := s.vec3(), s.vec3(), s.vec3()
		near(t, mgl64.LookAtV(v3(eye), v3(target), v3(up).Normalize()), Mat4LookAt(eye, target, up), 2e-4)
	}
}

func TestDepthMayBeReversedOrInfinite(t *testing.T) {
	for _, planes := range [][2]float32{{0.1, 50}, {50, 0.1}, {0.1, Inf(1)}, {Inf(1), 0.1}} {
		m := Mat4Perspective(Pi/2, 2, planes[0], planes[1])
		for depth, distance := range planes {
			d := Min(distance, 1e9)
			near(t, Vec3(1, 1, float32(depth)), m.Project(Vec3(2*d, d, -d)), 1e-6)
		}
	}
}
