package geom

import "math"

// point64 is a vector for building, where float32 would lose thin triangles.
// Its products are rounded one by one, as everywhere, so that none is fused.
type point64 struct{ x, y, z float64 }

func widen(v vec) point64 { return point64{float64(v.X), float64(v.Y), float64(v.Z)} }

func (a point64) narrow() vec           { return vec{X: float32(a.x), Y: float32(a.y), Z: float32(a.z)} }
func (a point64) add(b point64) point64 { return point64{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a point64) sub(b point64) point64 { return point64{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a point64) length() float64       { return math.Sqrt(a.dot(a)) }

func (a point64) dot(b point64) float64 {
	return float64(a.x*b.x) + float64(a.y*b.y) + float64(a.z*b.z)
}

func (a point64) cross(b point64) point64 {
	return point64{
		float64(a.y*b.z) - float64(a.z*b.y),
		float64(a.z*b.x) - float64(a.x*b.z),
		float64(a.x*b.y) - float64(a.y*b.x),
	}
}

func (a point64) unit() point64 {
	if l := a.length(); l > 0 {
		return point64{a.x / l, a.y / l, a.z / l}
	}
	return a
}
