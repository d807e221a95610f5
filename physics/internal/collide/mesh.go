package collide

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
)

// maxNormals is the most patches that one convex shape has with a mesh.
const maxNormals = 16

type triangleHit struct {
	Patch
	triangle int32
	footing  footing
	kind     uint8
}

// mesh adds the touches of some triangles with b, which lies in f, and returns the least gap.
func (s *Scratch) mesh(floors []Floor, m *geom.Triangles, triangles []int32, b *geom.Shape, f *geom.Frame, partB int32) float32 {
	gap := float32(unseen)
	s.hits = s.hits[:0]
	var t geom.Triangle
	var p Patch
	bounds := newCage(b, f)
	for _, id := range triangles {
		if !m.At(&t, id) {
			continue
		}
		if beyond := bounds.gap(&t); beyond > Margin {
			gap = math32.Min(gap, beyond)
			continue
		}
		intoFrame(&t, f)
		footing := s.triangle(&p, &t, b)
		gap = math32.Min(gap, p.Gap)
		if p.Count > 0 {
			s.hits = append(s.hits, triangleHit{p, id, footing, m.KindOf(id)})
		}
	}
	if len(s.hits) > 1 || len(floors) > 0 {
		s.uncoverTriangles(floors, m, b, f)
	}
	hideCovered(s.hits)
	for n := 0; n < maxNormals && s.mergeDeepest(b, partB); n++ {
		s.touches[len(s.touches)-1].Move(f)
	}
	return gap
}

// cage is the box around a shape in its own frame, which most of the triangles near the shape lie outside.
type cage struct {
	axes   [3]vec
	half   [3]float32
	middle vec
	last   int // the axis that last parted one, as it will its neighbours
}

func newCage(b *geom.Shape, f *geom.Frame) cage {
	return cage{axes: [3]vec(f[:3]), half: [3]float32{b.Half.X + b.Radius, b.Half.Y + b.Radius, b.Half.Z + b.Radius}, middle: f.Apply(b.Middle)}
}

// gap returns a lower bound of the gap to a triangle, if it finds one above Margin.
func (c *cage) gap(t *geom.Triangle) float32 {
	p, q, r := t.Corners[0].Sub(c.middle), t.Corners[1].Sub(c.middle), t.Corners[2].Sub(c.middle)
	for range 3 {
		axis := c.axes[c.last]
		x, y, z := axis.Dot(p), axis.Dot(q), axis.Dot(r)
		if gap := max(min(x, y, z), -max(x, y, z)) - c.half[c.last]; gap > Margin {
			return gap
		}
		c.last = (c.last + 1) % 3
	}
	return 0
}

func intoFrame(t *geom.Triangle, f *geom.Frame) {
	for i := range t.Corners {
		t.Corners[i] = f.Unturn(t.Corners[i].Sub(f[3]))
	}
}

// hideCovered drops the edges that lie in or under a plane that the shape rests
// on. The shape cannot reach them, but would be slowed as it passed over.
func hideCovered(hits []triangleHit) {
	for i := range hits {
		edge := &hits[i]
		for j := 0; edge.footing == onEdge && edge.Count > 0 && j < len(hits); j++ {
			floor := &hits[j]
			if floor.footing != firm || floor.Gap > edge.Gap+Slop {
				continue
			}
			level := floor.Normal.Dot(floor.Points[0].Position) - floor.Points[0].Gap + faceBias
			kept := 0
			for _, point := range edge.Points[:edge.Count] {
				if floor.Normal.Dot(point.Position.AddScaled(edge.Normal, -point.Gap)) > level {
					edge.Points[kept] = point
					kept++
				}
			}
			edge.Count = kept
		}
	}
}

// mergeDeepest makes one touch of the deepest hit left and those of its kind with nearly its normal.
func (s *Scratch) mergeDeepest(b *geom.Shape, partB int32) bool {
	var deepest *triangleHit
	best := float32(unseen)
	for i := range s.hits {
		hit := &s.hits[i]
		depth := hit.Gap
		if hit.footing == firm {
			depth -= faceBias
		}
		if hit.Count > 0 && depth < best {
			deepest, best = hit, depth
		}
	}
	if deepest == nil {
		return false
	}
	s.touches = append(s.touches, Touch{Patch: deepest.Patch, PartA: deepest.triangle, PartB: partB})
	touch := &s.touches[len(s.touches)-1]
	s.merged = s.merged[:0]
	for i := range s.hits {
		if hit := &s.hits[i]; hit.Count > 0 && hit.kind == deepest.kind && hit.Normal.Dot(touch.Normal) > aligned {
			s.addPoints(hit)
			hit.Count = 0
		}
	}
	deepest.Count = 0
	if b.Kind != geom.Sphere && len(s.merged) > 0 {
		identity := geom.Identity()
		if len(s.merged) > 2 && rolls(b, &identity, touch.Normal) {
			s.merged = endsOf(s.merged)
		}
		touch.keep(s.merged)
	}
	return true
}

// endsOf drops the points that only divide the straight line on which a capsule or cylinder lies along Y.
// They would move the middle of the patch, where friction acts, and steer it.
func endsOf(points []Point) []Point {
	low, high := points[0], points[0]
	for _, point := range points[1:] {
		if point.Position.Y < low.Position.Y {
			low = point
		} else if point.Position.Y > high.Position.Y {
			high = point
		}
	}
	length := high.Position.Y - low.Position.Y
	if length < tiny {
		return points
	}
	for i := range points {
		on := low.Position.Lerp(high.Position, (points[i].Position.Y-low.Position.Y)/length)
		if on.Sub(points[i].Position).LengthSq() > faceBias*faceBias ||
			points[i].Gap < math32.Lerp(low.Gap, high.Gap, (on.Y-low.Position.Y)/length)-faceBias {
			return points
		}
	}
	low.Feature, high.Feature = 1, 2
	return append(points[:0], low, high)
}

// addPoints skips the points that the triangle next door has already given.
func (s *Scratch) addPoints(hit *triangleHit) {
	recent := s.merged[max(len(s.merged)-16, 0):]
next:
	for _, point := range hit.Points[:hit.Count] {
		for i := range recent {
			if recent[i].Position.Sub(point.Position).LengthSq() < 1e-6 {
				continue next
			}
		}
		if point.Feature > 0x80 { // it is not a vertex of the shape alone
			point.Feature ^= uint32(hit.triangle) * 0x9e3779b1
		}
		s.merged = append(s.merged, point)
	}
}
