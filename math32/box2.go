package math32

// Box2 is an axis-aligned rectangle that includes its edges.
type Box2 struct{ Min, Max Vector2 }

// Rect returns the box whose least corner is (x, y).
func Rect(x, y, width, height float32) Box2 {
	return Box2{Vector2{x, y}, Vector2{x + width, y + height}}
}

// IsEmpty reports whether the box holds no point at all.
func (b Box2) IsEmpty() bool { return b.Min.X > b.Max.X || b.Min.Y > b.Max.Y }

// Center returns the middle of the box.
func (b Box2) Center() Vector2 { return b.Min.Add(b.Max).Scale(0.5) }

// Size returns the width and height, or zero if the box is empty.
func (b Box2) Size() Vector2 {
	if b.IsEmpty() {
		return Vector2{}
	}
	return b.Max.Sub(b.Min)
}

// Union returns the smallest box that holds both.
func (b Box2) Union(o Box2) Box2 { return Box2{b.Min.Min(o.Min), b.Max.Max(o.Max)} }

// Intersect returns what the boxes share, which is empty if they do not overlap.
func (b Box2) Intersect(o Box2) Box2 { return Box2{b.Min.Max(o.Min), b.Max.Min(o.Max)} }

// Expand moves every edge outwards by margin.
func (b Box2) Expand(margin float32) Box2 {
	m := Vector2{margin, margin}
	return Box2{b.Min.Sub(m), b.Max.Add(m)}
}

// Contains reports whether p is in the box or on it.
func (b Box2) Contains(p Vector2) bool { return b.Overlaps(Box2{p, p}) }

// Overlaps reports whether the boxes share a point. Touching counts.
func (b Box2) Overlaps(o Box2) bool {
	return b.Min.X <= o.Max.X && b.Min.Y <= o.Max.Y && o.Min.X <= b.Max.X && o.Min.Y <= b.Max.Y
}
