package math32

// Vector2 is a point or direction in the plane.
type Vector2 struct{ X, Y float32 }

// Vec2 returns the vector (x, y).
func Vec2(x, y float32) Vector2 { return Vector2{x, y} }

// Add returns v + o.
func (v Vector2) Add(o Vector2) Vector2 { return Vector2{v.X + o.X, v.Y + o.Y} }

// Sub returns v - o.
func (v Vector2) Sub(o Vector2) Vector2 { return Vector2{v.X - o.X, v.Y - o.Y} }

// Mul multiplies component by component.
func (v Vector2) Mul(o Vector2) Vector2 {
	return Vector2{float32(v.X * o.X), float32(v.Y * o.Y)}
}

// Scale returns v * s.
func (v Vector2) Scale(s float32) Vector2 {
	return Vector2{float32(v.X * s), float32(v.Y * s)}
}

// Neg returns -v.
func (v Vector2) Neg() Vector2 { return Vector2{-v.X, -v.Y} }

// Dot returns the dot product, summed from X onwards.
func (v Vector2) Dot(o Vector2) float32 {
	return float32(v.X*o.X) + float32(v.Y*o.Y)
}

// LengthSq returns the square of the length.
func (v Vector2) LengthSq() float32 { return v.Dot(v) }

// Length returns the Euclidean length.
func (v Vector2) Length() float32 { return Sqrt(v.Dot(v)) }

// Lerp returns v + (o-v)*t. It does not clamp t.
func (v Vector2) Lerp(o Vector2, t float32) Vector2 {
	return Vector2{Lerp(v.X, o.X, t), Lerp(v.Y, o.Y, t)}
}

// IsFinite reports whether no component is infinite or NaN.
func (v Vector2) IsFinite() bool { return IsFinite(v.X) && IsFinite(v.Y) }

// Div divides component by component.
func (v Vector2) Div(o Vector2) Vector2 { return Vector2{v.X / o.X, v.Y / o.Y} }

// AddScaled returns v + o*s.
func (v Vector2) AddScaled(o Vector2, s float32) Vector2 {
	return Vector2{v.X + float32(o.X*s), v.Y + float32(o.Y*s)}
}

// Distance returns the distance between two points.
func (v Vector2) Distance(o Vector2) float32 { return v.Sub(o).Length() }

// Normalize returns the unit vector along v, however long or short v is. The
// zero vector stays zero.
func (v Vector2) Normalize() Vector2 {
	lengthSq := v.Dot(v)
	if lengthSq < minLengthSq || lengthSq > MaxFloat32 {
		largest := Max(Abs(v.X), Abs(v.Y))
		if largest == 0 {
			return Vector2{}
		}
		v = Vector2{v.X / largest, v.Y / largest}
		lengthSq = v.Dot(v)
	}
	length := Sqrt(lengthSq)
	return Vector2{v.X / length, v.Y / length}
}

// Min applies [Min] to each pair of components.
func (v Vector2) Min(o Vector2) Vector2 { return Vector2{Min(v.X, o.X), Min(v.Y, o.Y)} }

// Max applies [Max] to each pair of components.
func (v Vector2) Max(o Vector2) Vector2 { return Vector2{Max(v.X, o.X), Max(v.Y, o.Y)} }

// Abs applies [Abs] to each component.
func (v Vector2) Abs() Vector2 { return Vector2{Abs(v.X), Abs(v.Y)} }

// Cross returns the signed area of the parallelogram on v and o, which is
// positive when the turn from v to o is that from +X to +Y.
func (v Vector2) Cross(o Vector2) float32 { return float32(v.X*o.Y) - float32(v.Y*o.X) }

// Angle returns the angle from +X to v, in [-Pi, Pi].
func (v Vector2) Angle() float32 { return Atan2(v.Y, v.X) }

// Rotate turns v by angle radians, from +X towards +Y.
func (v Vector2) Rotate(angle float32) Vector2 {
	sin, cos := Sincos(angle)
	return v.Scale(cos).AddScaled(Vector2{-v.Y, v.X}, sin)
}
