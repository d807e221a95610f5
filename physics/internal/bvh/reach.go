package bvh

import "github.com/ingot3d/ingot/math32"

// Reach is all that lies within Limit of a box.
type Reach struct {
	Box   math32.Box3
	Limit float32
}

// Around calls visit with each id whose box is in reach, roughly nearest first. visit may lower the Limit.
func (t *Tree) Around(reach *Reach, visit func(id int32)) {
	if t.settle(); len(t.nodes) > 0 {
		t.around(reach, 0, visit)
	}
}

func (t *Tree) around(reach *Reach, node int32, visit func(id int32)) {
	n := &t.nodes[node]
	var gaps [width]float32
	var order [width]int
	for lane := range int(n.Count) {
		gaps[lane] = n.Min.At(lane).Sub(reach.Box.Max).Max(reach.Box.Min.Sub(n.Max.At(lane))).Max(math32.Vector3{}).Length()
		i := lane
		for ; i > 0 && gaps[order[i-1]] > gaps[lane]; i-- {
			order[i] = order[i-1]
		}
		order[i] = lane
	}
	for _, lane := range order[:n.Count] {
		switch {
		case gaps[lane] > reach.Limit:
			return
		case n.Height == 0:
			visit(n.Child[lane])
		default:
			t.around(reach, n.Child[lane], visit)
		}
	}
}
