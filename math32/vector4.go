package math32

// Vector4 is a homogeneous point, or any four numbers.
type Vector4 struct{ X, Y, Z, W float32 }

// Vec4 returns the vector (x, y, z, w).
func Vec4(x, y, z, w float32) Vector4 { return Vector4{x, y, z, w} }

// Add returns v + o.
func (v Vector4) Add(o Vector4) Vector4 { return Vector4{v.X + o.X, v.Y + o.Y, v.Z + o.Z, v.W + o.W} }

// Sub returns v - o.
func (v Vector4) Sub(o Vector4) Vector4 { return Vector4{v.X - o.X, v.Y - o.Y, v.Z - o.Z, v.W - o.W} }

// Mul multiplies component by component.
func (v Vector4) Mul(o Vector4) Vector4 {
	return Vector4{float32(v.X * o.X), float32(v.Y * o.Y), float32(v.Z * o.Z), float32(v.W * o.W)}
}

// Scale returns v * s.
func (v Vector4) Scale(s float32) Vector4 {
	return Vector4{float32(v.X * s), float32(v.Y * s), float32(v.Z * s), float32(v.W * s)}
}

// Neg returns -v.
func (v Vector4) Neg() Vector4 { return Vector4{-v.X, -v.Y, -v.Z, -v.W} }

// Dot returns the dot product, summed from X onwards.
func (v Vector4) Dot(o Vector4) float32 {
	return float32(v.X*o.X) + float32(v.Y*o.Y) + float32(v.Z*o.Z) + float32(v.W*o.W)
}

// LengthSq returns the square of the length.
func (v Vector4) LengthSq() float32 { return v.Dot(v) }

// Length returns the Euclidean length.
func (v Vector4) Length() float32 { return Sqrt(v.Dot(v)) }

// Lerp returns v + (o-v)*t. It does not clamp t.
func (v Vector4) Lerp(o Vector4, t float32) Vector4 {
	return Vector4{Lerp(v.X, o.X, t), Lerp(v.Y, o.Y, t), Lerp(v.Z, o.Z, t), Lerp(v.W, o.W, t)}
}

// IsFinite reports whether no component is infinite or NaN.
func (v Vector4) IsFinite() bool {
	return IsFinite(v.X) && IsFinite(v.Y) && IsFinite(v.Z) && IsFinite(v.W)
}

// XYZ drops W, without dividing by it.
func (v Vector4) XYZ() Vector3 { return Vector3{v.X, v.Y, v.Z} }
