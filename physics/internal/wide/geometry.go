package wide

import "github.com/ingot3d/ingot/math32"

// Planes is one plane for each lane: the points p with Normal·p = Offset.
type Planes struct {
	Normal Vec
	Offset Floats
}

// Plane is the points p with Normal·p = Offset.
type Plane struct {
	Normal math32.Vector3
	Offset float32
}

// MaxRanked is the most points or planes that a search can tell apart.
const MaxRanked = 256

// Node is a node of a bounding volume hierarchy. Unused lanes hold boxes that
// nothing overlaps.
type Node struct {
	Min, Max Vec
	Child    Ints  // nodes, or items if Height is 0
	Height   int32 // the same for all siblings
	Count    int32
	Parent   int32 // node × Width + lane, or the next free node
	_        [5]int32
}

// MaxHeight bounds the Height of a root.
const MaxHeight = 15

// Walk is a search of a tree for the items that overlap Box. It stops when Found
// is nearly full, and is finished when Depth is 0.
type Walk struct {
	Box   math32.Box3
	Depth int
	Count int
	Near  *Vicinity // if any, which need not cover the search
	Stack [Width * (MaxHeight + 1)]int32
	Found [64]int32
}

// Slabs is a moving box, ready to be tested against the lanes of nodes. Each array goes by axis.
type Slabs struct {
	Near, Far   [3]uint32  // where in a node lie the sides that it meets first and last, in bytes
	Front, Back [3]float32 // its own sides that do
	Inverse     [3]float32 // of its motion
	Limit       float32    // of time
}
