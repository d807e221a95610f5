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

// stretch compares bits, which sort as the sizes do, and for less.
func (p *Pose) stretch() float32 {
	return math.Float32frombits(max(math.Float32bits(p.Scale.X)<<1, math.Float32bits(p.Scale.Y)<<1, math.Float32bits(p.Scale.Z)<<1) >> 1)
}

// SetPoses moves instances[n] to poses[n], and returns how many it moved.
func (s *Scene) SetPoses(instances []Instance, poses []Pose) (moved int) {
	if !s.reserve(&s.transforms, len(instances)) {
		return 0
	}
	// In locals, as the compiler must assume that each store below could change the fields.
	rows, changes, poses := s.rows, s.transforms.changes, poses[:len(instances)]
	first, next := s.transforms.first, s.transforms.first+ticket(s.transforms.count)
	lastPage := ^uint32(0)
	for n, i := range instances {
		if int(i.row) >= len(rows) || rows[i.row].generation != i.generation || i.generation == 0 {
			continue
		}
		r, p := &rows[i.row], &poses[n]
		at := r.moved
		if at < first {
			at, r.moved = next, next
			next++
		}
		c := changes[at-first].pose()
		// Every byte, in order: write-combined memory is slow to take part of a line.
		c.row, c.isPose = i.row, 1|math.Float32bits(p.Sized)
		c.pose = *p
		c.rest = 0
		r.position, r.scale = p.Position, p.stretch()
		if r.slot&^slotMask != flag(p.mirrors(), mirrored) {
			m := p.Matrix()
			s.regroup(i.row, &m, p.mirrors())
		}
		if page := r.slot & slotMask / pageSize; page != lastPage {
			s.disturb(page)
			lastPage = page
		}
		moved++
	}
	s.transforms.count = int(next - first)
	return moved
}

// SetMatrix moves an instance by an affine matrix, which may shear.
func (s *Scene) SetMatrix(i Instance, m *math32.Matrix4) bool {
	if !s.Has(i) || !s.reserve(&s.transforms, 1) {
		return false
	}
	r := &s.rows[i.row]
	*s.transforms.entry(&r.moved) = change{row: i.row, values: host.TransformOf(m)}
	r.position, r.scale = m.Translation(), stretchOf(m)
	s.regroup(i.row, m, m.Matrix3().Determinant() < 0)
	s.disturb(r.slot & slotMask / pageSize)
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
