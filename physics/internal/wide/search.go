package wide

import (
	"math"
	"unsafe"

	"github.com/ingot3d/ingot/math32"
)

// The searches rank floats that carry their index in their low byte, so that one
// minimum finds both. They return the index alone: its value is good to 2⁻¹⁵.

func rank(v float32, index int) float32 {
	return math.Float32frombits(math.Float32bits(v)&^(MaxRanked-1) | uint32(index))
}

func lowestGo(points []Vec, plane *Plane, heights *[MaxRanked]float32) uint32 {
	best := float32(math32.MaxFloat32)
	for j := range points {
		for lane := range Width {
			i := j*Width + lane
			heights[i] = plane.Normal.Dot(points[j].At(lane)) - plane.Offset
			best = math32.Min(rank(heights[i], i), best)
		}
	}
	return math.Float32bits(best)
}

func separationGo(planes []Planes, frame *[4]math32.Vector3, points []math32.Vector3) uint32 {
	best := float32(-math32.MaxFloat32)
	for j := range planes {
		for lane := range Width {
			n := planes[j].Normal.At(lane)
			turned := math32.Vec3(n.Dot(frame[0]), n.Dot(frame[1]), n.Dot(frame[2]))
			lowest := float32(math32.MaxFloat32)
			for _, p := range points {
				lowest = math32.Min(lowest, turned.Dot(p))
			}
			best = math32.Max(rank(lowest+(n.Dot(frame[3])-planes[j].Offset[lane]), j*Width+lane), best)
		}
	}
	return math.Float32bits(best)
}

func walkGo(nodes []Node, w *Walk) {
	for w.Count = 0; w.Depth > 0 && w.Count <= len(w.Found)-Width; {
		w.Depth--
		node := &nodes[w.Stack[w.Depth]]
		for lane := range int(node.Count) {
			switch {
			case !w.Box.Overlaps(math32.Box3{Min: node.Min.At(lane), Max: node.Max.At(lane)}):
			case node.Height == 0:
				w.Found[w.Count] = node.Child[lane]
				w.Count++
			default:
				w.Stack[w.Depth] = node.Child[lane]
				w.Depth++
			}
		}
	}
}

func cheapestGo(n *Node, box *math32.Box3) uint32 {
	girth := func(size math32.Vector3) float32 { return size.X + size.Y + size.Z }
	best := float32(math32.MaxFloat32)
	for lane := range Width {
		low, high := n.Min.At(lane), n.Max.At(lane)
		cost := girth(high.Max(box.Max).Sub(low.Min(box.Min))) - float32(girth(high.Sub(low))*keptGirth)
		best = math32.Min(rank(math32.Min(cost, math32.MaxFloat32), lane), best)
	}
	return math.Float32bits(best)
}

// keptGirth is under 1, so that the smaller of two boxes that grow alike costs less.
const keptGirth = 0.9

// Cheapest returns the lane whose sides grow least by taking in a box.
func (n *Node) Cheapest(box *math32.Box3) int {
	if useSIMD {
		return int(cheapestSIMD(n, box) % Width)
	}
	return int(cheapestGo(n, box) % Width)
}

// slabSlack covers the rounding of a box that is only grazed.
const slabSlack = 1.000001

func crossGo(n *Node, s *Slabs, enter *Floats) (met uint32) {
	side := func(offset uint32) *Floats { return (*Floats)(unsafe.Add(unsafe.Pointer(n), offset)) }
	for lane := range Width {
		from, to := float32(0), s.Limit
		for axis, inverse := range s.Inverse {
			from = math32.Max(from, float32((side(s.Near[axis])[lane]-s.Front[axis])*inverse))
			to = math32.Min(to, float32((side(s.Far[axis])[lane]-s.Back[axis])*inverse))
		}
		if enter[lane] = from; from <= float32(to*slabSlack) {
			met |= 1 << lane
		}
	}
	return met
}

// Aim readies s for a box that moves. It has no branch on the direction, which no processor could predict.
func (s *Slabs) Aim(box math32.Box3, motion math32.Vector3) {
	s.aim(0, [2]float32{box.Max.X, box.Min.X}, motion.X)
	s.aim(1, [2]float32{box.Max.Y, box.Min.Y}, motion.Y)
	s.aim(2, [2]float32{box.Max.Z, box.Min.Z}, motion.Z)
}

func (s *Slabs) aim(axis uint32, sides [2]float32, along float32) {
	const row, toMax = uint32(unsafe.Sizeof(Floats{})), uint32(unsafe.Offsetof(Node{}.Max))
	back := math.Float32bits(along) >> 31
	s.Inverse[axis] = 1 / math32.Copysign(math32.Max(math32.Abs(along), 1e-20), along)
	s.Near[axis], s.Far[axis] = axis*row+back*toMax, axis*row+(back^1)*toMax
	s.Front[axis], s.Back[axis] = sides[back], sides[back^1]
}

// Cross returns a bit for each of a node's lanes that s meets, and writes when.
func (s *Slabs) Cross(n *Node, enter *Floats) uint32 {
	if useSIMD {
		return crossSIMD(n, s, enter)
	}
	return crossGo(n, s, enter)
}

// Lowest writes the height of every point above plane, and returns the index of
// the lowest. There must be at least one block, and at most MaxRanked points.
func Lowest(points []Vec, plane *Plane, heights *[MaxRanked]float32) int {
	if useSIMD {
		return int(uint8(lowestSIMD(points, plane, heights)))
	}
	return int(uint8(lowestGo(points, plane, heights)))
}

// Separation returns the index of the plane that the points are farthest above.
// frame holds the axes and the origin of the points, in the frame of the planes.
// Neither slice may be empty.
func Separation(planes []Planes, frame *[4]math32.Vector3, points []math32.Vector3) int {
	if useSIMD {
		return int(uint8(separationSIMD(planes, frame, points)))
	}
	return int(uint8(separationGo(planes, frame, points)))
}

// Next goes on with a walk whose Depth is above 0, and returns what it finds.
func (w *Walk) Next(nodes []Node) []int32 {
	if useSIMD {
		walkSIMD(&nodes[0], w)
	} else {
		walkGo(nodes, w)
	}
	return w.Found[:w.Count]
}
