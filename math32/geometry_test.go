package math32

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestBoxRelations(t *testing.T) {
	box, empty := Box3{Vec3(0, 0, 0), Vec3(2, 4, 6)}, EmptyBox3()
	assert.Equal(t, Vec3(1, 2, 3), box.Center())
	assert.Equal(t, Vec3(4, 6, 8), box.Expand(1).Size())
	assert.Equal(t, box, empty.Union(box))
	assert.Equal(t, box, empty.Include(Vec3(2, 0, 6)).Include(Vec3(0, 4, 0)))
	assert.True(t, box.Contains(box.Max) && box.ContainsBox(empty) && !Box3{}.IsEmpty())
	assert.False(t, box.Overlaps(empty))
	assert.True(t, empty.Transform(Mat4Translation(box.Max)).IsEmpty())
	assert.Zero(t, empty.Size())
	for _, step := range []Vector3{{X: 2}, {X: -2}, {Y: 4}, {Y: -4}, {Z: 6}, {Z: -6}} {
		assert.True(t, box.Overlaps(box.Transform(Mat4Translation(step))))
		assert.False(t, box.Overlaps(box.Transform(Mat4Translation(step.Scale(1.01)))))
		assert.False(t, box.Contains(box.Center().Add(step)))
	}
}

func TestBoxTransformBoundsTheCorners(t *testing.T) {
	s := newSource()
	for range trials {
		a, b, m := s.vec3(), s.vec3(), s.mat4()
		want := EmptyBox3()
		for i := range 8 {
			corner := a.Add(b.Sub(a).Mul(Vec3(float32(i&1), float32(i>>1&1), float32(i>>2))))
			want = want.Include(m.MulPoint(corner))
		}
		near(t, want, BoundPoints([]Vector3{a, b}).Transform(m), 3e-5)
	}
}

func TestRayIntersections(t *testing.T) {
	const miss = -1
	box := Box3{Vec3(-1, -1, -1), Vec3(1, 1, 1)}
	result := func(at float32, hit bool) float32 {
		if !hit {
			return miss
		}
		return at
	}
	for name, c := range map[string]struct {
		ray  Ray
		want Vector4 // box, unit sphere, plane z = 0, triangle in that plane
	}{
		"head on":      {Ray{Vec3(0, 0, 5), Vec3(0, 0, -2)}, Vec4(2, 2, 2.5, 2.5)},
		"from behind":  {Ray{Vec3(0.6, 0, -5), Vec3(0, 0, 1)}, Vec4(4, 4.2, 5, miss)},
		"facing away":  {Ray{Vec3(0, 0, 5), Vec3(0, 0, 1)}, Vec4(miss, miss, miss, miss)},
		"from inside":  {Ray{Vec3(0, 0, 0.5), Vec3(1, 0, 0)}, Vec4(0, 0, miss, miss)},
		"along a face": {Ray{Vec3(1, 0.5, 5), Vec3(0, 0, -1)}, Vec4(4, miss, 5, miss)},
		"beside":       {Ray{Vec3(0, -2, 5), Vec3(0, 0, -1)}, Vec4(miss, miss, 5, miss)},
		"in the plane": {Ray{Vec3(-5, 0, 0), Vec3(1, 0, 0)}, Vec4(4, 4, miss, miss)},
		"no direction": {Ray{Origin: Vec3(0, 0, 5)}, Vec4(miss, miss, miss, miss)},
	} {
		t.Run(name, func(t *testing.T) {
			near(t, c.want, Vec4(
				result(c.ray.IntersectBox(box)),
				result(c.ray.IntersectSphere(Vector3{}, 1)),
				result(c.ray.IntersectPlane(Vector3{}, Vec3(0, 0, 1))),
				result(c.ray.IntersectTriangle(Vec3(-1, -1, 0), Vec3(1, -1, 0), Vec3(0, 1, 0)))), 1e-6)
			assert.Equal(t, float32(miss), result(c.ray.IntersectBox(EmptyBox3())))
		})
	}
}

func TestRayHitsADistantSmallSphere(t *testing.T) {
	at, hit := Ray{Direction: Vec3(1, 0, 0)}.IntersectSphere(Vec3(1e4, 0.6, 0), 1)
	require.True(t, hit)
	near(t, 1e4-0.8, at, 2e-3)
}

func TestRayTransformKeepsItsParameter(t *testing.T) {
	s := newSource()
	ray, m := Ray{s.vec3(), s.vec3()}, s.mat4()
	near(t, m.MulPoint(ray.At(3)), ray.Transform(m).At(3), 1e-4)
}
