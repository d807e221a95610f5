package render

import (
	"math"

	"github.com/ingot3d/ingot/math32"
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

func (p *Transform) matrix() math32.Matrix4 {
	if math.Float32bits(p.sized) != 0 && p.Scale == (math32.Vector3{}) {
		return math32.Matrix4{12: p.Position.X, 13: p.Position.Y, 14: p.Position.Z, 15: 1}
	}
	return math32.Mat4Compose(p.Position, p.Rotation, p.Scale)
}

func (p *Transform) mirrors() bool { return p.Scale.X*p.Scale.Y*p.Scale.Z < 0 }
