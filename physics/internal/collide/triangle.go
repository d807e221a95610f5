package collide

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// footing is how a shape meets a triangle.
type footing uint8

const (
	onFace footing = iota
	firm           // on the face, and no part of the shape is lower
	onEdge         // on an edge or a corner, with a normal that is not the face's
)

// unseen is the gap reported for a triangle that cannot be touched from here.
const unseen = math32.MaxFloat32

// triangle finds the contact of t, as A, with b at the origin.
func (s *Scratch) triangle(p *Patch, t *geom.Triangle, b *geom.Shape) footing {
	normal := t.Normal()
	return s.triangleIn(p, t, wide.Plane{Normal: normal, Offset: normal.Dot(t.Corners[0])}, b)
}

// triangleIn is triangle for one whose plane is known.
func (s *Scratch) triangleIn(p *Patch, t *geom.Triangle, plane wide.Plane, b *geom.Shape) footing {
	switch {
	case plane.Offset > 0:
		p.apart(plane.Normal, unseen)
		return onFace
	case b.Kind <= geom.Capsule:
		return triangleRound(p, t, plane, &segment{half: b.Half, radius: b.Radius})
	case b.Kind != geom.Cylinder:
		return s.triangleSolid(p, t, plane, b.Poly)
	}
	return s.triangleCylinder(p, t, plane, b)
}

// triangleCylinder gives a cylinder that rolls on the face only the line along its
// underside. A point ahead of that would come down with the spin, and throw it up.
func (s *Scratch) triangleCylinder(p *Patch, t *geom.Triangle, plane wide.Plane, b *geom.Shape) footing {
	least := plane.Normal.Dot(b.Support(plane.Normal.Neg())) - plane.Offset
	if least > Margin {
		p.apart(plane.Normal, least)
		return onFace
	}
	var line Patch
	identity := geom.Identity()
	rolling := rolls(b, &identity, plane.Normal)
	if rolling {
		if s.onFace(&line, t.Corners[:], plane, b, &identity); line.Count > 0 && line.Gap <= least+faceBias && least > -Margin {
			*p = line
			return firm
		}
	}
	s.cylinder(p, b, &obstacle{triangle: *t}, vec{})
	p.Flip()
	switch {
	case p.Normal.Dot(plane.Normal) <= aligned || rolling && line.Count == 0:
		return onEdge
	case rolling && line.Gap <= p.Gap+Slop && (p.Count > 0 || line.Gap > -Margin):
		*p = line
	}
	if p.Gap <= least+faceBias {
		return firm
	}
	return onFace
}

// catches reports whether a contact with the given edges may have this normal.
func catches(t *geom.Triangle, edges uint8, normal, face vec) bool {
	along := normal.Dot(face)
	return along > aligned || t.Sharp&edges != 0 && along > -0.01
}

func edgeFooting(normal, face vec) footing {
	if normal.Dot(face) > aligned {
		return onFace
	}
	return onEdge
}

func triangleRound(p *Patch, t *geom.Triangle, plane wide.Plane, b *segment) footing {
	lowest := -plane.Offset - math32.Abs(plane.Normal.Dot(b.half)) - b.radius
	if lowest > Margin {
		p.apart(plane.Normal, lowest)
		return onFace
	}
	clipSegment(p, t.Corners[:], plane, b)
	if b.half == (vec{}) {
		p.Count = min(p.Count, 1)
	}
	if p.Count > 0 && p.Gap <= lowest+faceBias && lowest > -b.radius {
		return firm
	}
	if p.Gap < -b.radius && (p.Count == 1 || math32.Max(p.Points[0].Gap, p.Points[1].Gap) >= -b.radius) {
		return onFace // the segment passes through
	}
	if p.Gap < -b.radius {
		p.apart(plane.Normal, Margin) // it passes beside the triangle, and on beneath it
	}

	var onB, between vec
	edges, distance := uint8(0), float32(unseen)
	for i, from := range t.Corners {
		half := t.Corners[(i+1)%3].Sub(from).Scale(0.5)
		middle := from.Add(half)
		var u, v float32
		if b.half == (vec{}) {
			u = max(min(-middle.Dot(half)/(half.LengthSq()+1e-30), 1), -1)
		} else {
			u, v = closestBetween(half, b.half, middle.Neg())
		}
		offset := b.half.Scale(v).Sub(middle.AddScaled(half, u))
		switch d := offset.Length(); {
		case d < distance-tiny:
			edges, distance, onB, between = 1<<i, d, b.half.Scale(v), offset
		case d < distance+tiny:
			edges |= 1 << i
		}
	}
	normal := between.Normalize()
	if distance <= tiny || !catches(t, edges, normal, plane.Normal) ||
		p.Count > 0 && (normal.Dot(plane.Normal) > aligned && p.Gap <= distance-b.radius+Slop || p.Gap <= distance-b.radius) {
		return onFace
	}
	p.single(normal, onB.AddScaled(normal, -b.radius), distance-b.radius, 4)
	return edgeFooting(normal, plane.Normal)
}

