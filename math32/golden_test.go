package math32

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The other tests show that results are right; this one shows that their bits are
// the same everywhere. A deliberate change of method changes the hash.
func TestGoldenHash(t *testing.T) {
	hash := fnv.New64a()
	add := func(values ...any) {
		for _, value := range values {
			for _, x := range wide(value) {
				assert.False(t, math.IsNaN(x))
				_, _ = hash.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(x)))
			}
		}
	}
	hit := func(at float32, _ bool) float32 { return at }
	s := newSource()
	for range trials {
		x, y, unit := s.float(50), s.float(5), s.float(1)
		add(Sin(x), Cos(x), Tan(x), Sin(s.float(1e30)), Asin(unit), Acos(unit), Atan2(y, x), Exp(x), Exp2(x),
			Log(Abs(x)), Log2(Abs(x)), Pow(Abs(x), y), Mod(x, y), Lerp(x, y, unit), DegToRad(x)+y, RadToDeg(x)+y)

		a, b, c, p, q := s.vec3(), s.vec3(), s.vec3(), s.quat(), s.quat()
		add(a.Scale(x).Add(b), a.Mul(b).Sub(c), a.AddScaled(b, y), a.Dot(b), a.Cross(b), a.Length(), a.Normalize(),
			s.vec2().Rotate(x).Normalize(), s.vec2().Cross(s.vec2()), s.vec4().Lerp(s.vec4(), unit).Length())
		add(p.Mul(q), p.Rotate(a), p.Slerp(q, unit), p.Nlerp(q, unit), QuatAxisAngle(p.AxisAngle()),
			QuatEuler(p.Euler()), QuatBetween(a, b), QuatLookAt(a, b))

		m, n := Mat4Compose(a, p, s.scale()), s.mat4()
		inverse, _ := n.Inverse()
		add(m.Mul(n), inverse, n.Determinant(), Mat4Compose(m.Decompose()), n.MulPoint(a), n.MulDirection(a), n.Project(a),
			n.Matrix3().Mul(p.Matrix3()).Scale(x).Add(q.Matrix3()).MulVector3(b), Mat4LookAt(a, b, c),
			Mat4Perspective(1, 1.5, Abs(unit), 100), Mat4Orthographic(x, y, unit, 9, 1, 70))

		box, ray := BoundPoints([]Vector3{a, b}), Ray{c, s.vec3()}
		add(box.Transform(m), hit(ray.IntersectBox(box)), hit(ray.IntersectSphere(a, 6)),
			hit(ray.IntersectPlane(a, b)), hit(ray.IntersectTriangle(a, b, s.vec3())))
		add(Hex(uint32(s.Uint64())), RGB(RGB(unit, x, y).SRGB()))
	}
	assert.Equal(t, "6663d65c081efddb", fmt.Sprintf("%016x", hash.Sum64()))
}
