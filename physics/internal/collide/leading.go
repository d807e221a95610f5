package collide

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// Two hulls mostly meet at the vertices that lead along their last normal, or on the edges
// from those. Such a contact can be shown to be the best without trying every axis.

// manyTests is the number of pairs of a face and a vertex above which it pays to try those first.
const manyTests = 800

// byLeaders reports whether it has made p the contact of a with b in f, or their gap. back undoes f.
func (s *Scratch) byLeaders(p *Patch, a, b *geom.Polyhedron, f, back *geom.Frame, toward vec) bool {
	if len(a.Faces)*len(b.Vertices)+len(b.Faces)*len(a.Vertices) <= manyTests {
		return false
	}
	ofB := s.leader(b, f.Unturn(toward))
	if s.byVertex(p, a, b, f, ofB) {
		return true
	}
	ofA := s.leader(a, toward.Neg())
	if s.byVertex(p, b, a, back, ofA) {
		p.Flip()
	} else if !s.byEdges(p, a, b, back, ofA, ofB) {
		return false
	}
	p.Move(f)
	return true
}

// leader returns the vertex that is lowest along a direction.
func (s *Scratch) leader(poly *geom.Polyhedron, up vec) int {
	return min(wide.Lowest(poly.Points, &wide.Plane{Normal: up}, &s.heights[0]), len(poly.Vertices)-1)
}

// byVertex tries a vertex of other, in f. If it is the deepest under the face
// that it is nearest, and lies over that face, no other axis does better.
func (s *Scratch) byVertex(p *Patch, poly, other *geom.Polyhedron, f *geom.Frame, vertex int) bool {
	heights := &s.heights[0]
	for range 2 {
		axis := bestFace(poly, other, other.Vertices[vertex:vertex+1], f, heights)
		if axis.gap > Margin {
			p.apart(poly.Faces[axis.face].Normal, axis.gap)
			return true
		}
		if heights[uint8(vertex)] <= axis.gap+faceBias {
			if axis.gap <= -Margin || axis.gap > 0 && !over(poly, axis.face, f.Apply(other.Vertices[vertex])) {
				return false
			}
			s.clipTo(p, poly, other, f, &axis)
			return p.Count > 0 && p.Gap <= axis.gap+faceBias
		}
		vertex = axis.vertex
	}
	return false
}

// over reports whether a point lies over a face.
func over(poly *geom.Polyhedron, face int, point vec) bool {
	corners := poly.Corners(face)
	from := poly.Vertices[corners[len(corners)-1]]
	for _, corner := range corners {
		to := poly.Vertices[corner]
		if to.Sub(from).Cross(poly.Faces[face].Normal).Dot(point.Sub(to)) > 0 {
			return false
		}
		from = to
	}
	return true
}

// byEdges tries the edges from a vertex of each, in the frame of b. It takes two that
// pass within their lengths, unless a face beside them nearly gives the same axis.
func (s *Scratch) byEdges(p *Patch, a, b *geom.Polyhedron, back *geom.Frame, ofA, ofB int) bool {
	spokes := func(poly *geom.Polyhedron, vertex int) []uint16 {
		s.near = slices.Grow(s.near[:0], len(poly.Edges))
		for _, spoke := range poly.Spokes(vertex) {
			s.near = append(s.near, spoke.Edge)
		}
		return s.near
	}
	s.loadRidges(a, spokes(a, ofA), back)
	cross := s.crossEdges(s.ridges, b, spokes(b, ofB), -Margin)
	if !cross.found {
		return false
	}
	r := &s.ridges[cross.ridge]
	if cross.contact(p, r, b).Cross(cross.axis).LengthSq() > faceBias*faceBias || cross.gap > Margin {
		return cross.gap > Margin
	}
	ours, theirs, axis := &a.Creases[r.ID], &b.Creases[cross.edge], back.Unturn(cross.axis)
	return math32.Max(math32.Max(ours.Left.Dot(axis), ours.Right.Dot(axis)),
		-math32.Min(theirs.Left.Dot(cross.axis), theirs.Right.Dot(cross.axis))) <= aligned
}
