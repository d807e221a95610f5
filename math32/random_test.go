package math32

import (
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

const trials = 2000

// source makes seeded inputs, with the same bits on every platform.
type source struct{ *rand.PCG }

func newSource() source { return source{rand.NewPCG(1, 2)} }

// float is uniform in [-limit, limit).
func (s source) float(limit float32) float32 {
	return float32(float32(float32(int32(s.Uint64())>>8)*0x1p-23) * limit)
}

func (s source) vec2() Vector2 { return Vec2(s.float(10), s.float(10)) }
func (s source) vec3() Vector3 { return Vec3(s.float(10), s.float(10), s.float(10)) }
func (s source) vec4() Vector4 { return s.vec3().Vector4(s.float(10)) }

func (s source) quat() Quaternion { return Quaternion(s.vec4()).Normalize() }

// scale is well away from zero, and may mirror.
func (s source) scale() Vector3 {
	v := s.vec3()
	return v.Add(Vec3(Copysign(1, v.X), Copysign(1, v.Y), Copysign(1, v.Z)))
}

func (s source) mat4() (m Matrix4) {
	for i := range m {
		m[i] = s.float(2)
	}
	return m
}

// wide flattens one of our values, or one of mathgl's, for comparison.
func wide(value any) []float64 {
	var narrow []float32
	switch v := value.(type) {
	case float64:
		return []float64{v}
	case mgl64.Vec2:
		return v[:]
	case mgl64.Vec3:
		return v[:]
	case mgl64.Vec4:
		return v[:]
	case mgl64.Mat3:
		return v[:]
	case mgl64.Mat4:
		return v[:]
	case mgl64.Quat:
		return append(v.V[:], v.W)
	case float32:
		narrow = []float32{v}
	case Vector2:
		narrow = []float32{v.X, v.Y}
	case Vector3:
		narrow = []float32{v.X, v.Y, v.Z}
	case Vector4:
		narrow = []float32{v.X, v.Y, v.Z, v.W}
	case Quaternion:
		return wide(Vector4(v))
	case Color:
		narrow = []float32{v.R, v.G, v.B}
	case Box3:
		return append(wide(v.Min), wide(v.Max)...)
	case Matrix3:
		narrow = v[:]
	case Matrix4:
		narrow = v[:]
	default:
		panic("wide: unknown type")
	}
	out := make([]float64, len(narrow))
	for i, x := range narrow {
		out[i] = float64(x)
	}
	return out
}

func v2(v Vector2) mgl64.Vec2    { return mgl64.Vec2(wide(v)) }
func v3(v Vector3) mgl64.Vec3    { return mgl64.Vec3(wide(v)) }
func v4(v Vector4) mgl64.Vec4    { return mgl64.Vec4(wide(v)) }
func m3(m Matrix3) mgl64.Mat3    { return mgl64.Mat3(wide(m)) }
func m4(m Matrix4) mgl64.Mat4    { return mgl64.Mat4(wide(m)) }
func q4(q Quaternion) mgl64.Quat { return mgl64.Quat{W: float64(q.W), V: v4(Vector4(q)).Vec3()} }

// near stops the test unless every component agrees. NaN agrees with nothing.
func near(t *testing.T, want, got any, tolerance float64) {
	t.Helper()
	w, g := wide(want), wide(got)
	for i := range max(len(w), len(g)) {
		if d := w[i] - g[i]; !(-tolerance <= d && d <= tolerance) {
			t.Fatalf("got %v, want %v within %v", g, w, tolerance)
		}
	}
}
