package ragdoll

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

var up = math32.Vec3(0, 1, 0)

// capsule lies along the Y of its Transform, and its height is from end to end.
type capsule struct {
	scene.Transform
	radius, height float32
}

// fitCapsule lies along the patches' principal axis, or if they have none along the way to them from their joint.
func fitCapsule(patches []patch, joint math32.Vector3) capsule {
	var center math32.Vector3
	var area float32
	for _, p := range patches {
		center, area = center.AddScaled(p.point, p.area), area+p.area
	}
	center = center.Scale(1 / area)
	var s spread
	for _, p := range patches {
		s.add(p.point.Sub(center), p.area/area)
	}
	axis, share := s.principal()
	if outward := center.Sub(joint).Normalize(); share < 0.42 {
		axis = cmp.Or(outward, up)
	} else if axis.Dot(outward) < 0 {
		axis = axis.Neg()
	}
	along := func(p patch) float32 { return p.point.Sub(center).Dot(axis) }
	low, high := quantile(patches, 0.01, along), quantile(patches, 0.99, along)
	radius := quantile(patches, 0.6, func(p patch) float32 { return p.point.Sub(center).Cross(axis).Length() })
	radius = max(min(radius, (high-low)/2), radius/2, (high-low)/20)
	return capsule{scene.Transform{Position: center.AddScaled(axis, (low+high)/2), Rotation: math32.QuatBetween(up, axis)}, radius, max(high-low, 2*radius)}
}

// quantile returns the value that a share of the patches' area is at or below.
func quantile(patches []patch, share float32, of func(patch) float32) float32 {
	type weighted struct{ value, area float32 }
	all := make([]weighted, len(patches))
	var left float32
	for i, p := range patches {
		all[i] = weighted{of(p), p.area}
		left += float32(p.area * share)
	}
	slices.SortFunc(all, func(a, b weighted) int { return cmp.Compare(a.value, b.value) })
	for _, w := range all {
		if left -= w.area; left <= 0 {
			return w.value
		}
	}
	return all[len(all)-1].value
}

// spread is the rows of a sum of outer products.
type spread [3]math32.Vector3

func (s *spread) add(v math32.Vector3, weight float32) {
	w := v.Scale(weight)
	*s = spread{s[0].AddScaled(w, v.X), s[1].AddScaled(w, v.Y), s[2].AddScaled(w, v.Z)}
}

// principal returns the axis of most variance, by power iteration, and its share of the whole.
func (s *spread) principal() (axis math32.Vector3, share float32) {
	whole := s[0].X + s[1].Y + s[2].Z
	if !(whole > 0) {
		return up, 0
	}
	axis = slices.MaxFunc(s[:], func(a, b math32.Vector3) int { return cmp.Compare(a.LengthSq(), b.LengthSq()) }).Normalize()
	for range 32 {
		next := math32.Vec3(s[0].Dot(axis), s[1].Dot(axis), s[2].Dot(axis)).Scale(1 / whole)
		axis, share = next.Normalize(), next.Length()
	}
	return axis, share
}

func (c *capsule) volume() float32 {
	return float32(math32.Pi * c.radius * c.radius * (c.height - c.radius/1.5))
}

// bottom returns the height of its lowest point.
func (c *capsule) bottom() float32 {
	half := c.Rotation.Rotate(math32.Vec3(0, float32(c.height/2)-c.radius, 0))
	return c.Position.Y - math32.Abs(half.Y) - c.radius
}

// overlaps projects back and forth between the two axes, which closes in on their nearest points.
func (c *capsule) overlaps(o *capsule) bool {
	p, q := c.Position, o.Position
	for range 16 {
		q = o.nearest(p)
		p = c.nearest(q)
	}
	return p.Distance(q) < c.radius+o.radius
}

// nearest returns the point of its axis that is nearest to another.
func (c *capsule) nearest(to math32.Vector3) math32.Vector3 {
	axis, half := c.Rotation.Rotate(up), float32(c.height/2)-c.radius
	return c.Position.AddScaled(axis, math32.Clamp(to.Sub(c.Position).Dot(axis), -half, half))
}

// rigid returns the position and rotation of a matrix, whose X and Y it keeps even if that is a mirror.
func rigid(m math32.Matrix4) scene.Transform {
	x, y := m.Column(0).XYZ().Normalize(), m.Column(1).XYZ().Normalize()
	return scene.Transform{Position: m.Translation(), Rotation: math32.QuatLookAt(y.Cross(x), y)}.Filled()
}

func inverse(m math32.Matrix4) math32.Matrix4 {
	if back, ok := m.Inverse(); ok {
		return back
	}
	return math32.Mat4Identity()
}

// turnOf returns a rotation's axis times its angle, the short way round.
func turnOf(q math32.Quaternion) math32.Vector3 {
	axis, angle := q.AxisAngle()
	return axis.Scale(angle)
}
