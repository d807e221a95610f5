package geom

import "github.com/ingot3d/ingot/math32"

// Outline draws a part of a shape that is at pose.
func (s *Shape) Outline(part int32, pose Pose, line func(from, to vec)) {
	if s.Kind != Mesh {
		s, pose = s.Part(part, pose)
	}
	frame := pose.Frame()
	draw := func(from, to vec) { line(frame.Apply(from), frame.Apply(to)) }
	var t Triangle
	switch {
	case s.Kind == Mesh:
		for i := 0; i < 3 && s.Triangles.At(&t, part); i++ {
			draw(t.Corners[i], t.Corners[(i+1)%3])
		}
	case s.Poly != nil:
		for _, edge := range s.Poly.Edges {
			draw(s.Poly.Vertices[edge.From], s.Poly.Vertices[edge.To])
		}
	default:
		s.outlineRound(draw)
	}
}

// outlineRound draws a ring and four lines along each end, which are straight across a cylinder's.
func (s *Shape) outlineRound(draw func(from, to vec)) {
	radius := s.Radius + s.Half.X
	for _, side := range [4]vec{{X: radius}, {Z: radius}, {X: -radius}, {Z: -radius}} {
		for _, sign := range [2]float32{1, -1} {
			end := vec{Y: sign * s.Half.Y}
			quarter(end, side, vec{X: side.Z, Z: -side.X}, draw)
			quarter(end, side, vec{Y: sign * s.Radius}, draw)
		}
		if s.Half.Y > 0 {
			draw(side.Add(vec{Y: s.Half.Y}), side.Sub(vec{Y: s.Half.Y}))
		}
	}
}

func quarter(center, from, to vec, draw func(from, to vec)) {
	const pieces = 6
	last := center.Add(from)
	for i := 1; i <= pieces; i++ {
		sin, cos := math32.Sincos(float32(i) * (math32.Pi / 2 / pieces))
		next := center.AddScaled(from, cos).AddScaled(to, sin)
		draw(last, next)
		last = next
	}
}
