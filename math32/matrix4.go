package math32

// Matrix4 is a 4×4 matrix in column-major order, as in GLSL and glTF: row r of
// column c is m[4*c+r], and the translation is m[12:15]. It multiplies column
// vectors, so a.Mul(b) applies b first.
type Matrix4 [16]float32

// Mat4Identity returns the matrix that changes nothing.
func Mat4Identity() Matrix4 { return Matrix4{0: 1, 5: 1, 10: 1, 15: 1} }

// Mat4Translation returns the matrix that moves points by offset.
func Mat4Translation(offset Vector3) Matrix4 {
	return Matrix4{0: 1, 5: 1, 10: 1, 12: offset.X, 13: offset.Y, 14: offset.Z, 15: 1}
}

// Mat4Compose returns the matrix that scales, then rotates, then moves to position.
// An all-zero rotation or scale means none, and the rotation may have any length.
func Mat4Compose(position Vector3, rotation Quaternion, scale Vector3) Matrix4 {
	if Abs(rotation.Dot(rotation)-1) > 1e-6 {
		rotation = rotation.Normalize()
	}
	x, y, z := rotation.scaledAxes(scale.OrOne())
	return Matrix4{
		x.X, x.Y, x.Z, 0,
		y.X, y.Y, y.Z, 0,
		z.X, z.Y, z.Z, 0,
		position.X, position.Y, position.Z, 1,
	}
}

// Decompose undoes [Mat4Compose]. A mirror comes back as a negative scale in X, and
// shear is lost. The rotation is a unit quaternion even if m flattens an axis.
func (m Matrix4) Decompose() (position Vector3, rotation Quaternion, scale Vector3) {
	cx, cy, cz := m.Column(0).XYZ(), m.Column(1).XYZ(), m.Column(2).XYZ()
	x, y, z := cx.Normalize(), cy.Normalize(), cz.Normalize()
	if x.Dot(y.Cross(z)) < 0 {
		x = x.Neg()
	}
	scale = Vector3{cx.Dot(x), cy.Dot(y), cz.Dot(z)}
	switch {
	case scale == Vector3{}:
		return m.Translation(), QuatIdentity(), scale
	case scale.X != 0:
		y, z = completeBasis(x, y, z)
	case scale.Y != 0:
		z, x = completeBasis(y, z, x)
	default:
		x, y = completeBasis(z, x, y)
	}
	return m.Translation(), Mat3Columns(x, y, z).Quaternion(), scale
}

// completeBasis replaces whichever of b and c is zero, keeping a, b, c
// right-handed.
func completeBasis(a, b, c Vector3) (Vector3, Vector3) {
	if b == (Vector3{}) {
		b = c.Cross(a).Normalize()
	}
	if b == (Vector3{}) {
		b = a.Perpendicular()
	}
	if c == (Vector3{}) {
		c = a.Cross(b).Normalize()
	}
	return b, c
}

// Column returns column 0, 1, 2 or 3.
func (m Matrix4) Column(c int) Vector4 { return Vector4{m[4*c], m[4*c+1], m[4*c+2], m[4*c+3]} }

// Row returns row 0, 1, 2 or 3.
func (m Matrix4) Row(r int) Vector4 { return Vector4{m[r], m[r+4], m[r+8], m[r+12]} }

// Translation returns where an affine m takes the origin.
func (m Matrix4) Translation() Vector3 { return Vector3{m[12], m[13], m[14]} }

// Matrix3 returns the upper left 3×3 part: rotation, scale and shear.
func (m Matrix4) Matrix3() Matrix3 {
	return Matrix3{m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10]}
}

// Mul returns the product m × o.
func (m Matrix4) Mul(o Matrix4) (product Matrix4) {
	for c := 0; c < 13; c += 4 {
		x, y, z, w := o[c], o[c+1], o[c+2], o[c+3]
		product[c] = float32(m[0]*x) + float32(m[4]*y) + float32(m[8]*z) + float32(m[12]*w)
		product[c+1] = float32(m[1]*x) + float32(m[5]*y) + float32(m[9]*z) + float32(m[13]*w)
		product[c+2] = float32(m[2]*x) + float32(m[6]*y) + float32(m[10]*z) + float32(m[14]*w)
		product[c+3] = float32(m[3]*x) + float32(m[7]*y) + float32(m[11]*z) + float32(m[15]*w)
	}
	return product
}

// MulVector4 returns the product m × v.
func (m Matrix4) MulVector4(v Vector4) Vector4 {
	return Vector4{m.Row(0).Dot(v), m.Row(1).Dot(v), m.Row(2).Dot(v), m.Row(3).Dot(v)}
}

