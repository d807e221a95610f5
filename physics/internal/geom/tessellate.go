package geom

import "github.com/ingot3d/ingot/math32"

// Tessellate yields the triangles of the shape at a pose, and reports whether all were wanted.
func (s *Shape) Tessellate(pose Pose, yield func([3]vec) bool) bool {
	emit := func(a, b, c vec) bool { return yield([3]vec{pose.Apply(a), pose.Apply(b), pose.Apply(c)}) }
	switch s.Kind {
	case Sphere, Capsule:
		return s.tessellateRound(emit)
	case Cylinder:
		return s.Prism.Tessellate(pose, yield)
	case Compound:
		for _, part := range s.Parts {
			if !part.Shape.Tessellate(Pose{Position: pose.Apply(part.Pose.Position), Rotation: pose.Rotation.Mul(part.Pose.Rotation)}, yield) {
				return false
			}
		}
	case Mesh:
		var t Triangle
		for i := range s.Triangles.Count() {
			if s.Triangles.At(&t, i) && !emit(t.Corners[0], t.Corners[1], t.Corners[2]) {
				return false
			}
		}
	default:
		for face := range s.Poly.Faces {
			corners, at := s.Poly.Corners(face), s.Poly.Vertices
			for i := 2; i < len(corners); i++ {
				if !emit(at[corners[0]], at[corners[i-1]], at[corners[i]]) {
					return false
				}
			}
		}
	}
	return true
}

// tessellateRound joins rings from the top down. The equator comes twice, once for each end of the core.
func (s *Shape) tessellateRound(emit func(a, b, c vec) bool) bool {
	const quarter, turn = PrismSides / 4, 2 * math32.Pi / PrismSides
	point := func(ring, side int) vec {
		lift := s.Half.Y
		if ring > quarter {
			ring, lift = ring-1, -lift
		}
		out, up := math32.Sincos(float32(ring) * turn)
		sin, cos := math32.Sincos(float32(side%PrismSides) * turn)
		return vec{Y: lift}.AddScaled(math32.Vec3(out*cos, up, -out*sin), s.Radius)
	}
	for ring := range 2*quarter + 1 {
		for side := 0; side < PrismSides && (ring != quarter || s.Half.Y > 0); side++ {
			a, b, c, d := point(ring, side), point(ring+1, side), point(ring+1, side+1), point(ring, side+1)
			if ring < 2*quarter && !emit(a, b, c) || ring > 0 && !emit(a, c, d) {
				return false
			}
		}
	}
	return true
}
