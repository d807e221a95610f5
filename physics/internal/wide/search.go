package wide

import (
	"math"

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
