package bvh

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Append adds to ids those whose boxes overlap box. It uses walk as scratch.
func (t *Tree) Append(ids []int32, walk *wide.Walk, box math32.Box3) []int32 {
	t.settle()
	for t.begin(walk, box); walk.Depth > 0; {
		ids = append(ids, walk.Next(t.nodes)...)
	}
	return ids
}

func (t *Tree) begin(walk *wide.Walk, box math32.Box3) {
	walk.Box, walk.Depth, walk.Stack[0] = box, min(len(t.nodes), 1), 0
	if v := walk.Near; t.serves(v, &box) {
		*(*[len(v.Nodes)]int32)(walk.Stack[:]), walk.Depth = v.Nodes, int(v.Count)
	}
}
