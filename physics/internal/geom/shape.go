// Package geom builds the immutable geometry of shapes and works out their mass.
package geom

import "github.com/ingot3d/ingot/math32"

// Kind is a type of shape. A pair puts its later kind first.
type Kind uint8

// The convex kinds come first.
const (
	Sphere Kind = iota
	Capsule
	Box
	Hull
)

// Shape is geometry with its centre of mass at the origin. A convex shape is a
// core grown by Radius: a point, a segment along Y, or a solid.
type Shape struct {
	Kind   Kind
	Radius float32
	Half   vec // of the box around the core
	Middle vec // of that box
	Reach  float32
	Poly   *Polyhedron

	Thickness float32 // the radius of a ball that fits inside
	Center    vec     // where the centre of mass lay in the user's coordinates
	Volume    float32
	Inertia   math32.Matrix3 // for a mass of 1
}

// NewSphere returns a ball.
func NewSphere(radius float32) Shape {
	s := NewCapsule(radius, 0)
	s.Kind = Sphere
	return s
}

// NewCapsule returns a segment along Y, grown by radius.
func NewCapsule(radius, halfHeight float32) Shape {
	r2, h2 := float32(radius*radius), float32(halfHeight*halfHeight)
	tube := float32(2 * halfHeight)
	ball := float32(4.0 / 3 * radius)
	inTube, inBall := tube/(tube+ball), ball/(tube+ball)
	along := float32(r2 * (inTube/2 + float32(0.4*inBall)))
	across := float32(inTube*(float32(r2/4)+h2/3)) +
		float32(inBall*(float32(0.4*r2)+h2+float32(0.75*float32(halfHeight*radius))))
	return Shape{
		Kind: Capsule, Radius: radius, Half: vec{Y: halfHeight}, Reach: halfHeight, Thickness: radius,
		Volume: math32.Pi * r2 * (tube + ball), Inertia: math32.Mat3Diagonal(math32.Vec3(across, along, across)),
	}
}

// NewBox returns a box.
func NewBox(half vec) Shape {
	corners := make([]vec, 8)
	for i := range corners {
		corners[i] = half.Mul(math32.Vec3(float32(i&1*2-1), float32(i&2-1), float32(i&4/2-1)))
	}
	faces := [][]int{{1, 3, 7, 5}, {0, 4, 6, 2}, {2, 6, 7, 3}, {0, 1, 5, 4}, {4, 5, 7, 6}, {0, 2, 3, 1}}
	sq := half.Mul(half)
	return Shape{
		Kind: Box, Half: half, Reach: half.Length(), Poly: newPolyhedron(corners, faces), Thickness: half.MinComponent(),
		Volume:  8 * half.X * half.Y * half.Z,
		Inertia: math32.Mat3Diagonal(math32.Vec3(sq.Y+sq.Z, sq.X+sq.Z, sq.X+sq.Y).Scale(1.0 / 3)),
	}
}

// NewHull returns the convex hull of points, with at most maxVertices of them.
func NewHull(points []vec, maxVertices int) (Shape, error) {
	vertices, faces, err := wrap(points, maxVertices)
	if err != nil {
		return Shape{}, err
	}
	center := centroid(vertices, faces)
	for i := range vertices {
		vertices[i] = vertices[i].Sub(center)
	}
	return solid(vertices, faces, center), nil
}

// solid makes a hull of vertices that are already about their centroid.
func solid(vertices []vec, faces [][]int, center vec) Shape {
	bounds := math32.BoundPoints(vertices)
	s := Shape{
		Kind: Hull, Half: bounds.Size().Scale(0.5), Middle: bounds.Center(), Center: center,
		Poly: newPolyhedron(vertices, faces), Thickness: math32.MaxFloat32,
	}
	s.Volume, s.Inertia = inertia(vertices, faces)
	for _, v := range vertices {
		s.Reach = math32.Max(s.Reach, v.Length())
	}
	for _, f := range s.Poly.Faces {
		s.Thickness = math32.Min(s.Thickness, f.Offset)
	}
	return s
}

// Support returns the point of a convex shape's core that is farthest along d.
func (s *Shape) Support(d vec) vec {
	if s.Kind < Hull {
		return vec{X: math32.Copysign(s.Half.X, d.X), Y: math32.Copysign(s.Half.Y, d.Y), Z: math32.Copysign(s.Half.Z, d.Z)}
	}
	var best vec
	farthest := float32(-math32.MaxFloat32)
	for _, v := range s.Poly.Vertices {
		if along := v.Dot(d); along > farthest {
			best, farthest = v, along
		}
	}
	return best
}

// Bounds returns the box around the shape when it lies in f.
func (s *Shape) Bounds(f *Frame) math32.Box3 {
	box := f.Bound(s.Middle, s.Half)
	reach := math32.Vec3(s.Reach, s.Reach, s.Reach)
	return math32.Box3{Min: box.Min.Max(f[3].Sub(reach)), Max: box.Max.Min(f[3].Add(reach))}.Expand(s.Radius)
}
