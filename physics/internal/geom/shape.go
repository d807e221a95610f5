// Package geom builds the immutable geometry of shapes and works out their mass.
package geom

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
)

// Kind is a type of shape. A pair puts its later kind first.
type Kind uint8

// The convex kinds come first.
const (
	Sphere Kind = iota
	Capsule
	Box
	Hull
	Cylinder
	Compound
	Mesh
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

	Rod, Prism *Shape // the capsule around a cylinder, and the hull within it
	quarter    []vec  // of such a hull's upper rim, which the rest mirrors
	Parts      []Part
	Few        *FewParts // of a compound that has no more than there are lanes
	Triangles  *Triangles
	tree       *bvh.Tree // of parts, triangles, or tiles of a height field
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
	along := float32(r2 * (float32(inTube/2) + float32(0.4*inBall)))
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

// PrismSides is the number of sides of a cylinder's Prism, which has an edge at +X.
const PrismSides = 24

// NewCylinder returns a cylinder along Y.
func NewCylinder(radius, halfHeight float32) Shape {
	corners := make([]vec, 2*PrismSides)
	faces := make([][]int, 2, 2+PrismSides)
	for i := range PrismSides {
		sin, cos := math32.Sincos(float32(i) * (2 * math32.Pi / PrismSides))
		corners[i] = math32.Vec3(radius*cos, halfHeight, -radius*sin)
		corners[PrismSides+i] = math32.Vec3(radius*cos, -halfHeight, -radius*sin)
		next := (i + 1) % PrismSides
		faces[0], faces[1] = append(faces[0], i), append(faces[1], 2*PrismSides-1-i)
		faces = append(faces, []int{i, PrismSides + i, PrismSides + next, next})
	}
	rod, prism := NewCapsule(radius, halfHeight), solid(corners, faces, vec{})
	prism.quarter = corners[:PrismSides/4+1]
	r2 := float32(radius * radius)
	across := float32(r2/4) + float32(halfHeight*halfHeight)/3
	return Shape{
		Kind: Cylinder, Half: math32.Vec3(radius, halfHeight, radius), Reach: prism.Reach, Rod: &rod, Prism: &prism,
		Thickness: math32.Min(radius, halfHeight), Volume: 2 * math32.Pi * r2 * halfHeight,
		Inertia: math32.Mat3Diagonal(math32.Vec3(across, r2/2, across)),
	}
}

// Wrap returns the corners of the convex hull of points, at most maxVertices of them.
func Wrap(points []vec, maxVertices int) ([]math32.Vector3, error) {
	vertices, _, err := wrap(points, maxVertices)
	return vertices, err
}

// NewHull returns the convex hull of at most MaxVertices points.
func NewHull(points []vec) (Shape, error) {
	vertices, faces, err := wrap(points, MaxVertices)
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
func (s *Shape) Support(d vec) math32.Vector3 {
	if s.Kind < Hull {
		return vec{X: math32.Copysign(s.Half.X, d.X), Y: math32.Copysign(s.Half.Y, d.Y), Z: math32.Copysign(s.Half.Z, d.Z)}
	}
	if s.Kind == Cylinder {
		rim := vec{X: d.X, Z: d.Z}.Normalize().Scale(s.Half.X)
		rim.Y = math32.Copysign(s.Half.Y, d.Y)
		return rim
	}
	var best vec
	farthest := float32(-math32.MaxFloat32)
	if s.quarter != nil {
		x, z := math32.Abs(d.X), math32.Abs(d.Z)
		for _, v := range s.quarter {
			if along := float32(v.X*x) - float32(v.Z*z); along > farthest {
				best, farthest = v, along
			}
		}
		return vec{X: math32.Copysign(best.X, d.X), Y: math32.Copysign(best.Y, d.Y), Z: math32.Copysign(best.Z, d.Z)}
	}
	for _, v := range s.Poly.Vertices {
		if along := v.Dot(d); along > farthest {
			best, farthest = v, along
		}
	}
	return best
}

// Extent is how far the shape reaches along a unit direction. For a compound or a mesh it is that of its box.
func (s *Shape) Extent(d vec) float32 {
	if s.Kind >= Compound {
		return d.Dot(s.Middle) + d.Abs().Dot(s.Half)
	}
	return d.Dot(s.Support(d)) + s.Radius
}

// Bounds returns the box around the shape when it lies in f.
func (s *Shape) Bounds(f *Frame) math32.Box3 {
	if s.Kind == Sphere {
		return math32.Box3{Min: f[3], Max: f[3]}.Expand(s.Radius)
	}
	box := f.Bound(s.Middle, s.Half)
	if s.Kind <= Box { // whose box is exact
		return box.Expand(s.Radius)
	}
	low, high, at, reach, r := &box.Min, &box.Max, f[3], s.Reach, s.Radius
	// The built-in min and max do not branch.
	low.X, low.Y, low.Z = max(low.X, at.X-reach)-r, max(low.Y, at.Y-reach)-r, max(low.Z, at.Z-reach)-r
	high.X, high.Y, high.Z = min(high.X, at.X+reach)+r, min(high.Y, at.Y+reach)+r, min(high.Z, at.Z+reach)+r
	return box
}
