package collide

import (
	"math/bits"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// ridge is an edge of shape A, in the frame of the polyhedron B.
type ridge = wide.Ridge

// crossing is the best separating axis that a pair of edges gives.
type crossing struct {
	found       bool
	axis        vec // from A to B
	gap         float32
	ridge, edge int
}

func allEdges(edges []uint16, poly *geom.Polyhedron) []uint16 {
	for i := range poly.Edges {
		edges = append(edges, uint16(i))
	}
	return edges
}

// edgesBelow appends the edges with an end whose height is under limit.
func edgesBelow(edges []uint16, poly *geom.Polyhedron, heights []float32, limit float32) []uint16 {
	n := len(edges)
	edges = slices.Grow(edges, len(poly.Edges)+1)[:n+len(poly.Edges)+1]
	// Nothing here branches on a height, which no processor could predict.
	for first := 0; first < len(poly.Vertices); first += 64 {
		var low uint64
		for i, height := range heights[first:min(first+64, len(poly.Vertices))] {
			low |= uint64(positive(limit-height)) << (i & 63)
		}
		for ; low != 0; low &= low - 1 {
			v := first + bits.TrailingZeros64(low)
			for _, spoke := range poly.Spokes(v) {
				edges[n] = spoke.Edge
				n += int(uint(v-int(spoke.Far))>>(bits.UintSize-1)) | (1 - positive(limit-heights[spoke.Far]))
			}
		}
	}
	return edges[:n]
}

// crossEdges looks for an axis that separates by more than gap. Only edges whose
// arcs cross on the Gauss map can give one (Gregorius, "The Separating Axis Test
// between Convex Polyhedra"), and the axis is where they cross.
func (s *Scratch) crossEdges(ridges []ridge, b *geom.Polyhedron, edges []uint16, gap float32) crossing {
	if len(edges) == 0 {
		return crossing{gap: gap}
	}
	least := float32(gap * math32.Abs(gap))
	blocks := s.edges[:wide.Blocks(len(edges))]
	for i := range blocks {
		block, rest := &blocks[i], edges[i*wide.Width:]
		for lane := range wide.Width {
			block.ID[lane], block.Best[lane] = int32(rest[min(lane, len(rest)-1)]), least
		}
	}
	s.few.Edges = b.Creases
	for first := 0; first < len(ridges); first += len(s.few.Ridges) {
		clear(s.few.Ridges[copy(s.few.Ridges[:], ridges[first:]):])
		s.few.First = float32(first)
		wide.CrossEdges(blocks, &s.few)
	}
	best := -1
	for i := range edges {
		if here := blocks[i/wide.Width].Best[i&(wide.Width-1)]; here > least {
			best, least = i, here
		}
	}
	if best < 0 {
		return crossing{gap: gap}
	}
	which := int(blocks[best/wide.Width].Ridge[best&(wide.Width-1)])
	r, edge := &ridges[which], &b.Creases[edges[best]]
	axis := edge.Left.Scale(-math32.Abs(edge.Right.Dot(r.Along))).AddScaled(edge.Right, -math32.Abs(edge.Left.Dot(r.Along))).Normalize()
	return crossing{true, axis, axis.Dot(edge.From.Sub(r.From)), which, int(edges[best])}
}

// contact makes p the point where the two edges pass, and returns the way from the ridge to it.
func (c *crossing) contact(p *Patch, r *ridge, b *geom.Polyhedron) vec {
	edge := b.Edges[c.edge]
	half, ridgeHalf := b.Vertices[edge.To].Sub(b.Vertices[edge.From]).Scale(0.5), r.Along.Scale(0.5)
	middle := b.Vertices[edge.From].Add(half)
	between := middle.Sub(r.From.Add(ridgeHalf))
	s, t := closestBetween(ridgeHalf, half, between)
	p.single(c.axis, middle.AddScaled(half, t), c.gap, 1<<31|r.ID<<16|uint32(c.edge))
	return between.AddScaled(half, t).AddScaled(ridgeHalf, -s)
}
