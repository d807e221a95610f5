package math32

// Ray is the half line Origin + t*Direction for t >= 0. Direction may have any
// length but zero; when that is 1, t is a distance.
type Ray struct{ Origin, Direction Vector3 }

// At returns the point at t.
func (r Ray) At(t float32) Vector3 { return r.Origin.AddScaled(r.Direction, t) }

// Transform applies an affine matrix. Direction is not normalised, so t names
// the same point before and after.
func (r Ray) Transform(m Matrix4) Ray { return Ray{m.MulPoint(r.Origin), m.MulDirection(r.Direction)} }

// IntersectPlane returns where the ray meets either side of the plane through
// point. A parallel ray misses.
func (r Ray) IntersectPlane(point, normal Vector3) (t float32, hit bool) {
	t = point.Sub(r.Origin).Dot(normal) / r.Direction.Dot(normal)
	if t < 0 || !IsFinite(t) {
		return 0, false
	}
	return t, true
}

// IntersectSphere returns where the ray enters a sphere: 0 if it starts inside.
func (r Ray) IntersectSphere(center Vector3, radius float32) (t float32, hit bool) {
	to, radiusSq := center.Sub(r.Origin), float32(radius*radius)
	if to.LengthSq() <= radiusSq {
		return 0, true
	}
	// Measuring from the closest approach stays accurate for distant spheres.
	speedSq := r.Direction.LengthSq()
	closest := to.Dot(r.Direction) / speedSq
	halfChordSq := radiusSq - to.AddScaled(r.Direction, -closest).LengthSq()
	if closest >= 0 && halfChordSq >= 0 {
		return Max(closest-Sqrt(halfChordSq/speedSq), 0), true
	}
	return 0, false
}

// IntersectBox returns where the ray enters a box: 0 if it starts inside.
func (r Ray) IntersectBox(b Box3) (t float32, hit bool) {
	if b.IsEmpty() {
		return 0, false
	}
	lo, hi := b.Min.Sub(r.Origin), b.Max.Sub(r.Origin)
	enter, exit := clipSlab(0, MaxFloat32, lo.X, hi.X, r.Direction.X)
	enter, exit = clipSlab(enter, exit, lo.Y, hi.Y, r.Direction.Y)
	enter, exit = clipSlab(enter, exit, lo.Z, hi.Z, r.Direction.Z)
	if enter <= exit {
		return enter, true
	}
	return 0, false
}

// clipSlab narrows [enter, exit] to the t for which lo <= t*speed <= hi.
func clipSlab(enter, exit, lo, hi, speed float32) (float32, float32) {
	switch {
	case speed > 0:
		return Max(enter, lo/speed), Min(exit, hi/speed)
	case speed < 0:
		return Max(enter, hi/speed), Min(exit, lo/speed)
	case lo <= 0 && hi >= 0:
		return enter, exit
	}
	return 1, 0
}

// IntersectTriangle returns where the ray meets either side of a triangle, by
// the method of Möller and Trumbore. A ray in the triangle's plane misses.
func (r Ray) IntersectTriangle(a, b, c Vector3) (t float32, hit bool) {
	ab, ac, from := b.Sub(a), c.Sub(a), r.Origin.Sub(a)
	p, q := r.Direction.Cross(ac), from.Cross(ab)
	det := ab.Dot(p)
	u, v, t := from.Dot(p)/det, r.Direction.Dot(q)/det, ac.Dot(q)/det
	if u >= 0 && v >= 0 && u+v <= 1 && t >= 0 {
		return t, true
	}
	return 0, false
}
