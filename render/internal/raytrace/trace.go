package raytrace

import "github.com/ingot3d/ingot/math32"

// Hit is where a ray meets a triangle.
type Hit struct {
	Triangle int32
	Distance float32
	U, V     float32 // the shares of the second corner and the third
	Back     bool
}

// Filter says whether a doubtful triangle is there, where it is hit.
type Filter func(Hit) bool

// Nearest returns the first hit within reach, from either side. The direction is of unit length.
func (t *Tree) Nearest(origin, direction math32.Vector3, reach float32, keep Filter) (Hit, bool) {
	return t.trace(origin, direction, reach, keep, false)
}

// Blocked reports whether there is any hit within reach.
func (t *Tree) Blocked(origin, direction math32.Vector3, reach float32, keep Filter) bool {
	_, found := t.trace(origin, direction, reach, keep, true)
	return found
}

// slab is a ray along one axis.
type slab struct {
	origin, inverse float32
	near, far       uint8 // indices into a box
}

func slabOf(axis uint8, origin, direction float32) slab {
	const tiny = 1e-20
	if direction < 0 {
		return slab{origin, 1 / (direction - tiny), axis + 3, axis}
	}
	return slab{origin, 1 / (direction + tiny), axis, axis + 3}
}

func (t *Tree) trace(origin, direction math32.Vector3, reach float32, keep Filter, first bool) (hit Hit, found bool) {
	if len(t.faces) == 0 {
		return hit, false
	}
	x, y, z := slabOf(0, origin.X, direction.X), slabOf(1, origin.Y, direction.Y), slabOf(2, origin.Z, direction.Z)
	var stack [maxDepth]struct {
		child
		entry float32
	}
	for at, waiting := t.root, 0; ; {
		if at.count == 0 {
			n := &t.nodes[at.first]
			a, b := &n.boxes[0], &n.boxes[1]
			enterA := later(later(x.at(a, x.near), y.at(a, y.near)), later(z.at(a, z.near), 0))
			leaveA := sooner(sooner(x.at(a, x.far), y.at(a, y.far)), sooner(z.at(a, z.far), reach))
			enterB := later(later(x.at(b, x.near), y.at(b, y.near)), later(z.at(b, z.near), 0))
			leaveB := sooner(sooner(x.at(b, x.far), y.at(b, y.far)), sooner(z.at(b, z.far), reach))
			if enterA <= leaveA {
				if at = n.children[0]; enterB <= leaveB {
					next := &stack[waiting]
					if next.child, next.entry = n.children[1], enterB; enterB < enterA {
						at, next.child, next.entry = next.child, at, enterA
					}
					waiting++
				}
				continue
			}
			if enterB <= leaveB {
				at = n.children[1]
				continue
			}
		}
		for i := at.first; i < at.first+at.count; i++ {
			f := &t.faces[i]
			if h, ok := f.meet(origin, direction, reach); ok && (!f.doubtful || keep(h)) {
				if hit, found, reach = h, true, h.Distance; first {
					return hit, true
				}
			}
		}
		for waiting--; waiting >= 0 && stack[waiting].entry > reach; {
			waiting--
		}
		if waiting < 0 {
			return hit, found
		}
		at = stack[waiting].child
	}
}

func (s *slab) at(box *[6]float32, side uint8) float32 { return (box[side] - s.origin) * s.inverse }

// later and sooner are max and min without their care for NaN, which here costs half of the time.
func later(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func sooner(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

// meet is Möller and Trumbore's test, with enough slack that no ray slips between two triangles.
func (f *face) meet(origin, direction math32.Vector3, reach float32) (Hit, bool) {
	const slack = 1e-5
	p, from := direction.Cross(f.v), origin.Sub(f.origin)
	determinant := f.u.Dot(p)
	inverse := 1 / determinant
	u := from.Dot(p) * inverse
	if !(u >= -slack && u <= 1+slack) {
		return Hit{}, false
	}
	q := from.Cross(f.u)
	v, distance := direction.Dot(q)*inverse, f.v.Dot(q)*inverse
	return Hit{f.index, distance, u, v, determinant < 0}, v >= -slack && u+v <= 1+slack && distance > 0 && distance < reach
}
