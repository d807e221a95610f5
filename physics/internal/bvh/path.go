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

	slabs wide.Slabs
}

// Along calls visit with each id whose box the path meets, roughly nearest
// first. visit may lower the path's Limit, and ends the search by making it negative.
func (t *Tree) Along(path *Path, visit func(id int32)) {
	if len(t.nodes) == 0 {
		return
	}
	path.slabs.Aim(path.padded(), path.Motion)
	t.along(path, 0, visit)
}

// padded covers rounding, and a ray that runs in the plane of a side.
func (p *Path) padded() math32.Box3 {
	return p.Box.Expand(float32(1e-6 * (1 + p.Box.Min.Abs().MaxComponent())))
}

func (t *Tree) along(path *Path, node int32, visit func(id int32)) {
	n := &t.nodes[node]
	var enter wide.Floats
	var order [width]uint8
	count := 0
	path.slabs.Limit = path.Limit
	for met := path.slabs.Cross(n, &enter); met != 0; met &= met - 1 {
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
			t.along(path, n.Child[lane], visit)
		}
	}
}

// Bunch is up to [MaxRun] boxes that are in no tree.
type Bunch struct{ node wide.Node }

// Set gives the i'th its box.
func (b *Bunch) Set(i int, box math32.Box3) { setBox(&b.node, i%width, box) }

// Meets returns a bit for each of the first n boxes that lies on the path. It is for a visitor of [Tree.Along].
func (p *Path) Meets(b *Bunch, n int) uint32 {
	var enter wide.Floats
	p.slabs.Limit = p.Limit
	return p.slabs.Cross(&b.node, &enter) & (1<<n - 1)
}
