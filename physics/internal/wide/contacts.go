package wide

import "github.com/ingot3d/ingot/math32"

// Tolerances are those by which contacts are found, in metres but for the last.
type Tolerances struct {
	Margin   float32 // within which points are kept
	Slop     float32 // within which shapes touch
	FaceBias float32 // by which another axis must be better to replace a face
	Aligned  float32 // the cosine within which an axis is taken for a face's normal
}

// Clipped is the part of a polygon that lies over a rectangle. Its points are numbered: the
// rectangle's four corners, then where each side of the polygon enters and where it leaves.
type Clipped struct {
	Origin, U, V, W Vec // a point lies at Origin + X U + Y V + Gap W
	X, Y, Gap       [MaxClipped]Floats
	Kept            Floats // the sum of 2ⁱ over the points that exist, and are within Margin
}

// MaxClipped is how many points a Clipped numbers.
const MaxClipped = 12

// Boxes is one box for each lane.
type Boxes struct {
	Center   Vec
	Rotation Quat
	Half     Vec
}

// BoxBlock holds pairs of boxes. The caller fills Live, A and B.
type BoxBlock struct {
	Live Ints // 0 in unused lanes
	A, B Boxes

	Normal  Vec    // from A to B
	Gap     Floats // with no points, a lower bound of it
	Feature Floats // a whole number for the faces or edges that meet
	Points  Clipped
}

// Probe is a convex shape that is tested against triangles: a box grown by Radius, or something within that.
type Probe struct {
	Tolerances
	Frame        [4]math32.Vector3 // its axes and origin, among the triangles
	Middle, Half math32.Vector3    // of the box, in that frame
	Radius       float32
}

// TriangleBlock holds triangles near a Probe. The caller fills Live, Sharp and Corners.
type TriangleBlock struct {
	Live    Ints
	Sharp   Ints   // not 0 if any edge can catch a shape
	Corners [3]Vec // which SiftTriangles moves into the probe's frame

	Normal Vec
	Offset Floats // of the plane
	Gap    Floats // a lower bound
	Near   Bits   // it may touch, and from its front

	// Only ClipTriangles writes the rest.
	Settled Bits // Facing and Points are its contact
	Firm    Bits // no part of the box is lower than those points
	Facing  Vec
	Points  Clipped
}

// Edge is an edge of a polyhedron: the normals of its two faces, and one of its ends.
type Edge struct {
	Left  math32.Vector3
	_     float32
	Right math32.Vector3
	_     float32
	From  math32.Vector3
	_     float32
}

// Ridge is an edge of another shape, in the frame of the polyhedron.
type Ridge struct {
	From, Along math32.Vector3
	Left, Right math32.Vector3 // directions from the edge into its faces; zero for a bare segment
	ID          uint32
}

// Ridges are a few that are tested against a polyhedron's edges. One with no Along is passed over.
type Ridges struct {
	Edges  []Edge
	Ridges [3]Ridge
	First  float32 // the number of the first
}

// EdgeBlock holds edges of a polyhedron.
type EdgeBlock struct {
	ID    Ints
	Best  Floats // the square of the greatest gap so far, with its sign
	Ridge Floats // the number of the one that gave it
}

// Put sets the box in a lane.
func (b *Boxes) Put(lane int, center math32.Vector3, rotation math32.Quaternion, half math32.Vector3) {
	lane &= Width - 1
	b.Center.Put(lane, center)
	b.Half.Put(lane, half)
	b.Rotation.X[lane], b.Rotation.Y[lane], b.Rotation.Z[lane], b.Rotation.W[lane] = rotation.X, rotation.Y, rotation.Z, rotation.W
}

// Extents is one box for each lane, along the axes of some frame.
type Extents struct{ Middle, Half Vec }

// PartBlock holds the boxes around the parts of two small compounds, each in its own frame.
type PartBlock struct {
	A, B Extents
	Used Floats // 1 in the first lanes, which B fills

	AInB, BInA Extents
	Near       [Width]Bits // for each part of B, the lanes of A that it may touch
	Gap        Floats      // from each part of A to all of B, at least, less the margin
}

// PartFrame is how the compounds of a PartBlock lie.
type PartFrame struct {
	Frame  [4]math32.Vector3 // the axes and origin of B, in the frame of A
	Margin float32
}
