package math32

import "testing"

func BenchmarkRotate(b *testing.B) {
	s := newSource()
	q, points := s.quat(), make([]Vector3, 1024)
	for i := range points {
		points[i] = s.vec3()
	}
	for range b.N/len(points) + 1 {
		for i, p := range points {
			points[i] = q.Rotate(p)
		}
	}
}

func BenchmarkCompose(b *testing.B) {
	s := newSource()
	position, rotation, scale := s.vec3(), s.quat(), s.scale()
	for b.Loop() {
		Mat4Compose(position, rotation, scale)
	}
}

func BenchmarkMatrix4Mul(b *testing.B) {
	m := newSource().mat4()
	for b.Loop() {
		m.Mul(m)
	}
}

func BenchmarkMatrix4Inverse(b *testing.B) {
	m := newSource().mat4()
	for b.Loop() {
		m.Inverse()
	}
}

func BenchmarkSincos(b *testing.B) {
	x := newSource().float(10)
	for b.Loop() {
		Sincos(x)
	}
}
