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

// Trace gives the ids whose boxes a path meets, roughly nearest first.
type Trace struct {
	nodes []wide.Node
	state wide.Trace
}

// Aim sets the path of the searches that follow, but for its Limit.
func (t *Trace) Aim(path *Path) {
	// The padding covers rounding, and a ray that runs in the plane of a side.
	size := path.Box.Min.Abs()
	t.state.Aim(path.Box.Expand(float32(1e-6*(1+max(size.X, size.Y, size.Z)))), path.Motion)
}

// Start begins a search of a tree.
func (t *Trace) Start(tree *Tree) {
	tree.settle()
	t.nodes, t.state.Depth, t.state.Leaves = tree.nodes, min(len(tree.nodes), 1), 0
	t.state.Stack[0], t.state.Keys[0] = 0, 0
}

// Next takes the next id that is met within a limit, which may only fall from call to call.
func (t *Trace) Next(limit float32) (id int32, ok bool) {
	s := &t.state
	for {
		if id, ok = t.Sibling(limit); ok {
			t.Take()
			return id, true
		}
		if s.Depth, s.Leaves, s.Limit = s.Depth-s.Leaves, 0, limit; s.Depth == 0 {
			return 0, false
		}
		s.Descend(t.nodes)
	}
}

// Sibling returns what Next would if that takes no more searching, and leaves it to [Trace.Take].
func (t *Trace) Sibling(limit float32) (id int32, ok bool) {
	if s := &t.state; s.Leaves > 0 && !s.Beyond(s.Depth-1, limit) {
		return s.Stack[s.Depth-1], true
	}
	return 0, false
}

// Take passes the id that Sibling returned.
func (t *Trace) Take() {
	t.state.Depth--
	t.state.Leaves--
}

// Along calls visit with each id of a [Trace]. visit may lower the path's Limit, and ends the search by making it negative.
func (t *Tree) Along(path *Path, visit func(id int32)) {
	var trace Trace
	trace.Aim(path)
	trace.Start(t)
	for id, ok := trace.Next(path.Limit); ok; id, ok = trace.Next(path.Limit) {
		visit(id)
	}
}
