package collide

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// A shape that slides over one face meets the edges and sides of the pieces that
// lie flush with it, as ghost contacts. It cannot reach what is under a plane that
// it rests on, so such a contact gives way to one with a face that is in the open.

// Floor is a flat face that a shape lies on or is about to. It may face any way.
type Floor struct {
	Patch         // of the shape with the face
	Level float32 // of the face, along the normal
}

// Move takes the floor out of f.
func (o *Floor) Move(f *geom.Frame) {
	o.Patch.Move(f)
	o.Level += o.Normal.Dot(f[3])
}

// maxLip is how far a piece may rise above a floor and still be flush with it.
const maxLip = 0.002

func lip(b *geom.Shape) float32 { return math32.Min(maxLip, b.Thickness/20) }

func (o *Floor) sink() float32 { return math32.Max(-o.Gap, 0) }

// holds reports whether no part of b in f hangs beside the floor, below where it touches.
func (o *Floor) holds(b *geom.Shape, f *geom.Frame) bool {
	return lowest(o.Normal, b, f) >= o.Level-o.sink()-Slop
}

// reaches reports whether a contact has a point that is no higher than level.
func (o *Floor) reaches(p *Patch, level float32) bool {
	for _, point := range p.Points[:p.Count] {
		if o.Normal.Dot(point.Position.AddScaled(p.Normal, -point.Gap)) <= level {
			return true
		}
	}
	return false
}

// fronts reports whether the floor lies on the side that a contact pushes to.
// Two faces of an outer corner each lie under the other, but neither in front of it.
func (o *Floor) fronts(p *Patch) bool {
	lean := p.Normal.AddScaled(o.Normal, -p.Normal.Dot(o.Normal)).Normalize()
	at := float32(-unseen)
	for _, point := range p.Points[:p.Count] {
		at = math32.Max(at, lean.Dot(point.Position.AddScaled(p.Normal, -point.Gap)))
	}
	for _, point := range o.Points[:o.Count] {
		if lean.Dot(point.Position) > at+maxLip {
			return true
		}
	}
	return false
}

// rolls reports whether b in f meets a plane with a curved surface.
func rolls(b *geom.Shape, f *geom.Frame, normal vec) bool {
	return b.Radius > 0 || b.Kind == geom.Cylinder && math32.Abs(f[1].Dot(normal)) < standing
}

// suspects reports whether a contact of b in f may be a ghost under the floor.
func (o *Floor) suspects(p *Patch, b *geom.Shape, f *geom.Frame) bool {
	along := p.Normal.Dot(o.Normal)
	if along > aligned {
		return rolls(b, f, o.Normal) && (b.Kind == geom.Cylinder || p.Normal != o.Normal) && o.reaches(p, o.Level+lip(b))
	}
	return along > -0.5 && o.reaches(p, o.Level+lip(b)) && o.fronts(p) && o.holds(b, f)
}

// uncoverParts mends the ghosts among the touches of a's parts with b in f, and returns how many touches are left.
func (s *Scratch) uncoverParts(touches []Touch, floors []Floor, a, b *geom.Shape, f *geom.Frame) (kept int) {
	var c piece
	var floor Floor
	s.floors = append(s.floors[:0], floors...)
	level := b.Kind != geom.Cylinder || len(touches) == 1
	for i := range touches {
		level = level && Level(touches[i].Normal, touches[0].Normal)
	}
	for i := 0; i < len(touches) && !level; i++ {
		if c.place(a, touches[i].PartA); s.floorOf(&floor, &c, touches[i].Normal, b, f) {
			s.floors = append(s.floors, floor)
		}
	}
	for i := range touches {
		t := &touches[i]
		for j := 0; j < len(s.floors) && t.Count > 0; j++ {
			if s.floors[j].suspects(&t.Patch, b, f) {
				c.place(a, t.PartA)
				s.uncover(&t.Patch, &c, &s.floors[j], b, f)
			}
		}
		if t.Count > 0 {
			touches[kept] = *t
			kept++
		}
	}
	return kept
}

