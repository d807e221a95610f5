package surface

// Triangle is three corners, anticlockwise from the front. They may be in line, or the same.
type Triangle [3]Vec

// Normal faces the front, and is as long as twice the area.
func (t *Triangle) Normal() Vec { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])) }

// Center returns the centroid.
func (t *Triangle) Center() Vec { return t[0].Add(t[1]).Add(t[2]).Scale(1.0 / 3) }

// LongestEdge returns the corner at which that edge starts, and the square of its length.
func (t *Triangle) LongestEdge() (corner int, square float64) {
	square = t[1].Sub(t[0]).Square()
	if s := t[2].Sub(t[1]).Square(); s > square {
		corner, square = 1, s
	}
	if s := t[0].Sub(t[2]).Square(); s > square {
		corner, square = 2, s
	}
	return corner, square
}

// Foot is the point of a triangle that is nearest to some other point.
type Foot struct {
	Square float64 // of the distance
	B, C   float64 // the barycentric weights of the second and third corners
	Inside bool    // the other point is straight above or below it
}

// Nearest returns the foot of p.
func (t *Triangle) Nearest(p Vec) Foot {
	ab, ac, ap := t[1].Sub(t[0]), t[2].Sub(t[0]), p.Sub(t[0])
	bb, bc, cc, pb, pc := ab.Square(), ab.Dot(ac), ac.Square(), ap.Dot(ab), ap.Dot(ac)
	whole := float64(bb*cc) - float64(bc*bc)
	b, c := float64(cc*pb)-float64(bc*pc), float64(bb*pc)-float64(bc*pb)
	flat := whole <= 1e-14*bb*cc
	if !flat && b >= 0 && c >= 0 && b+c <= whole {
		b, c = b/whole, c/whole
		return Foot{ap.Sub(ab.Scale(b)).Sub(ac.Scale(c)).Square(), b, c, true}
	}
	foot := Foot{Square: ap.Square()}
	if flat || c < 0 {
		s := share(pb, bb)
		foot = Foot{Square: ap.Sub(ab.Scale(s)).Square(), B: s}
	}
	if flat || b < 0 {
		s := share(pc, cc)
		if square := ap.Sub(ac.Scale(s)).Square(); square < foot.Square {
			foot = Foot{Square: square, C: s}
		}
	}
	if flat || b+c > whole {
		edge, bp := ac.Sub(ab), ap.Sub(ab)
		s := share(bp.Dot(edge), edge.Square())
		if square := bp.Sub(edge.Scale(s)).Square(); square < foot.Square {
			foot = Foot{Square: square, B: 1 - s, C: s}
		}
	}
	return foot
}

// share is part / whole, clamped to 0 and 1.
func share(part, whole float64) float64 {
	switch {
	case part <= 0:
		return 0
	case part >= whole:
		return 1
	}
	return part / whole
}
