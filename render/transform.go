package render

import (
	"math"
	"unsafe"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/geometry"
)

// Transform scales, then rotates, then moves. An all-zero rotation means none, and so does
// the all-zero scale of a literal. A scale that mirrors keeps the front faces outward.
type Transform struct {
	Position math32.Vector3
	Rotation math32.Quaternion
	Scale    math32.Vector3

	// sized is negative zero if Scale is to be taken as it stands. A bool would make
	// Transforms with equal fields unequal.
	sized float32
}

// WithScale returns p with a Scale that is taken as it stands, now and after later writes
// to the field. At zero nothing is drawn, so use it for what shrinks away.
func (p Transform) WithScale(scale math32.Vector3) Transform {
	p.Scale, p.sized = scale, math.Float32frombits(1<<31)
	return p
}

// This compiles only while the two types are of one size.
var _ [unsafe.Sizeof(geometry.Pose{})]byte = [unsafe.Sizeof(Transform{})]byte{}

func (p *Transform) pose() *geometry.Pose { return (*geometry.Pose)(unsafe.Pointer(p)) }
