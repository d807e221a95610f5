package births

import "github.com/ingot3d/ingot/math32"

// Pose is where an emitter is, in the space of its particles.
type Pose struct {
	Position math32.Vector3
	Rotation math32.Quaternion
	Scale    math32.Vector3
}

// Origin returns the pose that changes nothing.
func Origin() Pose { return Pose{Rotation: math32.Quaternion{W: 1}, Scale: math32.Vec3(1, 1, 1)} }

// PoseOf returns that of a matrix, without its shear.
func PoseOf(m math32.Matrix4) (p Pose) {
	p.Position, p.Rotation, p.Scale = m.Decompose()
	return p
}

// Lerp returns the pose that is a share of the way to another.
func (p Pose) Lerp(to Pose, share float32) Pose {
	if p == to {
		return p
	}
	return Pose{p.Position.Lerp(to.Position, share), p.Rotation.Slerp(to.Rotation, share), p.Scale.Lerp(to.Scale, share)}
}

// Magnification returns the most by which the pose lengthens anything.
func (p Pose) Magnification() float32 { return p.Scale.Abs().MaxComponent() }

// Undo returns the vector that the pose turns and scales into v. It is zero along an axis that the pose flattens.
func (p Pose) Undo(v math32.Vector3) math32.Vector3 {
	over := func(x, scale float32) float32 {
		if math32.Abs(scale) < 1e-9 {
			return 0
		}
		return x / scale
	}
	v = p.Rotation.Conjugate().Rotate(v)
	return math32.Vec3(over(v.X, p.Scale.X), over(v.Y, p.Scale.Y), over(v.Z, p.Scale.Z))
}
