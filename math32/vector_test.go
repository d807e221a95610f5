package math32

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
)

func TestVectorsMatchMathgl(t *testing.T) {
	s := newSource()
	for range trials {
		k := s.float(2)
		w := float64(k)

		a, b := s.vec3(), s.vec3()
		near(t, v3(a).Add(v3(b)), a.Add(b), 1e-5)
		near(t, v3(a).Sub(v3(b)), a.Sub(b), 1e-5)
		near(t, v3(a).Mul(-w), a.Scale(k).Neg(), 1e-5)
		near(t, v3(a).Add(v3(b).Mul(w)), a.AddScaled(b, k), 1e-5)
		near(t, v3(a).Mul(1-w).Add(v3(b).Mul(w)), a.Lerp(b, k), 1e-5)
		near(t, mgl64.Diag3(v3(a)).Mul3x1(v3(b)), a.Mul(b), 1e-5)
		near(t, v3(a).Dot(v3(b)), a.Dot(b), 1e-4)
		near(t, v3(a).Cross(v3(b)), a.Cross(b), 1e-4)
		near(t, v3(a).Dot(v3(a)), a.LengthSq(), 1e-4)
		near(t, v3(a).Sub(v3(b)).Len(), a.Distance(b), 1e-5)
		near(t, v3(a).Normalize(), a.Normalize(), 1e-6)
		near(t, 0.0, a.Perpendicular().Dot(a), 1e-5)
		near(t, 1.0, a.Perpendicular().Length(), 1e-6)

		c, d := s.vec2(), s.vec2()
		near(t, v2(c).Add(v2(d)), c.Add(d), 1e-5)
		near(t, v2(c).Mul(-w), c.Scale(k).Neg(), 1e-5)
		near(t, v2(c).Mul(1-w).Add(v2(d).Mul(w)), c.Lerp(d, k), 1e-5)
		near(t, mgl64.Diag2(v2(c)).Mul2x1(v2(d)), c.Mul(d), 1e-5)
		near(t, v2(c).Dot(v2(c)), c.LengthSq(), 1e-4)
		near(t, v2(c).Vec3(0).Cross(v2(d).Vec3(0))[2], c.Cross(d), 1e-4)
		near(t, v2(c).Sub(v2(d)).Len(), c.Distance(d), 1e-5)
		near(t, v2(c).Normalize(), c.Normalize(), 1e-6)
		near(t, mgl64.Rotate2D(w).Mul2x1(v2(c)), c.Rotate(k), 1e-5)
		near(t, math.Atan2(v2(c)[1], v2(c)[0]), c.Angle(), 1e-6)

		e, f := s.vec4(), s.vec4()
		near(t, v4(e).Add(v4(f)), e.Add(f), 1e-5)
		near(t, v4(e).Sub(v4(f)).Len(), e.Sub(f).Length(), 1e-5)
		near(t, v4(e).Mul(-w), e.Scale(k).Neg(), 1e-5)
		near(t, v4(e).Mul(1-w).Add(v4(f).Mul(w)), e.Lerp(f, k), 1e-5)
		near(t, mgl64.Diag4(v4(e)).Mul4x1(v4(f)), e.Mul(f), 1e-5)
		near(t, v4(e).Dot(v4(e)), e.LengthSq(), 1e-4)
	}
}

func TestComponentwiseMethods(t *testing.T) {
	a, b := Vec3(1, -6, 8), Vec3(-2, 3, 4)
	assert.Equal(t, []Vector3{{-2, -6, 4}, {1, 3, 8}, {1, 6, 8}, {-0.5, -2, 2}}, []Vector3{a.Min(b), a.Max(b), a.Abs(), a.Div(b)})
	assert.Equal(t, Vec2(-6, 8), Vec2(a.MinComponent(), a.MaxComponent()))
	c, d := Vec2(1, -6), Vec2(-2, 3)
	assert.Equal(t, []Vector2{{-2, -6}, {1, 3}, {1, 6}, {-0.5, -2}}, []Vector2{c.Min(d), c.Max(d), c.Abs(), c.Div(d)})
	assert.True(t, a.IsFinite() && c.IsFinite() && QuatIdentity().IsFinite())
	assert.False(t, Vec3(0, 0, NaN()).IsFinite() || Vec2(0, Inf(1)).IsFinite() || Quaternion{W: NaN()}.IsFinite())
}

func TestNormalizeAtAnyLength(t *testing.T) {
	for _, k := range []float32{0x1p-140, 1e-22, 1, 1e25, 1e37} {
		near(t, Vec2(0.6, -0.8), Vec2(3, -4).Scale(k).Normalize(), 1e-6)
		near(t, Vec3(0, 0.6, -0.8), Vec3(0, 3, -4).Scale(k).Normalize(), 1e-6)
		near(t, Vec4(0, 0, 0.6, -0.8), Quaternion(Vec4(0, 0, 3, -4).Scale(k)).Normalize(), 1e-6)
	}
	assert.Zero(t, Vector2{}.Normalize())
	assert.Zero(t, Vector3{}.Normalize())
}
