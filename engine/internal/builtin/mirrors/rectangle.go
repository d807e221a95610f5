package mirrors

import (
	"cmp"

	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// rectangle is a mirror's place in the world.
type rectangle struct {
	matrix         math32.Matrix4 // from the square of -1 to 1, with no change of hand
	middle, normal math32.Vector3
	corners        [4]math32.Vector3
}

// newRectangle reports false for one that has no area, or is not finite.
func newRectangle(m math32.Matrix4, size math32.Vector2) (rectangle, bool) {
	x, y := m.MulDirection(math32.Vec3(size.X/2, 0, 0)), m.MulDirection(math32.Vec3(0, size.Y/2, 0))
	if x.Cross(y).Dot(m.MulDirection(math32.Vec3(0, 0, 1))) < 0 {
		x = x.Neg()
	}
	at, n := m.Translation(), x.Cross(y).Normalize()
	return rectangle{
		matrix: math32.Matrix4{x.X, x.Y, x.Z, 0, y.X, y.Y, y.Z, 0, n.X, n.Y, n.Z, 0, at.X, at.Y, at.Z, 1},
		middle: at, normal: n,
		corners: [...]math32.Vector3{at.Add(x).Add(y), at.Add(x).Sub(y), at.Sub(x).Add(y), at.Sub(x).Sub(y)},
	}, n.LengthSq() > 0.5 && at.IsFinite()
}

func (r *rectangle) bounds() math32.Box3 { return math32.BoundPoints(r.corners[:]) }

// inView is false if the camera is behind it, or its corners are all outside one plane of the frustum.
func (r *rectangle) inView(v *scene.View) bool {
	c := &v.Camera
	toCamera := c.Rotation.OrIdentity().Normalize().Conjugate()
	if c.Position.Sub(r.middle).Dot(r.normal) <= 0 {
		return false
	}
	outside := 1<<6 - 1
	for _, corner := range r.corners {
		p, up := toCamera.Rotate(corner.Sub(c.Position)), halfHeight(c)
		if !(c.Height > 0) {
			up *= -p.Z
		}
		right := up * float32(v.Viewport.Dx()) / float32(v.Viewport.Dy())
		for side, beyond := range [...]bool{p.X > right, p.X < -right, p.Y > up, p.Y < -up, p.Z > 0, -p.Z > cmp.Or(c.Far, render.DefaultFar)} {
			if !beyond {
				outside &^= 1 << side
			}
		}
	}
	return outside == 0
}
