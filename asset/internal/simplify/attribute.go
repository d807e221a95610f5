package simplify

import (
	"math"
	"slices"

	"github.com/ingot3d/ingot/asset/internal/surface"
	"github.com/ingot3d/ingot/math32"
)

// Kind is an attribute that has seams of its own.
type Kind uint8

// The kinds of attribute.
const (
	Normal Kind = iota
	UV
	UV2
	Color
	attributeKinds
)

// A normal or a colour that is wrong by 1 across a patch costs this share of the patch's width.
const (
	normalWeight = 0.25
	colorWeight  = 1
)

type attribute struct {
	kind      Kind
	values    []math32.Vector4 // by vertex
	sources   []uint32         // by corner: the vertex whose value it has, which may be at another point
	tolerance float32          // within which two values are the same
}

func (a *attribute) same(i, j uint32) bool {
	return i == j || square(a.values[i].Sub(a.values[j])) <= a.tolerance*a.tolerance
}

func square(v math32.Vector4) float32 { return v.Dot(v) }

// difference is finite, whatever the values.
func difference(a, b math32.Vector4) float64 {
	if d := square(a.Sub(b)); d <= math.MaxFloat32 {
		return math.Sqrt(float64(d))
	}
	return math.MaxFloat32
}

// addAttributes takes the vertex of each corner. Normals come first, if there are any.
func (s *simplifier) addAttributes(vertices []uint32) {
	m := s.mesh
	add := func(kind Kind, count int, tolerance float32, value func(int) math32.Vector4) {
		if count == 0 {
			return
		}
		a := attribute{kind, make([]math32.Vector4, count), slices.Clone(vertices), tolerance}
		for i := range a.values {
			a.values[i] = value(i)
		}
		s.attributes = append(s.attributes, a)
	}
	add(Normal, len(m.Normals), 0.01, func(i int) math32.Vector4 { return m.Normals[i].Vector4(0) })
	add(UV, len(m.UVs), 1e-5, func(i int) math32.Vector4 {
		v := math32.Vector4{X: m.UVs[i].X, Y: m.UVs[i].Y}
		if len(m.Tangents) > 0 {
			v.W = m.Tangents[i].W // the line at which a texture is mirrored is a seam too
		}
		return v
	})
	add(UV2, len(m.UVs2), 1e-5, func(i int) math32.Vector4 { return math32.Vector4{X: m.UVs2[i].X, Y: m.UVs2[i].Y} })
	add(Color, len(m.Colors), 1e-3, func(i int) math32.Vector4 {
		c := m.Colors[i]
		return math32.Vector4{X: c.R, Y: c.G, Z: c.B, W: c.A}
	})
	if len(m.Normals) > 0 {
		s.findFacets(&s.attributes[0])
	}
}

// findFacets marks the triangles that have their own normal at each corner, and touch a hard edge.
func (s *simplifier) findFacets(normals *attribute) {
	hard := make([]bool, len(s.points))
	for corner, p := range s.corners {
		hard[p] = hard[p] || !normals.same(normals.sources[corner], s.vertexOf[p])
	}
	for t := range s.faces {
		p, v := s.corners[3*t:][:3], normals.sources[3*t:][:3]
		if (hard[p[0]] || hard[p[1]] || hard[p[2]]) && normals.same(v[0], v[1]) && normals.same(v[0], v[2]) {
			triangle := s.original.Triangle(t)
			s.faces[t].faceted = cosine(triangle.Normal(), surface.Widen(s.mesh.Normals[v[0]])) > 0.999
		}
	}
}

// patch is the triangles that are kept, of those that have one value at the point that moves.
type patch struct {
	source  uint32
	nearest *blade // to where the point was
	area    float64
	// These are sums of the squares of the changes along the edges from the point.
	values, lengths float64
}

// attributeCost chooses the value that each corner which moves will have, and returns the error as a length.
//
// A patch that reaches the collapsing edge can take the value at its other end. Any patch can
// instead bring its own, which needs a new vertex, but keeps a bevel's normals and a
// neighbouring island's texture from spreading over a whole face.
func (s *simplifier) attributeCost(a *attribute) (cost float64) {
	c := &s.collapse
	for _, b := range c.kept {
		b.sources[a.kind] = a.sources[b.corner]
		b.grouped = a.kind == Normal && s.faces[b.corner/3].faceted
	}
	for i, first := range c.kept {
		if first.grouped {
			continue
		}
		p := s.patchOf(a, c.kept[i:])
		least := s.bringCost(a, p.source)
		if source, ok := s.valueAcross(a, p.source); ok {
			if taking := s.takeCost(a, &p, source); taking <= max(least, 0.7*s.threshold) {
				least = taking
				for _, b := range c.kept[i:] {
					if a.same(a.sources[b.corner], p.source) && (a.kind != Normal || !s.faces[b.corner/3].faceted) {
						b.sources[a.kind] = source
					}
				}
			}
		}
		cost = max(cost, least)
	}
	return cost
}

