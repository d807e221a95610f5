package geom

import "github.com/ingot3d/ingot/math32"

type vec = math32.Vector3

// Frame is a rigid transform: the X, Y and Z axes, then the origin.
type Frame [4]vec

// Set makes f turn by the unit quaternion q and then move to origin.
func (f *Frame) Set(origin vec, q math32.Quaternion) {
	x, y, z := q.X+q.X, q.Y+q.Y, q.Z+q.Z
	xx, yy, zz := float32(q.X*x), float32(q.Y*y), float32(q.Z*z)
	xy, xz, yz := float32(q.X*y), float32(q.X*z), float32(q.Y*z)
	wx, wy, wz := float32(q.W*x), float32(q.W*y), float32(q.W*z)
	f[0] = vec{X: 1 - (yy + zz), Y: xy + wz, Z: xz - wy}
	f[1] = vec{X: xy - wz, Y: 1 - (xx + zz), Z: yz + wx}
	f[2] = vec{X: xz + wy, Y: yz - wx, Z: 1 - (xx + yy)}
	f[3] = origin
}

// SetInverse makes f undo o, which must be another Frame.
func (f *Frame) SetInverse(o *Frame) {
	f[0] = vec{X: o[0].X, Y: o[1].X, Z: o[2].X}
	f[1] = vec{X: o[0].Y, Y: o[1].Y, Z: o[2].Y}
	f[2] = vec{X: o[0].Z, Y: o[1].Z, Z: o[2].Z}
	f[3] = o.Unturn(o[3]).Neg()
}

// Turn rotates a direction out of the frame.
func (f *Frame) Turn(v vec) math32.Vector3 {
	return f[0].Scale(v.X).AddScaled(f[1], v.Y).AddScaled(f[2], v.Z)
}

// Unturn rotates a direction into the frame.
func (f *Frame) Unturn(v vec) math32.Vector3 {
	return vec{X: f[0].Dot(v), Y: f[1].Dot(v), Z: f[2].Dot(v)}
}

// Apply moves a point out of the frame.
func (f *Frame) Apply(p vec) math32.Vector3 {
	return f[3].AddScaled(f[0], p.X).AddScaled(f[1], p.Y).AddScaled(f[2], p.Z)
}

// Relative is o as seen from f.
func (f *Frame) Relative(o *Frame) Frame {
	return Frame{f.Unturn(o[0]), f.Unturn(o[1]), f.Unturn(o[2]), f.Unturn(o[3].Sub(f[3]))}
}

// Bound returns the box around a box of the frame.
func (f *Frame) Bound(center, half vec) math32.Box3 {
	center = f.Apply(center)
	half = f[0].Abs().Scale(half.X).AddScaled(f[1].Abs(), half.Y).AddScaled(f[2].Abs(), half.Z)
	return math32.Box3{Min: center.Sub(half), Max: center.Add(half)}
}

// Identity is the frame that changes nothing.
func Identity() Frame { return Frame{{X: 1}, {Y: 1}, {Z: 1}, {}} }

// Pose is a rigid transform that is cheap to store and to compose.
type Pose struct {
	Position vec
	Rotation math32.Quaternion
}

// Mul is o followed by p.
func (p Pose) Mul(o Pose) Pose { return Pose{p.Apply(o.Position), p.Rotation.Mul(o.Rotation)} }

// Apply moves a point out of the pose.
func (p Pose) Apply(v vec) math32.Vector3 { return p.Position.Add(p.Rotation.Rotate(v)) }

// Turned is false for a pose that only shifts, as that of most ground does.
func (p Pose) Turned() bool { return p.Rotation.W != 1 || p.Rotation != math32.Quaternion{W: 1} }

// Unturn rotates a direction into the pose.
func (p Pose) Unturn(v vec) math32.Vector3 {
	if !p.Turned() {
		return v
	}
	return p.Rotation.Conjugate().Rotate(v)
}

// Relative is o as seen from p.
func (p Pose) Relative(o Pose) Pose {
	if !p.Turned() {
		return Pose{o.Position.Sub(p.Position), o.Rotation}
	}
	inverse := p.Rotation.Conjugate()
	return Pose{inverse.Rotate(o.Position.Sub(p.Position)), inverse.Mul(o.Rotation)}
}

// Frame returns p as a Frame.
func (p Pose) Frame() (f Frame) {
	f.Set(p.Position, p.Rotation)
	return f
}