// Level reports whether two normals differ by no more than rounding. Contacts that
// all have one normal hold no ghost, unless they are with a cylinder's rim.
func Level(a, b vec) bool { return a.Sub(b).LengthSq() < 1e-7 }

// uncoverTriangles mends the ghosts among the hits, which are in the frame of b.
func (s *Scratch) uncoverTriangles(floors []Floor, m *geom.Triangles, b *geom.Shape, f *geom.Frame) {
	var back geom.Frame
	back.SetInverse(f)
	s.floors = append(s.floors[:0], floors...)
	for i := range s.floors {
		s.floors[i].Move(&back)
	}
	level := true
	for i := range s.hits {
		level = level && s.hits[i].Normal.Dot(s.hits[0].Normal) > aligned
	}
	for i := 0; i < len(s.hits) && !level; i++ {
		if hit := &s.hits[i]; hit.footing == firm {
			s.floors = append(s.floors, Floor{hit.Patch, hit.Normal.Dot(hit.Points[0].Position) - hit.Points[0].Gap})
		}
	}
	var c piece
	identity := geom.Identity()
	for j := range s.floors {
		floor := &s.floors[j]
		for i := range s.hits {
			hit := &s.hits[i]
			// Within one mesh, mergeDeepest sees to the normals that are nearly the floor's.
			if hit.Count == 0 || j >= len(floors) && hit.Normal.Dot(floor.Normal) > aligned || !floor.suspects(&hit.Patch, b, &identity) {
				continue
			}
			m.At(&c.triangle, hit.triangle)
			if intoFrame(&c.triangle, f); s.uncover(&hit.Patch, &c, floor, b, &identity) {
				hit.footing = onFace
			}
		}
	}
}

// uncover replaces p, a contact of c with b in f, if it comes from a part of c that is under a floor.
func (s *Scratch) uncover(p *Patch, c *piece, o *Floor, b *geom.Shape, f *geom.Frame) bool {
	level := o.Level + lip(b)
	// Leaning the normal finds the top of the face or edge that it comes from.
	if o.Normal.Dot(c.support(p.Normal.AddScaled(o.Normal, 0.05).Normalize())) > level {
		return false
	}
	face, best := -1, float32(-unseen)
	for i := range c.faceCount() {
		plane := c.plane(i)
		if along := plane.Normal.Dot(o.Normal); along > aligned || along > -0.5 && highest(s.corners(c, i), o.Normal) > level {
			if gap := lowest(plane.Normal, b, f) - plane.Offset; gap > best {
				face, best = i, gap
			}
		}
	}
	var open Patch
	switch {
	case face >= 0:
		s.onFace(&open, s.corners(c, face), c.plane(face), b, f)
	case o.Normal.Dot(c.support(o.Normal)) > level || p.Normal.Dot(o.Normal) > aligned && !rolls(b, f, o.Normal):
		return false
	}
	if open.Count > 0 && open.Gap < math32.Min(p.Gap, 0)-o.sink()-Slop {
		return false // the shape passes beside that face
	}
	if p.Count = 0; open.Count > 0 {
		*p = open
	}
	return true
}

// Faces reports whether a shape has a flat face with nearly that normal. A compound is taken to.
func Faces(s *geom.Shape, normal vec) bool {
	if s.Kind == geom.Box {
		return max(math32.Abs(normal.X), math32.Abs(normal.Y), math32.Abs(normal.Z)) > aligned
	}
	if s.Kind == geom.Hull { // the face that a far point is highest above
		identity, far := geom.Identity(), [1]vec{normal.Scale(1000 * s.Reach)}
		face := min(wide.Separation(s.Poly.Planes, (*[4]vec)(&identity), far[:]), len(s.Poly.Faces)-1)
		return s.Poly.Faces[face].Normal.Dot(normal) > aligned
	}
	found := s.Kind == geom.Compound
	eachFace(s, func(own vec) { found = found || own.Dot(normal) > aligned })
	return found
}

func highest(points []vec, axis vec) float32 { return axis.Dot((&Core{Points: points}).support(axis)) }