// patchOf gathers the blades that are like the first.
func (s *simplifier) patchOf(a *attribute, blades []*blade) patch {
	p := patch{source: a.sources[blades[0].corner], nearest: blades[0]}
	for _, b := range blades {
		if b.grouped && b != blades[0] || !a.same(a.sources[b.corner], p.source) {
			continue
		}
		if b.grouped = true; b.foot.Square < p.nearest.foot.Square {
			p.nearest = b
		}
		if a.kind == UV || a.kind == UV2 {
			second := next(b.corner)
			for i, corner := range [...]uint32{second, next(second)} {
				p.values += float64(square(a.values[a.sources[corner]].Sub(a.values[p.source])))
				p.lengths += b.shape[1+i].Sub(s.places[s.collapse.from]).Square()
			}
		} else {
			p.area += float64(b.normal.Length() / 2)
		}
	}
	return p
}

// farCorner returns the corner at the other end of the collapsing edge, for a triangle that goes.
func (c *collapse) farCorner(b *blade) uint32 {
	if b.rim[0] == c.to {
		return next(b.corner)
	}
	return next(next(b.corner))
}

// valueAcross returns the value that continues a patch's at the other end of the edge, if there is just one.
func (s *simplifier) valueAcross(a *attribute, source uint32) (across uint32, ok bool) {
	for _, b := range s.collapse.gone {
		if !a.same(a.sources[b.corner], source) {
			continue
		}
		far := a.sources[s.collapse.farCorner(b)]
		if ok && !a.same(far, across) {
			return 0, false
		}
		across, ok = far, true
	}
	return across, ok
}

// bringCost is that of stretching a value along the edge, over the triangles that go. It is
// wrong by the whole length at one corner only, so half of that counts.
func (s *simplifier) bringCost(a *attribute, source uint32) float64 {
	c := &s.collapse
	length := s.places[c.to].Sub(s.places[c.from]).Length() / 2
	if a.kind == UV || a.kind == UV2 {
		return length
	}
	var most float64
	for _, b := range c.gone {
		most = max(most, difference(a.values[source], a.values[a.sources[b.corner]]), difference(a.values[source], a.values[a.sources[c.farCorner(b)]]))
	}
	return min(most, 1) * length
}

// takeCost compares a patch's value with what would be interpolated in its place.
func (s *simplifier) takeCost(a *attribute, p *patch, across uint32) (cost float64) {
	b, second := p.nearest, next(p.nearest.corner)
	base := a.values[across]
	after := base.Add(a.values[a.sources[second]].Sub(base).Scale(float32(b.foot.B))).Add(a.values[a.sources[next(second)]].Sub(base).Scale(float32(b.foot.C)))
	change := difference(after, a.values[p.source])
	switch a.kind {
	case Normal:
		return normalWeight * difference(after.XYZ().Normalize().Vector4(0), a.values[p.source]) * math.Sqrt(p.area)
	case Color:
		cost = colorWeight * min(change, 1) * math.Sqrt(p.area)
	default:
		// This is how far the texture slides. One that is spread very thinly, as a palette is, has no detail to show it.
		const thinnest = 0.25
		if cost = change / thinnest; p.values > thinnest*thinnest*p.lengths && p.values <= math.MaxFloat32 {
			cost = change * math.Sqrt(p.lengths/p.values)
		}
	}
	for i := range s.collapse.fan {
		if !a.same(a.sources[s.collapse.fan[i].corner], p.source) {
			return max(cost, math.Sqrt(b.foot.Square)) // a seam passes here, and moves this far
		}
	}
	return cost
}

// motionCost is how far the surface would be from the point that moves in any pose, beyond how far it is at rest.
func (s *simplifier) motionCost() float64 {
	c := &s.collapse
	if len(s.mesh.Motions) == 0 || len(c.kept) == 0 {
		return 0
	}
	nearest := c.kept[0]
	for _, b := range c.kept {
		if b.foot.Square < nearest.foot.Square {
			nearest = b
		}
	}
	from, to, second, third := s.vertexOf[c.from], s.vertexOf[c.to], s.vertexOf[nearest.rim[0]], s.vertexOf[nearest.rim[1]]
	var most float64
	for _, offsets := range s.mesh.Motions {
		base := offsets[to]
		after := base.AddScaled(offsets[second].Sub(base), float32(nearest.foot.B)).AddScaled(offsets[third].Sub(base), float32(nearest.foot.C))
		if square := surface.Widen(after.Sub(offsets[from])).Square(); square > most {
			most = square
		}
	}
	return math.Sqrt(most) / s.size
}
