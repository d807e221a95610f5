package math32

// Vector3 is a point or direction in space.
type Vector3 struct{ X, Y, Z float32 }

// Vec3 returns the vector (x, y, z).
func Vec3(x, y, z float32) Vector3 { return Vector3{x, y, z} }

// Add returns v + o.
func (v Vector3) Add(o Vector3) Vector3 { return Vector3{v.X + o.X, v.Y + o.Y, v.Z + o.Z} }

// Sub returns v - o.
func (v Vector3) Sub(o Vector3) Vector3 { return Vector3{v.X - o.X, v.Y - o.Y, v.Z - o.Z} }

// Mul multiplies component by component.
func (v Vector3) Mul(o Vector3) Vector3 {
	return Vector3{float32(v.X * o.X), float32(v.Y * o.Y), float32(v.Z * o.Z)}
}

// Scale returns v * s.
func (v Vector3) Scale(s float32) Vector3 {
	return Vector3{float32(v.X * s), float32(v.Y * s), float32(v.Z * s)}
}

// Neg returns -v.
func (v Vector3) Neg() Vector3 { return Vector3{-v.X, -v.Y, -v.Z} }

// Dot returns the dot product, summed from X onwards.
func (v Vector3) Dot(o Vector3) float32 {
	return float32(v.X*o.X) + float32(v.Y*o.Y) + float32(v.Z*o.Z)
}

// LengthSq returns the square of the length.
func (v Vector3) LengthSq() float32 { return v.Dot(v) }

// Length returns the Euclidean length.
func (v Vector3) Length() float32 { return Sqrt(v.Dot(v)) }

// Lerp returns v + (o-v)*t. It does not clamp t.
func (v Vector3) Lerp(o Vector3, t float32) Vector3 {
	return Vector3{Lerp(v.X, o.X, t), Lerp(v.Y, o.Y, t), Lerp(v.Z, o.Z, t)}
}

// IsFinite reports whether no component is infinite or NaN.
func (v Vector3) IsFinite() bool { return IsFinite(v.X) && IsFinite(v.Y) && IsFinite(v.Z) }

// Div divides component by component.
func (v Vector3) Div(o Vector3) Vector3 { return Vector3{v.X / o.X, v.Y / o.Y, v.Z / o.Z} }

// AddScaled returns v + o*s.
func (v Vector3) AddScaled(o Vector3, s float32) Vector3 {
	return Vector3{v.X + float32(o.X*s), v.Y + float32(o.Y*s), v.Z + float32(o.Z*s)}
}

// Distance returns the distance between two points.
func (v Vector3) Distance(o Vector3) float32 { return v.Sub(o).Length() }

// Normalize returns the unit vector along v, however long or short v is. The
// zero vector stays zero.
func (v Vector3) Normalize() Vector3 {
	lengthSq := v.Dot(v)
	if lengthSq < minLengthSq || lengthSq > MaxFloat32 {
		largest := v.Abs().MaxComponent()
		if largest == 0 {
			return Vector3{}
		}
		v = Vector3{v.X / largest, v.Y / largest, v.Z / largest}
		lengthSq = v.Dot(v)
	}
	length := Sqrt(lengthSq)
	return Vector3{v.X / length, v.Y / length, v.Z / length}
}

// Min applies [Min] to each pair of components.
func (v Vector3) Min(o Vector3) Vector3 { return Vector3{Min(v.X, o.X), Min(v.Y, o.Y), Min(v.Z, o.Z)} }

// Max applies [Max] to each pair of components.
func (v Vector3) Max(o Vector3) Vector3 { return Vector3{Max(v.X, o.X), Max(v.Y, o.Y), Max(v.Z, o.Z)} }

// Abs applies [Abs] to each component.
func (v Vector3) Abs() Vector3 { return Vector3{Abs(v.X), Abs(v.Y), Abs(v.Z)} }

// Cross returns the right-handed cross product v × o.
func (v Vector3) Cross(o Vector3) Vector3 {
	return Vector3{
		float32(v.Y*o.Z) - float32(v.Z*o.Y),
		float32(v.Z*o.X) - float32(v.X*o.Z),
		float32(v.X*o.Y) - float32(v.Y*o.X),
	}
}

// MinComponent returns the least of X, Y and Z.
func (v Vector3) MinComponent() float32 { return Min(Min(v.X, v.Y), v.Z) }

// MaxComponent returns the greatest of X, Y and Z.
func (v Vector3) MaxComponent() float32 { return Max(Max(v.X, v.Y), v.Z) }

// Perpendicular returns a unit vector at right angles to v, or zero for zero.
func (v Vector3) Perpendicular() Vector3 {
	if Abs(v.X) > Abs(v.Z) {
		return Vector3{-v.Y, v.X, 0}.Normalize()
	}
	return Vector3{0, -v.Z, v.Y}.Normalize()
}

// OrOne returns v, or (1, 1, 1) if v is zero: an all-zero scale means none.
func (v Vector3) OrOne() Vector3 {
	if v == (Vector3{}) {
		return Vector3{1, 1, 1}
	}
	return v
}

// Vector4 appends w: 1 for a point, 0 for a direction.
func (v Vector3) Vector4(w float32) Vector4 { return Vector4{v.X, v.Y, v.Z, w} }

// minLengthSq is the squared length below which underflow costs precision.
const minLengthSq = 0x1p-100
