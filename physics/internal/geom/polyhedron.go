package geom

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// MaxVertices keeps the faces of a polyhedron within wide.MaxRanked.
const MaxVertices = 128

// Polyhedron is a convex solid with flat faces.
type Polyhedron struct {
	Vertices []vec
	Faces    []Face
	Edges    []Edge

	// The same again for the wide searches, padded with their last element.
	Points  []wide.Vec
	Planes  []wide.Planes
	Creases []wide.Edge // which is not padded

	corners []uint8 // each face's vertices, anticlockwise from outside
	spokes  []Spoke
	hubs    []uint16 // where each vertex's spokes begin
}

// Face is a polygon of a Polyhedron.
type Face struct {
	wide.Plane
	first, end uint16
}

// Edge runs From To, with the face Left on its left as seen from outside.
type Edge struct{ From, To, Left, Right uint8 }

// Spoke is an edge seen from one of its ends.
type Spoke struct {
	Edge uint16
	Far  uint8 // the other end
	Face uint8 // on the left, going out
}

// Corners returns the vertices of a face, anticlockwise from outside.
func (p *Polyhedron) Corners(face int) []uint8 {
	f := &p.Faces[face]
	return p.corners[f.first:f.end]
}

// Spokes returns the edges that meet at a vertex.
func (p *Polyhedron) Spokes(vertex int) []Spoke { return p.spokes[p.hubs[vertex]:p.hubs[vertex+1]] }

func newPolyhedron(vertices []vec, faces [][]int) *Polyhedron {
	p := &Polyhedron{Vertices: vertices}
	for _, face := range faces {
		f := Face{Plane: facePlane(vertices, face), first: uint16(len(p.corners))}
		for _, v := range face {
			p.corners = append(p.corners, uint8(v))
		}
		f.end = uint16(len(p.corners))
		p.Faces = append(p.Faces, f)
	}
	p.connect(faces)
	for _, e := range p.Edges {
		p.Creases = append(p.Creases, wide.Edge{Left: p.Faces[e.Left].Normal, Right: p.Faces[e.Right].Normal, From: vertices[e.From]})
	}

	p.Points = make([]wide.Vec, wide.Blocks(len(vertices)))
	for i := range len(p.Points) * wide.Width {
		p.Points[i/wide.Width].Put(i, vertices[min(i, len(vertices)-1)])
	}
	p.Planes = make([]wide.Planes, wide.Blocks(len(faces)))
	for i := range len(p.Planes) * wide.Width {
		f, block := &p.Faces[min(i, len(faces)-1)], &p.Planes[i/wide.Width]
		block.Normal.Put(i, f.Normal)
		block.Offset[i%wide.Width] = f.Offset
	}
	return p
}

// facePlane passes through the outermost vertex, so that none lies above a face
// whose normal rounding has tilted.
func facePlane(vertices []vec, face []int) wide.Plane {
	var area point64
	apex := widen(vertices[face[0]])
	for i := 2; i < len(face); i++ {
		area = area.add(widen(vertices[face[i-1]]).sub(apex).cross(widen(vertices[face[i]]).sub(apex)))
	}
	plane := wide.Plane{Normal: area.unit().narrow(), Offset: -math32.MaxFloat32}
	for _, v := range vertices {
		plane.Offset = math32.Max(plane.Offset, plane.Normal.Dot(v))
	}
	return plane
}

func (p *Polyhedron) connect(faces [][]int) {
	edges := map[[2]int]int{}
	spokes := make([][]Spoke, len(p.Vertices))
	for f, face := range faces {
		for i, from := range face {
			to := face[(i+1)%len(face)]
			edge, known := edges[[2]int{to, from}]
			if known {
				p.Edges[edge].Right = uint8(f)
			} else {
				edge, edges[[2]int{from, to}] = len(p.Edges), len(p.Edges)
				p.Edges = append(p.Edges, Edge{From: uint8(from), To: uint8(to), Left: uint8(f)})
			}
			spokes[from] = append(spokes[from], Spoke{Edge: uint16(edge), Far: uint8(to), Face: uint8(f)})
		}
	}
	p.hubs = []uint16{0}
	for _, s := range spokes {
		p.spokes = append(p.spokes, s...)
		p.hubs = append(p.hubs, uint16(len(p.spokes)))
	}
}
