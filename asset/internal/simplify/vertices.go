package simplify

import (
	"github.com/ingot3d/ingot/asset/internal/surface"
	"github.com/ingot3d/ingot/math32"
)

// Vertex is one that a level needs and the mesh lacks, as a mixture of the mesh's.
type Vertex struct {
	Place   uint32                 // gives its position, and how that moves
	Sources [attributeKinds]uint32 // give each kind of attribute
	Normal  math32.Vector3         // its source's, or that of a flat-shaded triangle which has turned
}

// vertexTable lists the vertices at each point: the mesh's, and then those that are added.
type vertexTable struct {
	first []uint32 // by point
	next  []uint32 // by vertex
	added []Vertex
}

func newVertexTable(s *simplifier) vertexTable {
	t := vertexTable{first: filled(len(s.points), none), next: make([]uint32, len(s.pointOf))}
	for v := len(s.pointOf) - 1; v >= 0; v-- {
		if p := s.pointOf[v]; p != none {
			t.next[v], t.first[p] = t.first[p], uint32(v)
		}
	}
	return t
}

// indices returns the triangles that remain, adding the vertices that they need.
func (s *simplifier) indices() []uint32 {
	indices := make([]uint32, 0, 3*s.remaining)
	for t, f := range s.faces {
		points := s.corners[3*t:][:3]
		if points[0] == none {
			continue
		}
		var flat surface.Vec
		if f.faceted && f.moved {
			flat = (&surface.Triangle{s.places[points[0]], s.places[points[1]], s.places[points[2]]}).Normal().Unit()
		}
		for i, p := range points {
			want := Vertex{Place: s.vertexOf[p], Normal: flat.Narrow()}
			for k := range want.Sources {
				want.Sources[k] = want.Place
			}
			for k := range s.attributes {
				want.Sources[s.attributes[k].kind] = s.attributes[k].sources[3*t+i]
			}
			if flat == (surface.Vec{}) && len(s.mesh.Normals) > 0 {
				want.Normal = s.mesh.Normals[want.Sources[Normal]]
			}
			indices = append(indices, s.vertexFor(p, &want))
		}
	}
	return indices
}

func (s *simplifier) vertexFor(p uint32, want *Vertex) uint32 {
	const nearEnough = 0.08 // between unit normals: under 5 degrees
	t := &s.vertices
	best, least := none, float32(nearEnough*nearEnough)
	consider := func(v uint32) {
		if mismatch, ok := s.mismatch(v, want); ok && mismatch < least {
			best, least = v, mismatch
		}
	}
	for v, n := t.first[p], 0; v != none && n < longestSearch && least > 0; v, n = t.next[v], n+1 {
		consider(v)
	}
	if v := want.Sources[Normal]; least > 0 && s.pointOf[v] == p {
		consider(v)
	}
	if best == none {
		best = uint32(len(t.next))
		t.added, t.next, t.first[p] = append(t.added, *want), append(t.next, t.first[p]), best
	}
	return best
}

// mismatch returns the square of the difference in normals, and whether all else is the same.
func (s *simplifier) mismatch(v uint32, want *Vertex) (float32, bool) {
	has := Vertex{Sources: [attributeKinds]uint32{v, v, v, v}}
	if own := uint32(len(s.pointOf)); v >= own {
		has = s.vertices.added[v-own]
	} else if len(s.mesh.Normals) > 0 {
		has.Normal = s.mesh.Normals[v]
	}
	for i := range s.attributes {
		if a := &s.attributes[i]; a.kind != Normal && !a.same(has.Sources[a.kind], want.Sources[a.kind]) {
			return 0, false
		}
	}
	d := has.Normal.Sub(want.Normal)
	return d.Dot(d), true
}

// keepAdded forgets all but the first n of the added vertices.
func (s *simplifier) keepAdded(n int) {
	t := &s.vertices
	for i := len(t.added) - 1; i >= n; i-- {
		t.first[s.pointOf[t.added[i].Place]] = t.next[len(s.pointOf)+i]
	}
	t.added, t.next = t.added[:n], t.next[:len(s.pointOf)+n]
}
