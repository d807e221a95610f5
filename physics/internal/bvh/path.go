package bvh

import (
	"math/bits"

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
	var s wide.Slabs
	s.Aim(path.padded(), path.Motion)
	t.along(&s, path, 0, visit)
}

// padded covers rounding, and a ray that runs in the plane of a side.
func (p *Path) padded() math32.Box3 {
	return p.Box.Expand(float32(1e-6 * (1 + p.Box.Min.Abs().MaxComponent())))
}

func (t *Tree) along(s *wide.Slabs, path *Path, node int32, visit func(id int32)) {
	n := &t.nodes[node]
	var enter wide.Floats
	var order [width]uint8
	count := 0
	s.Limit = path.Limit
	for met := s.Cross(n, &enter); met != 0; met &= met - 1 {
		i, lane := count, uint8(bits.TrailingZeros32(met))%width
		for ; i > 0 && enter[order[i-1]%width] > enter[lane]; i-- {
			order[i] = order[i-1]
		}
		order[i] = lane
		count++
	}
	for _, lane := range order[:count] {
		switch lane %= width; {
		case enter[lane] > path.Limit:
			return
		case n.Height == 0:
			visit(n.Child[lane])
		default:
			t.along(s, path, n.Child[lane], visit)
		}
	}
}

// Among is Along for up to eight boxes that are in no tree.
func Among(items []Item, path *Path, visit func(id int32)) {
	var only [1]wide.Node
	n := &only[0]
	for lane, item := range items {
		setBox(n, lane, item.Box)
		n.Child[lane] = item.ID
	}
	for lane := len(items); lane < width; lane++ {
		setBox(n, lane, emptyBox)
	}
	(&Tree{nodes: only[:]}).Along(path, visit)
}
