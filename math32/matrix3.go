package math32

// Matrix3 is a 3×3 matrix in column-major order: row r of column c is m[3*c+r].
// It multiplies column vectors, so a.Mul(b) applies b first.
type Matrix3 [9]float32

// Mat3Identity returns the matrix that changes nothing.
func Mat3Identity() Matrix3 { return Matrix3{0: 1, 4: 1, 8: 1} }

// Mat3Diagonal returns the matrix that scales each axis by d.
func Mat3Diagonal(d Vector3) Matrix3 { return Matrix3{0: d.X, 4: d.Y, 8: d.Z} }

// Mat3Columns returns the matrix that takes the three axes to x, y and z.
func Mat3Columns(x, y, z Vector3) Matrix3 {
	return Matrix3{x.X, x.Y, x.Z, y.X, y.Y, y.Z, z.X, z.Y, z.Z}
}

// Column returns column 0, 1 or 2.
func (m Matrix3) Column(c int) Vector3 { return Vector3{m[3*c], m[3*c+1], m[3*c+2]} }

// Add returns m + o.
func (m Matrix3) Add(o Matrix3) Matrix3 {
	for i := range m {
		m[i] += o[i]
	}
	return m
}

// Scale multiplies every element by s.
func (m Matrix3) Scale(s float32) Matrix3 {
	for i := range m {
		m[i] = float32(m[i] * s)
	}
	return m
}

// Mul returns the product m × o.
func (m Matrix3) Mul(o Matrix3) (product Matrix3) {
	for c := 0; c < 7; c += 3 {
		x, y, z := o[c], o[c+1], o[c+2]
		product[c] = float32(m[0]*x) + float32(m[3]*y) + float32(m[6]*z)
		product[c+1] = float32(m[1]*x) + float32(m[4]*y) + float32(m[7]*z)
		product[c+2] = float32(m[2]*x) + float32(m[5]*y) + float32(m[8]*z)
	}
	return product
}

// MulVector3 returns the product m × v.
func (m Matrix3) MulVector3(v Vector3) Vector3 {
	return Vector3{
		float32(m[0]*v.X) + float32(m[3]*v.Y) + float32(m[6]*v.Z),
		float32(m[1]*v.X) + float32(m[4]*v.Y) + float32(m[7]*v.Z),
		float32(m[2]*v.X) + float32(m[5]*v.Y) + float32(m[8]*v.Z),
	}
}

// Transpose swaps rows and columns.
func (m Matrix3) Transpose() Matrix3 {
	return Matrix3{m[0], m[3], m[6], m[1], m[4], m[7], m[2], m[5], m[8]}
}

// Determinant returns the factor by which m scales volume. It is negative if m
// mirrors.
func (m Matrix3) Determinant() float32 { return m.Column(0).Dot(m.Column(1).Cross(m.Column(2))) }

// Inverse returns the inverse, or zero and false if m has no finite one.
func (m Matrix3) Inverse() (Matrix3, bool) {
	inverse, ok := m.Matrix4().Inverse()
	return inverse.Matrix3(), ok
}

// Matrix4 returns the same transform with no translation.
func (m Matrix3) Matrix4() Matrix4 {
	return Matrix4{m[0], m[1], m[2], 0, m[3], m[4], m[5], 0, m[6], m[7], m[8], 0, 0, 0, 0, 1}
}

// Quaternion converts a pure rotation, by Shepperd's method. For a matrix that
// may also scale, use [Matrix4.Decompose].
func (m Matrix3) Quaternion() Quaternion {
	var q Quaternion
	switch trace := m[0] + m[4] + m[8]; {
	case trace > 0:
		q = Quaternion{m[5] - m[7], m[6] - m[2], m[1] - m[3], 1 + trace}
	case m[0] >= m[4] && m[0] >= m[8]:
		q = Quaternion{1 + m[0] - m[4] - m[8], m[1] + m[3], m[2] + m[6], m[5] - m[7]}
	case m[4] >= m[8]:
		q = Quaternion{m[1] + m[3], 1 - m[0] + m[4] - m[8], m[5] + m[7], m[6] - m[2]}
	default:
		q = Quaternion{m[2] + m[6], m[5] + m[7], 1 - m[0] - m[4] + m[8], m[1] - m[3]}
	}
	return q.Normalize()
}
