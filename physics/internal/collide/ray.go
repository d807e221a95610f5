package collide

import (
	"math/bits"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/bvh"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Ray finds where a ray with a unit direction enters target, which is at the
// origin. It passes through the back of a triangle, and out of a part that it starts in unless inside is set.
func Ray(target *geom.Shape, from, direction vec, limit float32, inside bool, accept Accept) (first Impact, hit bool) {
	path := bvh.Path{Box: math32.Box3{Min: from, Max: from}, Motion: direction, Limit: limit}
	switch target.Kind {
	case geom.Mesh:
		if accept(0, 0) {
			return rayMesh(target, &path)
		}
	case geom.Compound:
		var c piece
		target.Along(&path, func(part int32) {
			if !c.load(target, part, 0, accept) {
				return
			}
			if t, normal := raySolid(c.shape, c.frame.Unturn(from.Sub(c.frame[3])), c.frame.Unturn(direction), inside); t >= 0 && t <= path.Limit {
				first, hit, path.Limit = Impact{t, from.AddScaled(direction, t), c.frame.Turn(normal), part}, true, t
			}
		})
	default:
		if t, normal := raySolid(target, from, direction, inside); t >= 0 && t <= limit && accept(0, 0) {
			return Impact{t, from.AddScaled(direction, t), normal, 0}, true
		}
	}
	return first, hit
}

func rayMesh(target *geom.Shape, path *bvh.Path) (first Impact, hit bool) {
	var trail geom.Trail
	var triangle geom.Triangle
	ray, limit := wide.Sweep{Origin: path.Box.Min, Motion: path.Motion}, path.Limit
	trail.Start(target, path, nil)
	for count := trail.Next(limit); count > 0; count = trail.Next(limit) {
		wide.SiftForRay(trail.Block[:], &ray)
		for met := (1<<count - 1) &^ trail.Block[0].Missed.Set; met != 0; met &= met - 1 {
			id := trail.IDs[bits.TrailingZeros32(met)%wide.Width]
			if !target.Triangles.At(&triangle, id) {
				continue
			}
			normal := triangle.Normal()
			rate := normal.Dot(ray.Motion)
			if t := normal.Dot(triangle.Corners[0].Sub(ray.Origin)) / rate; rate <= -1e-6 && t >= 0 && t <= limit {
				first, hit, limit = Impact{t, ray.Origin.AddScaled(ray.Motion, t), normal, id}, true, t
			}
		}
	}
	return first, hit
}

// raySolid returns the distance and normal of a ray's hit on a convex shape. The distance is negative for a miss.
func raySolid(shape *geom.Shape, from, direction vec, inside bool) (float32, vec) {
	switch s := rayConvex(shape, from, direction); {
	case s.empty():
		return -1, vec{}
	case inside && s.enter < 0 && s.leave > 0:
		return 0, direction.Neg()
	default:
		return s.enter, s.normal
	}
}

// span is the part of a ray that lies within a convex set.
type span struct {
	enter, leave float32
	normal       vec
}

func whole() span { return span{enter: -math32.MaxFloat32, leave: math32.MaxFloat32} }

// behind keeps what is behind a plane that the ray starts height above.
func (s *span) behind(normal, direction vec, height float32) {
	switch rate := normal.Dot(direction); {
	case rate < 0:
		if t := -height / rate; t > s.enter {
			s.enter, s.normal = t, normal
		}
	case rate > 0:
		s.leave = math32.Min(s.leave, -height/rate)
	case height > 0:
		s.leave = -math32.MaxFloat32
	}
}

// within is the span inside a ball at the origin, or a tube if both vectors lack one axis.
func within(from, direction vec, radius float32) span {
	s, rate := whole(), direction.LengthSq()
	var middle float32
	if rate > 1e-12 {
		middle = -from.Dot(direction) / rate
	}
	closest := from.AddScaled(direction, middle)
	switch room := float32(radius*radius) - closest.LengthSq(); {
	case room < 0:
		s.leave = -math32.MaxFloat32
	case rate > 1e-12:
		half := math32.Sqrt(room / rate)
		s = span{middle - half, middle + half, closest.AddScaled(direction, -half).Normalize()}
	}
	return s
}

func tube(from, direction vec, radius, halfHeight float32) span {
	s := within(vec{X: from.X, Z: from.Z}, vec{X: direction.X, Z: direction.Z}, radius)
	s.behind(vec{Y: 1}, direction, from.Y-halfHeight)
	s.behind(vec{Y: -1}, direction, -from.Y-halfHeight)
	return s
}

func (s *span) empty() bool { return s.enter > s.leave || s.leave == -math32.MaxFloat32 }

// join returns the span of two sets whose union is convex.
func (s *span) join(o span) span {
	switch {
	case o.empty():
		return *s
	case s.empty():
		return o
	case s.enter <= o.enter:
		o.enter, o.normal = s.enter, s.normal
	}
	o.leave = math32.Max(o.leave, s.leave)
	return o
}

func rayConvex(shape *geom.Shape, from, direction vec) span {
	s := whole()
	switch shape.Kind {
	case geom.Sphere:
		s = within(from, direction, shape.Radius)
	case geom.Capsule:
		s = tube(from, direction, shape.Radius, shape.Half.Y)
		for _, end := range [2]vec{shape.Half, shape.Half.Neg()} {
			s = s.join(within(from.Sub(end), direction, shape.Radius))
		}
	case geom.Cylinder:
		s = tube(from, direction, shape.Half.X, shape.Half.Y)
	default:
		for i := range shape.Poly.Faces {
			face := &shape.Poly.Faces[i]
			s.behind(face.Normal, direction, face.Normal.Dot(from)-face.Offset)
		}
	}
	return s
}
