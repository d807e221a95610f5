package bvh

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Path is a box, or a point, that moves by Motion times up to Limit.
type Path struct {
	Box    math32.Box3
	Motion math32.Vector3
	Limit  float32
}

// Along calls visit with each id whose box the path meets, roughly nearest
// first. visit may lower the path's Limit, and ends the search by making it negative.
func (t *Tree) Along(path *Path, visit func(id int32)) {
	if len(t.nodes) == 0 {
		return
	}
	s := slabs{path: path}
	for axis, along := range [3]float32{path.Motion.X, path.Motion.Y, path.Motion.Z} {
		s.inverse[axis] = 1 / math32.Copysign(math32.Max(math32.Abs(along), 1e-20), along)
	}
	// The padding covers rounding, and a ray that runs in the plane of a side.
	box := path.Box.Expand(float32(1e-6 * (1 + path.Box.Min.Abs().MaxComponent())))
	s.low, s.high = [3]float32{box.Min.X, box.Min.Y, box.Min.Z}, [3]float32{box.Max.X, box.Max.Y, box.Max.Z}
	t.along(&s, 0, visit)
}

type slabs struct {
	path               *Path
	low, high, inverse [3]float32
}

// clip narrows the times at which the path is in each lane's box.
func (s *slabs) clip(axis int, near, far, enter, leave *wide.Floats) {
	front, back, inverse := s.high[axis], s.low[axis], s.inverse[axis]
	if inverse < 0 {
		near, far, front, back = far, near, back, front
	}
	for lane := range width {
		enter[lane] = max(enter[lane], (near[lane]-front)*inverse)
		leave[lane] = min(leave[lane], (far[lane]-back)*inverse)
	}
}

func (t *Tree) along(s *slabs, node int32, visit func(id int32)) {
	n, limit := &t.nodes[node], s.path.Limit
	enter, leave := wide.Floats{}, wide.Floats{limit, limit, limit, limit, limit, limit, limit, limit}
	s.clip(0, &n.Min.X, &n.Max.X, &enter, &leave)
	s.clip(1, &n.Min.Y, &n.Max.Y, &enter, &leave)
	s.clip(2, &n.Min.Z, &n.Max.Z, &enter, &leave)
	var order [width]uint8
	count := 0
	for lane := range uint8(n.Count) {
		if enter[lane] <= float32(leave[lane]*1.000001) {
			i := count
			for ; i > 0 && enter[order[i-1]] > enter[lane]; i-- {
				order[i] = order[i-1]
			}
			order[i] = lane
			count++
		}
	}
	for _, lane := range order[:count] {
		switch {
		case enter[lane] > s.path.Limit:
			return
		case n.Height == 0:
			visit(n.Child[lane])
		default:
			t.along(s, n.Child[lane], visit)
		}
	}
}