func (s *Scratch) triangleSolid(p *Patch, t *geom.Triangle, plane wide.Plane, b *geom.Polyhedron) footing {
	heights := &s.heights[1]
	vertex := min(wide.Lowest(b.Points, &plane, heights), len(b.Vertices)-1)
	gap := heights[uint8(vertex)]
	if gap > Margin {
		p.apart(plane.Normal, gap)
		return onFace
	}
	corners := b.Corners(incident(b, vertex, plane.Normal))
	points := s.clipped[0][:len(corners)]
	for i, v := range corners {
		points[i].Position, points[i].Feature = b.Vertices[v], uint32(v)+1
	}
	s.clipPolygon(p, t.Corners[:], plane, points)
	result := onFace
	if p.Count > 0 && p.Gap <= gap+faceBias {
		result = firm
	}
	// A deep point may belong to a shape that passes beside the triangle.
	if gap > -Margin && (result == firm || t.Sharp == 0) {
		return result
	}

	identity := geom.Identity()
	face := min(wide.Separation(b.Planes, (*[4]vec)(&identity), t.Corners[:]), len(b.Faces)-1)
	side := b.Faces[face].Plane
	corner, sideGap := 0, float32(unseen)
	for i, c := range t.Corners {
		if height := side.Normal.Dot(c) - side.Offset; height < sideGap {
			corner, sideGap = i, height
		}
	}
	if sideGap > Margin {
		p.apart(side.Normal.Neg(), sideGap)
		return onFace
	}
	var ridges [3]ridge
	for i, from := range t.Corners {
		along := t.Corners[(i+1)%3].Sub(from)
		inward := plane.Normal.Cross(along)
		r := &ridges[i]
		r.From, r.Along, r.Left, r.Right, r.ID = from, along, inward, inward, uint32(i)
	}
	s.near = edgesBelow(s.near[:0], b, heights[:], 2*Margin)
	cross := s.crossEdges(ridges[:], b, s.near, math32.Max(gap, sideGap)+faceBias)
	switch {
	case cross.found && cross.gap > Margin:
		p.apart(cross.axis, cross.gap)
	case cross.found && catches(t, 1<<cross.ridge, cross.axis, plane.Normal):
		if p.Count == 0 || cross.axis.Dot(plane.Normal) <= aligned || t.Sharp>>cross.ridge&1 != 0 && math32.Abs(p.Gap-cross.gap) > Slop {
			cross.contact(p, &ridges[cross.ridge], b)
			return edgeFooting(p.Normal, plane.Normal)
		}
	case (!cross.found || t.Sharp>>cross.ridge&1 != 0) && sideGap > gap+faceBias &&
		catches(t, 1<<corner|1<<((corner+2)%3), side.Normal.Neg(), plane.Normal):
		for i, c := range t.Corners {
			s.clipped[0][i] = Point{Position: c, Feature: 0x81 + uint32(i)}
		}
		var under Patch
		s.clipPolygon(&under, s.outline(b, face), side, s.clipped[0][:3])
		if under.Flip(); under.Count > 0 {
			*p = under
			return edgeFooting(p.Normal, plane.Normal)
		}
		if p.Gap < sideGap-Slop {
			p.apart(plane.Normal, Margin)
		}
	case p.Gap < -Slop && (sideGap > 0 || cross.found && cross.gap > 0):
		p.apart(plane.Normal, Margin)
	}
	return result
}