// floorOf returns the face of c that b in f lies on, if a contact with that normal comes from one.
func (s *Scratch) floorOf(o *Floor, c *piece, normal vec, b *geom.Shape, f *geom.Frame) bool {
	face, best := -1, float32(aligned)
	for i := range c.faceCount() {
		if along := c.plane(i).Normal.Dot(normal); along > best {
			face, best = i, along
		}
	}
	if face < 0 {
		return false
	}
	plane := c.plane(face)
	s.onFace(&o.Patch, s.corners(c, face), plane, b, f)
	o.Level = plane.Offset
	return o.Count > 0
}

// AppendFloors adds the faces of a, at the origin, that a part of b, at pose, lies on with that normal.
// On a mesh they are any triangles near it, and otherwise they belong to partA.
func (s *Scratch) AppendFloors(floors []Floor, a *geom.Shape, partA int32, b *geom.Shape, partB int32, pose geom.Pose, normal vec) []Floor {
	shape, at := b.Part(partB, pose)
	frame := at.Frame()
	s.parts[0] = append(s.parts[0][:0], partA)
	if a.Kind == geom.Mesh {
		s.parts[0] = a.AppendParts(s.parts[0][:0], &s.walk, shape.Bounds(&frame).Expand(Margin))
	}
	var c piece
	var floor Floor
	for _, part := range s.parts[0] {
		if c.load(a, part, partB, func(_, _ int32) bool { return true }) && s.floorOf(&floor, &c, normal, shape, &frame) &&
			floor.Normal.Dot(frame[3]) >= floor.Level {
			floors = append(floors, floor)
		}
	}
	return floors
}

// onFace makes p the contact of b in f with a polygon, along the polygon's normal.
func (s *Scratch) onFace(p *Patch, outline []vec, plane wide.Plane, b *geom.Shape, f *geom.Frame) {
	switch {
	case b.Radius > 0:
		line := segmentOf(b, f)
		if clipSegment(p, outline, plane, &line); b.Kind == geom.Sphere {
			p.Count = min(p.Count, 1)
		}
	case rolls(b, f, plane.Normal):
		line := underside(b, f, plane.Normal)
		clipSegment(p, outline, plane, &line)
	default:
		if b.Kind == geom.Cylinder {
			b = b.Prism
		}
		below := wide.Plane{Normal: f.Unturn(plane.Normal)}
		vertex := min(wide.Lowest(b.Poly.Points, &below, &s.heights[1]), len(b.Poly.Vertices)-1)
		s.clipPolygon(p, outline, plane, s.load(b.Poly, incident(b.Poly, vertex, below.Normal), f))
	}
}

// faceCount counts the flat faces of c. Those of a cylinder are the ends of its prism.
func (c *piece) faceCount() int {
	switch {
	case c.shape == nil:
		return 1
	case c.shape.Kind == geom.Cylinder:
		return 2
	case c.shape.Poly != nil:
		return len(c.shape.Poly.Faces)
	}
	return 0
}

func (c *piece) poly() *geom.Polyhedron {
	if c.shape.Kind == geom.Cylinder {
		return c.shape.Prism.Poly
	}
	return c.shape.Poly
}

func (c *piece) plane(face int) wide.Plane {
	if c.shape == nil {
		normal := c.triangle.Normal()
		return wide.Plane{Normal: normal, Offset: normal.Dot(c.triangle.Corners[0])}
	}
	plane := c.poly().Faces[face].Plane
	normal := c.frame.Turn(plane.Normal)
	return wide.Plane{Normal: normal, Offset: plane.Offset + normal.Dot(c.frame[3])}
}

// corners is outline for a face of c, where c lies.
func (s *Scratch) corners(c *piece, face int) []vec {
	if c.shape == nil {
		return s.polygon[:copy(s.polygon[:], c.triangle.Corners[:])]
	}
	outline := s.outline(c.poly(), face)
	for i := range outline {
		outline[i] = c.frame.Apply(outline[i])
	}
	return outline
}
