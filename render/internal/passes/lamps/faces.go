package lamps

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/geometry"
)

const (
	near  = 0.03 // metres, as in ingot/lamp_shadows_.glsl
	guard = 2    // texels round a face that overlap its neighbours, so that the filter finds no seam
	// widestSpot is the angle from its axis, in radians, past which a spot has a cube.
	widestSpot = 1
)

// shape is where a lamp's faces are.
type shape struct {
	position math32.Vector3
	axis     math32.Vector3 // of its one face, or zero for a cube
	slope    float32        // from the middle of a face to its edge, 1 m ahead
}

func shapeOf(l *Light) shape {
	if l.Axis == (math32.Vector3{}) || l.Angle > widestSpot {
		return shape{position: l.Position, slope: 1}
	}
	return shape{l.Position, l.Axis, math32.Tan(max(l.Angle, 0.01))}
}

func (s *shape) faces() int {
	if s.axis == (math32.Vector3{}) {
		return 6
	}
	return 1
}

// basis is the axes of a face.
type basis struct{ right, down, forward math32.Vector3 }

// cube has the faces in the shader's order.
var cube = func() (faces [6]basis) {
	axes := [...]math32.Vector3{{X: 1}, {Y: 1}, {Z: 1}}
	for i := range faces {
		sign := float32(1 - i%2*2)
		faces[i] = basis{axes[(i/2+1)%3].Scale(sign), axes[(i/2+2)%3], axes[i/2].Scale(sign)}
	}
	return faces
}()

func (s *shape) basis(face int) basis {
	if s.faces() > 1 {
		return cube[face]
	}
	other := math32.Vec3(0, 1, 0)
	if math32.Abs(s.axis.Y) > 0.9 {
		other = math32.Vec3(1, 0, 0)
	}
	right := s.axis.Cross(other).Normalize()
	return basis{right, s.axis.Cross(right), s.axis}
}

// zoom is 1 over the slope of a tile's edge.
func (s *shape) zoom(side int) float32 { return (1 - 2*guard/float32(side)) / s.slope }

// plane passes through the lamp.
func (s *shape) plane(normal math32.Vector3) math32.Vector4 {
	return math32.Vec4(normal.X, normal.Y, normal.Z, -normal.Dot(s.position))
}

// matrix has reversed depth and no far plane, so a float's error is the same share of any distance.
func (s *shape) matrix(face, side int) math32.Matrix4 {
	b, zoom := s.basis(face), s.zoom(side)
	x, y, w := s.plane(b.right.Scale(zoom)), s.plane(b.down.Scale(zoom)), s.plane(b.forward)
	return math32.Matrix4{x.X, y.X, 0, w.X, x.Y, y.Y, 0, w.Y, x.Z, y.Z, 0, w.Z, x.W, y.W, near, w.W}
}

func (s *shape) frustum(face, side int, reach float32) geometry.Frustum {
	m := s.matrix(face, side)
	f := geometry.FrustumOf(&m)
	f[geometry.FarPlane] = s.plane(s.basis(face).forward.Neg()).Add(math32.Vector4{W: reach})
	return f
}

// bounds holds all of the faces.
func (s *shape) bounds(side int, reach float32) (f geometry.Frustum) {
	if s.faces() == 1 {
		return s.frustum(0, side, reach)
	}
	for i := range f {
		f[i] = s.plane(cube[i].forward).Add(math32.Vector4{W: reach})
	}
	return f
}

// isIn returns false only if all of a face's pyramid is outside a frustum.
func (s *shape) isIn(f *geometry.Frustum, face, side int, reach float32) bool {
	b, slope := s.basis(face), 1/s.zoom(side)
	for _, plane := range f {
		n := plane.XYZ()
		rise := n.Dot(b.forward) + slope*(math32.Abs(n.Dot(b.right))+math32.Abs(n.Dot(b.down)))
		if n.Dot(s.position)+plane.W+max(rise, 0)*reach < 0 {
			return false
		}
	}
	return true
}
