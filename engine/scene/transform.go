package scene

import (
	"math"
	"reflect"

	"github.com/ingot3d/ingot/math32"
)

// Transform places an entity relative to its parent, or to the world if it has
// none. Every entity that a scene spawns, loads or instantiates has one.
//
// In a literal, such as Transform{Position: p}, an all-zero Scale stands for 1, and the scene
// fills that in. In any other Transform, whether from [At], [Transform.WithScale] or
// an entity, a Scale that is set to zero is zero: the entity and all beneath it are
// neither drawn, picked nor solid until it grows again. Comparing two Transforms does not
// tell a literal from the others.
//
// On a body it is the simulated pose as of the last fixed step. Writing it
// teleports a dynamic or static body, and drives a kinematic one there over the
// next step. The same happens to every body beneath the entity. Physics never writes Scale.
type Transform struct {
	Position math32.Vector3    // metres
	Rotation math32.Quaternion // of any length; all zero means none
	Scale    math32.Vector3

	// sized is negative zero if Scale is to be taken as it stands. A write to a field keeps it and
	// a literal clears it, which nothing outside the value could tell apart. A bool would make
	// Transforms with equal fields unequal.
	sized float32 `json:"-"`
}

var transformType = reflect.TypeFor[Transform]()

// At returns a Transform at a position, with the identity rotation and a scale of 1.
func At(x, y, z float32) Transform {
	return Transform{Position: math32.Vec3(x, y, z), Rotation: math32.QuatIdentity()}.WithScale(math32.Vec3(1, 1, 1))
}

// WithScale returns t with a Scale that is taken as it stands, even if it is all zero.
func (t Transform) WithScale(scale math32.Vector3) Transform {
	t.Scale, t.sized = scale, math.Float32frombits(1<<31)
	return t
}

func (t *Transform) isLiteral() bool { return math.Float32bits(t.sized) == 0 }

// Filled returns t with what an all-zero rotation, or a literal's all-zero scale, stands for in its place.
func (t Transform) Filled() Transform {
	t.Rotation = t.Rotation.OrIdentity()
	if t.isLiteral() {
		return t.WithScale(t.Scale.OrOne())
	}
	return t
}

func (t *Transform) isFinite() bool {
	return t.Position.IsFinite() && t.Rotation.IsFinite() && t.Scale.IsFinite()
}

// LookAt returns t turned so that -Z points at target, with +Y upward.
func (t Transform) LookAt(target math32.Vector3) Transform {
	t.Rotation = math32.QuatLookAt(target.Sub(t.Position), math32.Vec3(0, 1, 0))
	return t
}

// Forward returns the direction of -Z.
func (t Transform) Forward() math32.Vector3 {
	return t.Rotation.Normalize().Rotate(math32.Vec3(0, 0, -1))
}

// Angle returns the turn about Z, as a [Sprite] has it: that of the X axis as seen
// from +Z, from -π to π, anticlockwise where Y is up.
func (t Transform) Angle() float32 {
	q := t.Rotation
	if q.X == 0 && q.Y == 0 && q.Z == 0 {
		return 0
	}
	sin := float32(q.X*q.Y) + float32(q.W*q.Z)
	cos := float32(q.W*q.W) + float32(q.X*q.X) - float32(q.Y*q.Y) - float32(q.Z*q.Z)
	return math32.Atan2(2*sin, cos)
}

// WithAngle returns t with a Rotation of only that many radians about Z.
func (t Transform) WithAngle(angle float32) Transform {
	t.Rotation = math32.QuatAxisAngle(math32.Vec3(0, 0, 1), angle)
	return t
}

// Matrix returns the matrix that scales, then rotates, then moves.
func (t Transform) Matrix() math32.Matrix4 {
	if !t.isLiteral() && t.Scale == (math32.Vector3{}) {
		return math32.Matrix4{12: t.Position.X, 13: t.Position.Y, 14: t.Position.Z, 15: 1}
	}
	return math32.Mat4Compose(t.Position, t.Rotation, t.Scale)
}
