package physics

import (
	"cmp"
	"fmt"
	"sync/atomic"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// Shape is the geometry of a body. It never changes, so any number of bodies,
// worlds and goroutines may share it.
type Shape struct {
	geom geom.Shape

	// What it was made from, as far as geom does not say.
	points   []vec // of a hull or mesh
	field    *geom.Field
	parts    []Part
	surfaces []Surface // by the kinds of its triangles

	varied bool // some part has its own surface or filter, or is a sensor
	rolls  bool // some part has its own rolling resistance
	runs   bool // some part has its own surface velocity
	oneWay bool // some part has its own one-way direction

	sum atomic.Uint64 // zero, or the checksum with bit 32 set
}

func checkSize(name string, v float32) error { return checkRange(name, v, minSize, maxSize) }

func checkShape(s *Shape) error {
	if s == nil || s.geom.Thickness == 0 {
		return invalid("no shape was given")
	}
	return nil
}

// NewSphere returns a ball.
func NewSphere(radius float32) (*Shape, error) {
	if err := checkSize("radius", radius); err != nil {
		return nil, err
	}
	return &Shape{geom: geom.NewSphere(radius)}, nil
}

// NewBox returns a box with edges of that size. Like the round shapes, it is centred on the origin.
func NewBox(size math32.Vector3) (*Shape, error) { return newBox(size.Scale(0.5)) }

// NewCapsule returns a capsule along Y. Its height is from tip to tip, and so at least two radii.
func NewCapsule(radius, height float32) (*Shape, error) {
	if err := cmp.Or(checkSize("radius", radius), checkRange("height from tip to tip", height, 2*radius, 2*maxSize)); err != nil {
		return nil, err
	}
	return newCapsule(radius, float32(height/2)-radius)
}

// NewCylinder returns a cylinder along Y.
func NewCylinder(radius, height float32) (*Shape, error) { return newCylinder(radius, height/2) }

// checkHalf speaks of the whole length, which is what the caller gave.
func checkHalf(name string, half float32) error {
	return checkRange(name, 2*half, 2*minSize, 2*maxSize)
}

func newBox(half math32.Vector3) (*Shape, error) {
	if err := cmp.Or(checkHalf("width", half.X), checkHalf("height", half.Y), checkHalf("depth", half.Z)); err != nil {
		return nil, err
	}
	return &Shape{geom: geom.NewBox(half)}, nil
}

// newCapsule centres its rounded ends at ±half.
func newCapsule(radius, half float32) (*Shape, error) {
	if err := cmp.Or(checkSize("radius", radius), checkRange("length between the ends", 2*half, 0, 2*maxSize)); err != nil {
		return nil, err
	}
	if half < minSize {
		return NewSphere(radius)
	}
	return &Shape{geom: geom.NewCapsule(radius, half)}, nil
}

func newCylinder(radius, half float32) (*Shape, error) {
	if err := cmp.Or(checkSize("radius", radius), checkHalf("height", half)); err != nil {
		return nil, err
	}
	return &Shape{geom: geom.NewCylinder(radius, half)}, nil
}

// HullOptions adjusts [NewHull].
type HullOptions struct {
	// MaxVertices is from 4 to 128; zero means 64. A hull with more corners keeps
	// those that matter most. Fewer are faster.
	MaxVertices int
}

// NewHull returns the smallest convex shape around points, which must not all lie in one plane.
func NewHull(points []math32.Vector3, options HullOptions) (*Shape, error) {
	limit := cmp.Or(options.MaxVertices, 64)
	if err := cmp.Or(checkRange("MaxVertices", float32(limit), 4, geom.MaxVertices), checkPoints(points)); err != nil {
		return nil, err
	}
	corners, err := geom.Wrap(points, limit)
	if err != nil {
		return nil, fmt.Errorf("%w: hull: %w", ErrInvalid, err)
	}
	return hullOf(corners)
}

// hullOf makes the same bits from the same corners, whether they come from
// NewHull or a snapshot.
func hullOf(corners []vec) (*Shape, error) {
	hull, err := geom.NewHull(corners)
	if err != nil {
		return nil, fmt.Errorf("%w: hull: %w", ErrInvalid, err)
	}
	if err := checkRange("the hull's half thickness", hull.Thickness, minSize/4, maxSize); err != nil {
		return nil, err
	}
	return &Shape{geom: hull, points: corners}, nil
}

func checkPoints(points []vec) error {
	for i, p := range points {
		if !within(p, maxSize) {
			return checkVector(fmt.Sprintf("point %d", i), p, maxSize)
		}
	}
	return nil
}

// Bounds returns the box around the shape, in its own coordinates.
func (s *Shape) Bounds() math32.Box3 {
	frame := geom.Identity()
	frame[3] = s.geom.Center
	return s.geom.Bounds(&frame)
}

// Volume is in cubic metres. It is zero for a mesh or height field, and counts
// twice where the parts of a compound overlap.
func (s *Shape) Volume() float32 { return s.geom.Volume }

// CenterOfMass is in the shape's own coordinates.
func (s *Shape) CenterOfMass() math32.Vector3 { return s.geom.Center }

// Scaled returns the shape stretched along its axes; a negative scale mirrors it
// and an all-zero one changes nothing. What is round stays round, and takes the
// largest scale across it. A part of a compound is not sheared, and a height
// field cannot be mirrored.
func (s *Shape) Scaled(scale math32.Vector3) (*Shape, error) {
	if err := cmp.Or(checkShape(s), checkVector("scale", scale, maxSize)); err != nil {
		return nil, err
	}
	scale = scale.OrOne()
	size, g := scale.Abs(), &s.geom
	switch {
	case scale == math32.Vec3(1, 1, 1):
		return s, nil
	case g.Kind == geom.Sphere:
		return NewSphere(g.Radius * size.MaxComponent())
	case g.Kind == geom.Capsule:
		return newCapsule(g.Radius*max(size.X, size.Z), g.Half.Y*size.Y)
	case g.Kind == geom.Cylinder:
		return newCylinder(g.Half.X*max(size.X, size.Z), g.Half.Y*size.Y)
	case g.Kind == geom.Box:
		return newBox(g.Half.Mul(size))
	case g.Kind == geom.Hull:
		return NewHull(scaledPoints(s.points, scale), HullOptions{MaxVertices: geom.MaxVertices})
	case g.Kind == geom.Compound:
		return s.scaledCompound(scale)
	}
	scaled, err := s.scaledSurface(scale)
	if err != nil || s.surfaces == nil {
		return scaled, err
	}
	return scaled.WithSurfaces(s.surfaces, g.Triangles.Kinds)
}

func scaledPoints(points []vec, scale vec) []vec {
	scaled := make([]vec, len(points))
	for i, p := range points {
		scaled[i] = p.Mul(scale)
	}
	return scaled
}

// centered is the pose of the centre of mass of a shape whose origin is at position.
func (s *Shape) centered(position vec, rotation math32.Quaternion) geom.Pose {
	rotation = unit(rotation)
	if s.geom.Center != (vec{}) {
		position = position.Add(rotation.Rotate(s.geom.Center))
	}
	return geom.Pose{Position: position, Rotation: rotation}
}
