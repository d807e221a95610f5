package render

import (
	"cmp"
	"fmt"
	"math"

	"github.com/ingot3d/ingot/math32"
)

// Camera is a point of view. The zero value has perspective, is at the origin and looks along -Z.
type Camera struct {
	Position    math32.Vector3
	Rotation    math32.Quaternion
	FieldOfView float32 // vertical, in radians; 0 means 60 degrees
	Height      float32 // metres from the bottom of the view to its top; above 0 it makes the camera orthographic
	Near        float32 // metres to the nearest thing drawn; 0 means 0.1
	Far         float32 // metres to the farthest, which may be infinite; 0 means 1000
}

// LookAt returns the camera turned to face target, and upright.
func (c Camera) LookAt(target math32.Vector3) Camera {
	c.Rotation = math32.QuatLookAt(target.Sub(c.Position), math32.Vector3{})
	return c
}

// Ray returns the ray from the camera through a point in a picture of the given size.
// The point is in pixels from the top left corner, and the direction is a unit vector.
func (c Camera) Ray(pixel math32.Vector2, width, height int) math32.Ray {
	c = c.withDefaults()
	local := math32.Vec3(pixel.X-float32(width)/2, float32(height)/2-pixel.Y, -c.focalLength(height))
	if c.orthographic() {
		offset := math32.Vec3(local.X, local.Y, 0).Scale(1 / c.focalLength(height))
		return math32.Ray{Origin: c.Position.Add(c.Rotation.Rotate(offset)), Direction: c.Rotation.Rotate(math32.Vec3(0, 0, -1))}
	}
	return math32.Ray{Origin: c.Position, Direction: c.Rotation.Rotate(local.Normalize())}
}

// WorldToScreen returns where a point falls in a picture of the given size, in pixels from
// the top left corner. It returns false for a point that is not in front of the camera.
func (c Camera) WorldToScreen(p math32.Vector3, width, height int) (pixel math32.Vector2, inFront bool) {
	c = c.withDefaults()
	local := c.Rotation.Conjugate().Rotate(p.Sub(c.Position))
	if !(local.Z < 0) {
		return math32.Vector2{}, false
	}
	scale := c.focalLength(height)
	if !c.orthographic() {
		scale /= -local.Z
	}
	return math32.Vec2(float32(width)/2+local.X*scale, float32(height)/2-local.Y*scale), true
}

// focalLength is in pixels.
func (c Camera) focalLength(height int) float32 {
	return float32(max(height, 1)) / 2 / c.halfHeight()
}

func (c Camera) withDefaults() Camera {
	c.Rotation = c.Rotation.OrIdentity().Normalize()
	c.FieldOfView = cmp.Or(c.FieldOfView, DefaultFieldOfView)
	c.Near, c.Far = cmp.Or(c.Near, DefaultNear), cmp.Or(c.Far, DefaultFar)
	return c
}

func (c Camera) check() error {
	switch {
	case !(c.FieldOfView > 0 && c.FieldOfView < math.Pi):
		return fmt.Errorf("camera: field of view %v is not between 0 and pi; give it in radians", c.FieldOfView)
	case !(c.Near > 0 && c.Far > c.Near):
		return fmt.Errorf("camera: near is %v and far is %v; near must be above 0 and below far", c.Near, c.Far)
	case !(c.Height >= 0) || !math32.IsFinite(c.Height):
		return fmt.Errorf("camera: height is %v; give metres, or 0 for perspective", c.Height)
	case c.orthographic() && !math32.IsFinite(c.Far):
		return fmt.Errorf("camera: far is %v; an orthographic camera needs a finite one", c.Far)
	case !c.Position.IsFinite() || !c.Rotation.IsFinite():
		return fmt.Errorf("camera: position %v or rotation %v is not finite", c.Position, c.Rotation)
	}
	return nil
}

// viewProjection has reversed depth, which spreads a float's precision evenly over distance.
func (c Camera) viewProjection(aspect float32) math32.Matrix4 {
	projection := math32.Mat4Perspective(c.FieldOfView, aspect, c.Far, c.Near)
	if h := c.halfHeight(); c.orthographic() {
		projection = math32.Mat4Orthographic(-h*aspect, h*aspect, -h, h, c.Far, c.Near)
	}
	projection[5] = -projection[5] // Vulkan's Y points down
	inverse := c.Rotation.Conjugate()
	return projection.Mul(math32.Mat4Compose(inverse.Rotate(c.Position.Neg()), inverse, math32.Vector3{}))
}

// sphere returns the least sphere round the view between two depths. Its centre is on the axis.
func (c Camera) sphere(near, far, aspect float32) (depth, radius float32) {
	cornerSq := c.halfHeight() * c.halfHeight() * (1 + aspect*aspect)
	depth = (near + far) / 2
	if !c.orthographic() {
		depth, cornerSq = min(depth*(1+cornerSq), far), cornerSq*far*far
	}
	return depth, math32.Sqrt((far-depth)*(far-depth) + cornerSq)
}

func (c Camera) orthographic() bool { return c.Height > 0 }

// halfHeight is that of the view 1 m ahead.
func (c Camera) halfHeight() float32 {
	if c.orthographic() {
		return c.Height / 2
	}
	return math32.Tan(c.FieldOfView / 2)
}