// MulPoint transforms a point by an affine matrix. It ignores the last row; for
// a projection use [Matrix4.Project].
func (m Matrix4) MulPoint(p Vector3) Vector3 {
	return Vector3{
		float32(m[0]*p.X) + float32(m[4]*p.Y) + float32(m[8]*p.Z) + m[12],
		float32(m[1]*p.X) + float32(m[5]*p.Y) + float32(m[9]*p.Z) + m[13],
		float32(m[2]*p.X) + float32(m[6]*p.Y) + float32(m[10]*p.Z) + m[14],
	}
}

// MulDirection transforms d without translating or normalising it.
func (m Matrix4) MulDirection(d Vector3) Vector3 {
	return Vector3{
		float32(m[0]*d.X) + float32(m[4]*d.Y) + float32(m[8]*d.Z),
		float32(m[1]*d.X) + float32(m[5]*d.Y) + float32(m[9]*d.Z),
		float32(m[2]*d.X) + float32(m[6]*d.Y) + float32(m[10]*d.Z),
	}
}

// Project transforms a point and divides by the resulting W.
func (m Matrix4) Project(p Vector3) Vector3 {
	v := m.MulVector4(p.Vector4(1))
	return Vector3{v.X / v.W, v.Y / v.W, v.Z / v.W}
}

// Transpose swaps rows and columns.
func (m Matrix4) Transpose() Matrix4 {
	return Matrix4{
		m[0], m[4], m[8], m[12],
		m[1], m[5], m[9], m[13],
		m[2], m[6], m[10], m[14],
		m[3], m[7], m[11], m[15],
	}
}

// minors holds the 2×2 determinants of two columns, named by their rows. They
// are float64 so that very small and very large scales invert.
type minors struct{ xy, xz, xw, yz, yw, zw float64 }

func minorsOf(a, b Vector4) minors {
	return minors{
		det2(a.X, a.Y, b.X, b.Y), det2(a.X, a.Z, b.X, b.Z), det2(a.X, a.W, b.X, b.W),
		det2(a.Y, a.Z, b.Y, b.Z), det2(a.Y, a.W, b.Y, b.W), det2(a.Z, a.W, b.Z, b.W),
	}
}

func det2(a, b, c, d float32) float64 {
	return float64(float64(a)*float64(d)) - float64(float64(b)*float64(c))
}

// laplace expands a determinant from the minors of its left and right halves.
func (l *minors) laplace(r *minors) float64 {
	return (float64(l.xy*r.zw) + float64(l.zw*r.xy)) - (float64(l.xz*r.yw) + float64(l.yw*r.xz)) +
		(float64(l.xw*r.yz) + float64(l.yz*r.xw))
}

// cofactors returns s times the vector at right angles to v and to both columns.
func (l *minors) cofactors(v Vector4, s float64) Vector4 {
	x, y, z, w := float64(v.X), float64(v.Y), float64(v.Z), float64(v.W)
	return Vector4{
		float32(s * (float64(y*l.zw) - float64(z*l.yw) + float64(w*l.yz))),
		float32(s * (float64(z*l.xw) - float64(x*l.zw) - float64(w*l.xz))),
		float32(s * (float64(x*l.yw) - float64(y*l.xw) + float64(w*l.xy))),
		float32(s * (float64(y*l.xz) - float64(x*l.yz) - float64(z*l.xy))),
	}
}

// Determinant returns the determinant, which is negative if m mirrors.
func (m Matrix4) Determinant() float32 {
	left, right := minorsOf(m.Column(0), m.Column(1)), minorsOf(m.Column(2), m.Column(3))
	return float32(left.laplace(&right))
}

// Inverse returns the inverse, or zero and false if m has no finite one.
func (m Matrix4) Inverse() (Matrix4, bool) {
	a, b, c, d := m.Column(0), m.Column(1), m.Column(2), m.Column(3)
	left, right := minorsOf(a, b), minorsOf(c, d)
	s := 1 / left.laplace(&right)
	x, y := right.cofactors(b, s), right.cofactors(a, -s)
	z, w := left.cofactors(d, s), left.cofactors(c, -s)
	if !x.IsFinite() || !y.IsFinite() || !z.IsFinite() || !w.IsFinite() {
		return Matrix4{}, false
	}
	return Matrix4{x.X, y.X, z.X, w.X, x.Y, y.Y, z.Y, w.Y, x.Z, y.Z, z.Z, w.Z, x.W, y.W, z.W, w.W}, true
}
