package collide

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// faceBias is how much better another axis must be to replace a face of A. It
// keeps resting shapes from changing their reference face on rounding.
const faceBias = 0.1 * Slop

// faceAxis is the face of one polyhedron that best separates another.
type faceAxis struct {
	face, vertex int // the other's deepest
	normal       vec // in the other's frame
	gap          float32
}

// bestFace finds the face that best separates some of other's vertices, and
// leaves the heights of all of them above it.
func bestFace(poly, other *geom.Polyhedron, vertices []vec, f *geom.Frame, heights *[wide.MaxRanked]float32) faceAxis {
	face := min(wide.Separation(poly.Planes, (*[4]vec)(f), vertices), len(poly.Faces)-1)
	plane := poly.Faces[face].Plane
	plane = wide.Plane{Normal: f.Unturn(plane.Normal), Offset: plane.Offset - plane.Normal.Dot(f[3])}
	vertex := min(wide.Lowest(other.Points, &plane, heights), len(other.Vertices)-1)
	return faceAxis{face, vertex, plane.Normal, heights[uint8(vertex)]}
}

// clipTo makes p the contact of other, in f, with a face of poly.
func (s *Scratch) clipTo(p *Patch, poly, other *geom.Polyhedron, f *geom.Frame, axis *faceAxis) {
	s.clipPolygon(p, s.outline(poly, axis.face), poly.Faces[axis.face].Plane, s.load(other, incident(other, axis.vertex, axis.normal), f))
}

// solids collides a, at the origin, with b in f, by separating axes and clipping. toward leads roughly from a to b.
func (s *Scratch) solids(p *Patch, a, b *geom.Polyhedron, f *geom.Frame, toward vec) {
	var back geom.Frame
	back.SetInverse(f)
	if s.byLeaders(p, a, b, f, &back, toward) {
		return
	}
	ofA := bestFace(a, b, b.Vertices, f, &s.heights[1])
	if ofA.gap > Margin {
		p.apart(a.Faces[ofA.face].Normal, ofA.gap)
		return
	}
	ofB := bestFace(b, a, a.Vertices, &back, &s.heights[0])
	if ofB.gap > Margin {
		p.apart(ofB.normal.Neg(), ofB.gap)
		return
	}
	gap := ofA.gap
	if ofB.gap > gap+faceBias {
		gap = ofB.gap
		s.clipTo(p, b, a, &back, &ofB)
		p.Flip()
		p.Move(f)
	} else {
		s.clipTo(p, a, b, f, &ofA)
	}
	if p.Count > 0 && p.Gap <= gap+faceBias && gap > -Margin {
		return // the deepest vertex is over the face, so no edge can do much better
	}

	// The edges that pass closest each have an end near the other's best face.
	limit := math32.Abs(gap) + 2*Margin
	s.near = edgesBelow(s.near[:0], a, s.heights[0][:], limit)
	s.loadRidges(a, s.near, &back)
	s.near = edgesBelow(s.near[:0], b, s.heights[1][:], limit)
	cross := s.crossEdges(s.ridges, b, s.near, gap)
	if !cross.found {
		if p.Count == 0 {
			p.Gap = math32.Max(gap, 0)
		}
		return
	}
	if cross.gap <= Margin && p.Count > 0 && (cross.gap <= gap+faceBias || p.Gap > cross.gap-Slop && f.Turn(cross.axis).Dot(p.Normal) > aligned) {
		return
	}
	// Any two edges of faces that are parallel give their axis, however far they are from passing.
	clipped := p.Count > 0
	if cross.contact(p, &s.ridges[cross.ridge], b).LengthSq() > 4*Margin*Margin && !clipped && cross.gap > 0 {
		p.apart(cross.axis, cross.gap)
	}
	p.Move(f)
}

func (s *Scratch) loadRidges(poly *geom.Polyhedron, edges []uint16, f *geom.Frame) {
	s.ridges = slices.Grow(s.ridges[:0], len(poly.Edges))
	for _, index := range edges {
		edge := poly.Edges[index]
		from := poly.Vertices[edge.From]
		along := f.Turn(poly.Vertices[edge.To].Sub(from))
		r := push(&s.ridges)
		r.From, r.Along, r.ID = f.Apply(from), along, uint32(index)
		r.Left, r.Right = f.Turn(poly.Faces[edge.Left].Normal).Cross(along), along.Cross(f.Turn(poly.Faces[edge.Right].Normal))
	}
}
