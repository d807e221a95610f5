// Package surface measures distances between points, triangles and whole surfaces.
//
// It works in 64 bits, which slivers need. Products are converted, so that no
// processor fuses them into sums and all give the same bits.
package surface

import (
	"math"

	"github.com/ingot3d/ingot/math32"
)

// Vec is a point or a direction.
type Vec struct{ X, Y, Z float64 }

// Widen converts a vector of 32 bits.
func Widen(v math32.Vector3) Vec { return Vec{float64(v.X), float64(v.Y), float64(v.Z)} }

// Narrow converts v to 32 bits.
func (v Vec) Narrow() math32.Vector3 { return math32.Vec3(float32(v.X), float32(v.Y), float32(v.Z)) }

// Add returns v + o.
func (v Vec) Add(o Vec) Vec { return Vec{v.X + o.X, v.Y + o.Y, v.Z + o.Z} }

// Sub returns v - o.
func (v Vec) Sub(o Vec) Vec { return Vec{v.X - o.X, v.Y - o.Y, v.Z - o.Z} }

// Scale returns v times s.
func (v Vec) Scale(s float64) Vec { return Vec{float64(v.X * s), float64(v.Y * s), float64(v.Z * s)} }

// Dot returns the scalar product.
func (v Vec) Dot(o Vec) float64 { return float64(v.X*o.X) + float64(v.Y*o.Y) + float64(v.Z*o.Z) }

// Cross returns the vector product.
func (v Vec) Cross(o Vec) Vec {
	return Vec{float64(v.Y*o.Z) - float64(v.Z*o.Y), float64(v.Z*o.X) - float64(v.X*o.Z), float64(v.X*o.Y) - float64(v.Y*o.X)}
}

// Square returns the square of v's length.
func (v Vec) Square() float64 { return v.Dot(v) }

// Length returns v's length.
func (v Vec) Length() float64 { return math.Sqrt(v.Dot(v)) }

// Unit returns v's direction, or zero if it has none.
func (v Vec) Unit() Vec {
	if length := v.Length(); length > 0 {
		return v.Scale(1 / length)
	}
	return Vec{}
}
