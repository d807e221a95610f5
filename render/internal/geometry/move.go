package geometry

import (
	"math"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/tracked"
)

// Pose is laid out as render.Transform is.
type Pose struct {
	Position math32.Vector3
	Rotation math32.Quaternion
	Scale    math32.Vector3
	Sized    float32 // negative zero if a Scale of zero is to be taken as it stands
}

// Matrix scales, then rotates, then moves.
func (p *Pose) Matrix() math32.Matrix4 {
	if math.Float32bits(p.Sized) != 0 && p.Scale == (math32.Vector3{}) {
		return math32.Matrix4{12: p.Position.X, 13: p.Position.Y, 14: p.Position.Z, 15: 1}
	}
	return math32.Mat4Compose(p.Position, p.Rotation, p.Scale)
}

func (p *Pose) mirrors() bool { return p.Scale.X*p.Scale.Y*p.Scale.Z < 0 }

// SetPoses moves instances[n] to poses[n], and returns how many it moved.
func (s *Scene) SetPoses(instances []Instance, poses []Pose) (moved int) {
	st := &s.transforms
	if !s.reserve(st, len(instances)) {
		return 0
	}
	for len(instances) > 0 {
		n := s.movePlainly(instances, poses)
		st.count += copy(st.bodies[st.count:], poses[:n])
		if moved += n; n == len(instances) {
			break
		}
		if i := instances[n]; s.Has(i) {
			s.move(i.row, &poses[n])
			moved++
		}
		instances, poses = instances[n+1:], poses[n+1:]
	}
	return moved
}

// movePlainly is move, less the bodies, up to the first instance that is not plain: one that is missing,
// has moved in this frame, or has a flag or a negative scale. It calls nothing, and so keeps to registers.
func (s *Scene) movePlainly(instances []Instance, poses []Pose) int {
	st := &s.transforms
	rows, touched, heads, poses := s.rows, s.touched, st.heads[st.count:][:len(instances)], poses[:len(instances)]
	next := st.first + ticket(st.count)
	for n, i := range instances {
		if int(i.row) >= len(rows) {
			return n
		}
		r, p := &rows[i.row], &poses[n]
		// Bits sort as positive floats do, and for less.
		x, y, z := math.Float32bits(p.Scale.X), math.Float32bits(p.Scale.Y), math.Float32bits(p.Scale.Z)
		most := max(x, y, z)
		if r.generation != i.generation || i.generation == 0 || r.moved >= st.first || r.slot > slotMask || int32(most) < 0 {
			return n
		}
		r.moved, r.position, r.scale = next+ticket(n), p.Position, math.Float32frombits(most)
		heads[n], touched[r.slot/pageSize] = head{row: i.row | isPose}, 1
	}
	return len(instances)
}

func (s *Scene) move(index uint32, p *Pose) {
	r := &s.rows[index]
	s.transforms.put(&r.moved, head{row: index | isPose}, p)
	r.position, r.scale = p.Position, p.Scale.Abs().MaxComponent()
	if r.slot&^slotMask != flag(p.mirrors(), mirrored) {
		m := p.Matrix()
		s.regroup(index, &m, p.mirrors())
	}
	s.touched[r.slot&slotMask/pageSize] = 1
}

// SetMatrix moves an instance by an affine matrix, which may shear.
func (s *Scene) SetMatrix(i Instance, m *math32.Matrix4) bool {
	if !s.Has(i) || !s.reserve(&s.transforms, 1) {
		return false
	}
	r := &s.rows[i.row]
	putValues(&s.transforms, &r.moved, i.row, host.TransformOf(m))
	r.position, r.scale = m.Translation(), stretchOf(m)
	s.regroup(i.row, m, m.Matrix3().Determinant() < 0)
	s.touched[r.slot&slotMask/pageSize] = 1
	return true
}

// stretchOf bounds how far a matrix stretches, by Gershgorin's theorem. It is exact without shear.
func stretchOf(m *math32.Matrix4) float32 {
	x, y, z := m.Column(0).XYZ(), m.Column(1).XYZ(), m.Column(2).XYZ()
	xy, yz, zx := math32.Abs(x.Dot(y)), math32.Abs(y.Dot(z)), math32.Abs(z.Dot(x))
	return math32.Sqrt(math32.Max(x.LengthSq()+xy+zx, math32.Max(y.LengthSq()+xy+yz, z.LengthSq()+yz+zx)))
}

// regroup follows a move with what only a few instances need.
func (s *Scene) regroup(index uint32, m *math32.Matrix4, mirrors bool) {
	r := &s.rows[index]
	if r.slot&mirrored != flag(mirrors, mirrored) {
		key := s.batchOf(index).batchKey
		key.mirrored = mirrors
		s.rejoin(index, key)
	}
	if r.slot &^= hasMatrix; r.slot&needsMatrix != 0 {
		s.matrices = tracked.Lengthened(s.matrices, max(len(s.matrices), int(index)+1))
		s.matrices[index] = *m
		r.slot |= hasMatrix
	}
}

// sphere returns one that holds an instance of a batch, and how far the instance is stretched.
func (s *Scene) sphere(b *batch, index uint32) (center math32.Vector3, radius, scale float32) {
	r := &s.rows[index]
	if scale = r.scale; scale == 0 { // which may mean no scaling
		scale = 1
	}
	if r.slot&hasMatrix != 0 {
		return s.matrices[index].MulPoint(b.bounds.Center()), b.radius * scale, scale
	}
	return r.position, b.reach * scale, scale
}
