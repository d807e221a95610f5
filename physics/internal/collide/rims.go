package collide

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// rail is the curve along which the nearest point of a cylinder is sought: a rim, or
// for its side the axis, which lies a radius below the surface.
type rail struct {
	center, axis vec
	radius, half float32
	end          float32 // 1 or -1 for a rim, and 0 for the side
	outward      vec     // to the point, on a rim
	height       float32 // of the point, on the axis
}

// railOf returns the rail of a cylinder that is met along a normal, unless that is an end's.
func railOf(c *geom.Shape, center, axis, normal vec) (r rail, ok bool) {
	r = rail{center: center, axis: axis, radius: c.Half.X, half: c.Half.Y}
	along := normal.Dot(axis)
	if r.outward = normal.AddScaled(axis, -along).Normalize(); math32.Abs(along) > 0.05 {
		r.end = math32.Copysign(1, along)
	}
	return r, r.outward != vec{}
}

// at returns the point, the tangent there, and the way to the centre of curvature over its radius.
func (r *rail) at() (point, tangent, bend vec) {
	if r.end == 0 {
		return r.center.AddScaled(r.axis, r.height), r.axis, vec{}
	}
	return r.center.AddScaled(r.axis, r.end*r.half).AddScaled(r.outward, r.radius), r.axis.Cross(r.outward), r.outward.Scale(-1 / r.radius)
}

// slide moves the point, from the side on to a rim if it gets there.
func (r *rail) slide(tangent vec, by float32, normal vec) {
	if r.end != 0 {
		r.outward = r.outward.AddScaled(tangent, math32.Clamp(by/r.radius, -1, 1)).Normalize()
	} else if r.height += by; math32.Abs(r.height) > r.half {
		r.end, r.outward = math32.Copysign(1, r.height), normal.AddScaled(r.axis, -normal.Dot(r.axis)).Normalize()
	}
}

// leave goes from a rim to the side, if a normal leans that way.
func (r *rail) leave(normal vec) bool {
	if float32(r.end*normal.Dot(r.axis)) >= 0 {
		return false
	}
	r.height, r.end = r.end*r.half, 0
	return true
}

func (r *rail) depth() float32 { return float32((1 - math32.Abs(r.end)) * r.radius) }

// endOn reports whether a normal is that of an end of a cylinder at the origin, or of one in f.
func endOn(normal vec, f *geom.Frame) bool {
	return math32.Abs(normal.Y) > aligned || math32.Abs(normal.Dot(f[1])) > aligned
}

// rims follows a normal that two cylinders had a moment ago to where the side or a rim of one now
// meets that of the other, by Newton's method. It reports whether it has found the one point
// of their contact, or that they are apart.
func rims(p *Patch, a, b *geom.Shape, f *geom.Frame, normal vec) bool {
	onA, okA := railOf(a, vec{}, vec{Y: 1}, normal)
	onB, okB := railOf(b, f[3], f[1], normal.Neg())
	for round := 0; okA && okB && round < 10; round++ {
		from, u, bendA := onA.at()
		to, v, bendB := onB.at()
		between, cosine := to.Sub(from), u.Dot(v)
		uu, vv := 1+math32.Max(-between.Dot(bendA), 0), 1+math32.Max(between.Dot(bendB), 0)
		determinant := float32(uu*vv) - float32(cosine*cosine)
		if determinant < 0.01 { // they run side by side
			return false
		}
		alongA, alongB := between.Dot(u), between.Dot(v)
		s := (float32(vv*alongA) - float32(cosine*alongB)) / determinant
		t := (float32(cosine*alongA) - float32(uu*alongB)) / determinant
		if math32.Abs(s)+math32.Abs(t) > 0.01*math32.Min(onA.radius, onB.radius) {
			onA.slide(u, s, normal)
			onB.slide(v, t, normal.Neg())
			continue
		}
		to, between = to.AddScaled(v, t), between.AddScaled(v, t).AddScaled(u, -s)
		if normal = between.Normalize(); onA.end != 0 && onB.end != 0 {
			normal = u.Cross(v).Normalize()
			normal = normal.Scale(math32.Copysign(1, normal.Dot(onA.outward.AddScaled(onA.axis, onA.end))))
		}
		if onA.leave(normal) || onB.leave(normal.Neg()) {
			continue
		}
		// The points are the nearest if no part of either reaches past its own.
		gap, bound := normal.Dot(between)-(onA.depth()+onB.depth()), GapAlong(normal, a, b, f)
		if bound > Margin {
			p.apart(normal, bound)
			return true
		}
		facing := normal != vec{} && between.Cross(normal).LengthSq() < Slop*Slop
		if !facing || gap-bound > faceBias/2 || gap < -math32.Min(a.Thickness, b.Thickness)/2 || endOn(normal, f) {
			return false
		}
		p.single(normal, to.AddScaled(normal, -onB.depth()), gap, 0)
		return true
	}
	return false
}
