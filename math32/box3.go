package math32

// Box3 is an axis-aligned box that includes its faces. The zero value holds the
// origin alone; to gather bounds, start from [EmptyBox3].
type Box3 struct{ Min, Max Vector3 }

// EmptyBox3 returns the box that holds nothing and changes no union.
func EmptyBox3() Box3 {
	return Box3{Vector3{MaxFloat32, MaxFloat32, MaxFloat32}, Vector3{-MaxFloat32, -MaxFloat32, -MaxFloat32}}
}

// BoundPoints returns the smallest box that holds every point.
func BoundPoints(points []Vector3) Box3 {
	b := EmptyBox3()
	for _, p := range points {
		b = b.Include(p)
	}
	return b
}

// IsEmpty reports whether the box holds no point at all.
func (b Box3) IsEmpty() bool { return b.Min.X > b.Max.X || b.Min.Y > b.Max.Y || b.Min.Z > b.Max.Z }

// Center returns the middle of the box.
func (b Box3) Center() Vector3 { return b.Min.Add(b.Max).Scale(0.5) }

// Size returns the length of each edge, or zero if the box is empty.
func (b Box3) Size() Vector3 {
	if b.IsEmpty() {
		return Vector3{}
	}
	return b.Max.Sub(b.Min)
}

// Include returns the smallest box that holds b and p.
func (b Box3) Include(p Vector3) Box3 {
	return inlined(p, b, func(p Vector3, b Box3) Box3 { return Box3{p.Min(b.Min), p.Max(b.Max)} })
}

// Union returns the smallest box that holds both.
func (b Box3) Union(o Box3) Box3 {
	return inlined(b, o, func(b, o Box3) Box3 { return Box3{b.Min.Min(o.Min), b.Max.Max(o.Max)} })
}

// Expand moves every face outwards by margin.
func (b Box3) Expand(margin float32) Box3 {
	m := Vector3{margin, margin, margin}
	return Box3{b.Min.Sub(m), b.Max.Add(m)}
}

// Contains reports whether p is in the box or on it.
func (b Box3) Contains(p Vector3) bool { return b.ContainsBox(Box3{p, p}) }

// ContainsBox reports whether no part of o is outside b.
func (b Box3) ContainsBox(o Box3) bool {
	return b.Min.X <= o.Min.X && b.Min.Y <= o.Min.Y && b.Min.Z <= o.Min.Z &&
		o.Max.X <= b.Max.X && o.Max.Y <= b.Max.Y && o.Max.Z <= b.Max.Z
}

// Overlaps reports whether the boxes share a point. Touching counts.
func (b Box3) Overlaps(o Box3) bool {
	return b.Min.X <= o.Max.X && b.Min.Y <= o.Max.Y && b.Min.Z <= o.Max.Z &&
		o.Min.X <= b.Max.X && o.Min.Y <= b.Max.Y && o.Min.Z <= b.Max.Z
}

// Transform returns the bounds of b's corners under an affine matrix, by Arvo's
// method. An empty box stays empty.
func (b Box3) Transform(m Matrix4) Box3 {
	if b.IsEmpty() {
		return EmptyBox3()
	}
	out := Box3{m.Translation(), m.Translation()}
	for c, span := range [3]Vector2{{b.Min.X, b.Max.X}, {b.Min.Y, b.Max.Y}, {b.Min.Z, b.Max.Z}} {
		axis := m.Column(c).XYZ()
		p, q := axis.Scale(span.X), axis.Scale(span.Y)
		out = Box3{out.Min.Add(p.Min(q)), out.Max.Add(p.Max(q))}
	}
	return out
}
