package math32

// Mat4LookAt returns the view matrix of a camera at eye that faces target: it takes
// eye to the origin and target onto -Z. Up is treated as by [QuatLookAt].
func Mat4LookAt(eye, target, up Vector3) Matrix4 {
	inverse := QuatLookAt(target.Sub(eye), up).Conjugate()
	return Mat4Compose(inverse.Rotate(eye.Neg()), inverse, Vector3{})
}

// Mat4Perspective returns the projection of a camera that looks along -Z, with a
// vertical field of view of fovY radians and aspect as width over height.
//
// Depth runs from 0 at distance near to 1 at distance far, as in Vulkan. Swap
// the two for reversed depth; either may be +Inf. Y stays up, so a Vulkan
// renderer flips its viewport or negates element 5.
func Mat4Perspective(fovY, aspect, near, far float32) Matrix4 {
	focal := 1 / Tan(float32(fovY*0.5))
	m := Matrix4{0: focal / aspect, 5: focal, 11: -1}
	switch {
	case far > MaxFloat32:
		m[10], m[14] = -1, -near
	case near > MaxFloat32:
		m[10], m[14] = 0, far
	default:
		m[10] = far / (near - far)
		m[14] = float32(near * m[10])
	}
	return m
}

// Mat4Orthographic returns the parallel projection of a box in front of a camera
// that looks along -Z. Depth and Y are as for [Mat4Perspective], but both distances
// must be finite.
func Mat4Orthographic(left, right, bottom, top, near, far float32) Matrix4 {
	return Matrix4{
		0:  2 / (right - left),
		5:  2 / (top - bottom),
		10: 1 / (near - far),
		12: (left + right) / (left - right),
		13: (bottom + top) / (bottom - top),
		14: near / (near - far),
		15: 1,
	}
}
