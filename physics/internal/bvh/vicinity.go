package bvh

import (
	"sync/atomic"
	"unsafe"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// A vicinity names its tree by a number, so that it keeps none alive and can never be out of date.
var serials atomic.Uint32

// Covers reports whether v was made by [Tree.Survey] of this tree, around a box.
func (t *Tree) Covers(v *wide.Vicinity, box *math32.Box3) bool {
	return v.Tree == t.serial && t.serial != 0 && v.Box.ContainsBox(*box)
}

func (t *Tree) serves(v *wide.Vicinity, box *math32.Box3) bool {
	return v != nil && int(v.Count) <= len(v.Nodes) && t.Covers(v, box)
}

// Survey makes v that of a box, in a tree from [BuildTight] or [BuildRuns].
// [Tree.Append] finds the same ids in the same order with it as without.
func (t *Tree) Survey(v *wide.Vicinity, box math32.Box3) {
	v.Box, v.Tree, v.Count, v.Items = box, t.serial, 0, int16(len(v.IDs)+1)
	var trace Trace
	trace.Aim(&Path{Box: box})
	trace.Start(t)
	// A trace that does not move takes the lanes in the order opposite to a walk's, which is how a stack needs them.
	for s := &trace.state; s.Depth > 0 && int(v.Count) <= len(v.Nodes); s.Depth, s.Leaves = s.Depth-s.Leaves, 0 {
		if s.Descend(t.nodes); s.Leaves > 0 {
			v.Nodes[int(v.Count)%len(v.Nodes)] = s.Node
			v.Count++
		}
	}
}

// StartNear is [Trace.Start] with a vicinity that may be nil, or not cover the path. It finds the same ids, in another order.
func (t *Trace) StartNear(tree *Tree, v *wide.Vicinity, path *Path) {
	if t.Start(tree); v == nil {
		return
	}
	end := path.Motion.Scale(path.Limit)
	swept := union(path.Box, math32.Box3{Min: path.Box.Min.Add(end), Max: path.Box.Max.Add(end)})
	if tree.serves(v, &swept) {
		s := &t.state
		*(*[len(v.Nodes)]int32)(s.Stack[:]), s.Depth = v.Nodes, int(v.Count)
		clear(s.Keys[:len(v.Nodes)])
	}
}

// Prefetch starts to bring nearer the nodes of a vicinity, if it is this tree's and has few.
func (t *Tree) Prefetch(v *wide.Vicinity) {
	if v.Tree != t.serial || v.Count > 12 {
		return
	}
	for _, node := range v.Nodes[:v.Count] {
		wide.PrefetchFour(unsafe.Pointer(&t.nodes[node]))
	}
}
