package collide

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// ridge is an edge of shape A, in the frame of the polyhedron B.
type ridge struct {
	from, along vec
	left, right vec // directions from the edge into its faces; zero for a bare segment
	id          uint32
}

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
	edges = slices.Grow(edges, len(poly.Edges))
	for v, height := range heights[:len(poly.Vertices)] {
		if height < limit {
			for _, spoke := range poly.Spokes(v) {
				if int(spoke.Far) > v || heights[spoke.Far] >= limit {
					edges = append(edges, spoke.Edge)
				}
			}
		}
	}
	return edges
}

// crossEdges looks for an axis that separates by more than gap. Only edges whose
// arcs cross on the Gauss map can give one (Gregorius, "The Separating Axis Test
// between Convex Polyhedra"), and the axis is where they cross.
func crossEdges(ridges []ridge, b *geom.Polyhedron, edges []uint16, gap float32) crossing {
	best := crossing{gap: gap}
	for _, index := range edges {
		edge := b.Edges[index]
		left, right := b.Faces[edge.Left].Normal, b.Faces[edge.Right].Normal
		for i := range ridges {
			r := &ridges[i]
			l, k := left.Dot(r.along), right.Dot(r.along)
			if l*k >= 0 {
				continue
			}
			outward := left.Scale(math32.Abs(k)).AddScaled(right, math32.Abs(l))
			if outward.Dot(r.left) < 0 || outward.Dot(r.right) < 0 {
				continue
			}
			lengthSq := outward.LengthSq()
			if lengthSq < 1e-6*r.along.LengthSq() { // parallel
				continue
			}
			axis := outward.Scale(-1 / math32.Sqrt(lengthSq))
			if gap := axis.Dot(b.Vertices[edge.From].Sub(r.from)); gap > best.gap {
				best = crossing{true, axis, gap, i, int(index)}
			}
		}
	}
	return best
}

// contact makes p the point where the two edges pass, and returns the way from the ridge to it.
func (c *crossing) contact(p *Patch, r *ridge, b *geom.Polyhedron) vec {
	edge := b.Edges[c.edge]
	half, ridgeHalf := b.Vertices[edge.To].Sub(b.Vertices[edge.From]).Scale(0.5), r.along.Scale(0.5)
	middle := b.Vertices[edge.From].Add(half)
	between := middle.Sub(r.from.Add(ridgeHalf))
	s, t := closestBetween(ridgeHalf, half, between)
	p.single(c.axis, middle.AddScaled(half, t), c.gap, 1<<31|r.id<<16|uint32(c.edge))
	return between.AddScaled(half, t).AddScaled(ridgeHalf, -s)
}
