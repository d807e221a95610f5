package geom

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// smooth reports whether a surface goes on into the next triangle, flat or bending inward.
// beyond leads from the edge that they share to the next one's other corner.
func smooth(normal, next, beyond vec) bool {
	bend := normal.Dot(next)
	return bend > flatCosine || bend > -flatCosine && normal.Dot(beyond) > 0
}

// findRidges marks the Sharp edges. A triangle that is absent has a zero normal.
func (m *Triangles) findRidges(indices []uint32, normals []vec) {
	welded := weld(m.vertices)
	edges := listEdges(welded, indices, normals)
	for i, normal := range normals {
		for edge := 0; normal != (vec{}) && edge < 3; edge++ {
			from, to := indices[3*i+edge], indices[3*i+(edge+1)%3]
			twin, shared := edges.find(welded[to], welded[from])
			if !shared || !smooth(normal, normals[twin/3], m.vertices[indices[twin-twin%3+(twin+2)%3]].Sub(m.vertices[from])) {
				m.packed[i] |= 1 << (flagShift + edge)
			}
		}
	}
}

// weld returns the first vertex at each one's position, since models repeat a vertex wherever its normal or texture changes.
// The hash is seeded so that no mesh is slow, and has no effect on the result.
func weld(vertices []vec) []uint32 {
	size := bits.Len(uint(len(vertices) + len(vertices)/2))
	welded, table := make([]uint32, len(vertices)), make([]uint32, 1<<size) // of vertices, from 1
	seeds := [3]uint64{rand.Uint64() | 1, rand.Uint64() | 1, rand.Uint64() | 1}
	for i, v := range vertices {
		var hash uint64
		for axis, x := range [3]float32{v.X, v.Y, v.Z} {
			if x != 0 { // of either sign
				hash = bits.RotateLeft64(hash+uint64(math.Float32bits(x)), 27) * seeds[axis]
			}
		}
		slot := (hash ^ hash>>32) * seeds[0] >> (64 - size)
		for table[slot] != 0 && vertices[table[slot]-1] != v {
			slot = (slot + 1) & (1<<size - 1)
		}
		if table[slot] == 0 {
			table[slot] = uint32(i) + 1
		}
		welded[i] = table[slot] - 1
	}
	return welded
}

// edgeList has the edges that leave each vertex.
type edgeList struct {
	starts []uint32
	edges  []uint64 // the vertex that it leads to, and then the corner that it starts at
}

// fewEdges are searched in turn. A vertex with more has them sorted.
const fewEdges = 16

func listEdges(welded, indices []uint32, normals []vec) edgeList {
	ends := make([]uint32, len(welded)+2)
	for corner, v := range indices {
		if normals[corner/3] != (vec{}) {
			ends[welded[v]+2]++
		}
	}
	for v := 2; v < len(ends); v++ {
		ends[v] += ends[v-1]
	}
	l := edgeList{ends[:len(welded)+1], make([]uint64, ends[len(ends)-1])}
	for i, normal := range normals {
		for edge := 0; normal != (vec{}) && edge < 3; edge++ {
			next := &ends[welded[indices[3*i+edge]]+1] // which ends as the start of the vertex after
			l.edges[*next] = uint64(welded[indices[3*i+(edge+1)%3]])<<32 | uint64(3*i+edge)
			*next++
		}
	}
	for v := range welded {
		if from := l.edges[l.starts[v]:l.starts[v+1]]; len(from) > fewEdges {
			slices.Sort(from)
		}
	}
	return l
}

// find returns the last corner with an edge between two vertices.
func (l *edgeList) find(from, to uint32) (corner uint32, found bool) {
	edges := l.edges[l.starts[from]:l.starts[from+1]]
	if len(edges) > fewEdges {
		past, _ := slices.BinarySearch(edges, uint64(to+1)<<32)
		edges = edges[max(past-1, 0):past]
	}
	for _, edge := range slices.Backward(edges) {
		if uint32(edge>>32) == to {
			return uint32(edge), true
		}
	}
	return 0, false
}
