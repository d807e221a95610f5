package wide

import "github.com/ingot3d/ingot/math32"

// Trace is a search of a tree along the path of a moving box, nearest first.
// On top of its stack lie Leaves items, and under those the nodes that are left.
type Trace struct {
	Slabs
	Depth, Leaves int
	Node          int32 // that holds those items
	Stack         [Width * (MaxHeight + 2)]int32
	Keys          [Width * (MaxHeight + 2)]int32 // the bits of when each is entered, with a lane in the lowest
}

// Vicinity lists the lowest nodes of a tree that have an item in Box, so that a search within it need not descend.
type Vicinity struct {
	Box   math32.Box3
	Tree  uint32 // its serial number, or 0 for none
	Owner int32  // for the caller, to find the tree by
	Count int16  // above len(Nodes) if they did not fit
	Items int16  // above len(IDs) unless the caller has listed them
	IDs   [4]int32
	Nodes [19]int32
}

// SiftBlock holds triangles that a Sweep may meet.
type SiftBlock struct {
	Corners [3]Vec
	Used    Floats // 1 in the lanes that have one
	Enter   Floats // it is not met before
	Missed  Bits   // it is not met at all
}

// Sweep is a box grown by Radius that moves by Motion times up to Limit. A
// ray has only an Origin and a unit Motion. Triangles that have Origin behind them are missed.
type Sweep struct {
	Origin, Motion math32.Vector3
	Axes           [3]math32.Vector3
	Middle, Half   math32.Vector3 // along the axes
	Radius, Limit  float32
}
