package collide

import (
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// maxNormals is the most patches that one convex shape has with a mesh.
const maxNormals = 16

type triangleHit struct {
	Patch
	triangle int32
	footing  footing
	kind     uint8
}

// mesh adds the touches of some triangles with b, which lies in the frame of s.probe, and returns the least gap.
func (s *Scratch) mesh(floors []Floor, m *geom.Triangles, triangles []int32, b *geom.Shape, partB int32) float32 {
	gap, f := float32(unseen), (*geom.Frame)(&s.probe.Frame)
	s.hits = s.hits[:0]
	s.probe.Tolerances, s.probe.Middle, s.probe.Half, s.probe.Radius = tolerances, b.Middle, b.Half, b.Radius
	for batch := range slices.Chunk(triangles, len(s.sieve)*wide.Width) {
		blocks := s.sieve[:wide.Blocks(len(batch))]
		m.Load(blocks, batch)
		if wide.SiftTriangles(blocks, &s.probe); b.Kind == geom.Box {
			wide.ClipTriangles(blocks, &s.probe)
		}
		for i, id := range batch {
			switch block, lane := &blocks[i/wide.Width], i%wide.Width; {
			case block.Near.Set>>lane&1 != 0:
				gap = math32.Min(gap, s.addHit(block, lane, id, m.KindOf(id), b))
			case block.Live[lane] != 0:
				gap = math32.Min(gap, block.Gap[lane])
			}
		}
	}
	if len(s.hits) == 0 {
		return gap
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

// addHit adds the contact of a sifted triangle with b, if it has one, and returns its gap.
func (s *Scratch) addHit(block *wide.TriangleBlock, lane int, id int32, kind uint8, b *geom.Shape) float32 {
	lane &= wide.Width - 1
	settled := b.Kind == geom.Box && block.Settled.Set>>lane&1 != 0
	if settled && block.Points.Kept[lane] == 0 {
		return Margin
	}
	s.hits = slices.Grow(s.hits, 1)
	hit := &s.hits[:len(s.hits)+1][len(s.hits)]
	if hit.triangle, hit.kind = id, kind; settled {
		hit.footing = clippedToBox(&hit.Patch, block, lane)
	} else {
		var t geom.Triangle
		t.Corners[0], t.Corners[1], t.Corners[2] = block.Corners[0].At(lane), block.Corners[1].At(lane), block.Corners[2].At(lane)
		t.Sharp = uint8(block.Sharp[lane])
		hit.footing = s.triangleIn(&hit.Patch, &t, wide.Plane{Normal: block.Normal.At(lane), Offset: block.Offset[lane]}, b)
	}
	s.hits = s.hits[:len(s.hits)+min(hit.Count, 1)]
	return hit.Gap
}

// clippedToBox makes p the contact that wide.ClipTriangles has settled.
func clippedToBox(p *Patch, block *wide.TriangleBlock, lane int) footing {
	var room [wide.MaxClipped]Point
	points := unpack(&room, &block.Points, lane)
	for i := range points {
		if at := points[i].Position; points[i].Feature < 4 { // the number of the box's vertex
			points[i].Feature = uint32(1 + positive(at.X) + 2*positive(at.Y) + 4*positive(at.Z))
		} else {
			points[i].Feature += 0x80
		}
	}
	p.Normal = block.Facing.At(lane)
	if p.keep(points); block.Firm.Set>>lane&1 != 0 {
		return firm
	}
	return onFace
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
	touch := push(&s.touches)
	touch.Patch, touch.PartA, touch.PartB = deepest.Patch, deepest.triangle, partB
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
		if len(s.merged) > wide.MaxPoints {
			s.merged = spread(s.merged, touch.Normal)
		}
		touch.keep(distinct(s.merged))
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

func (s *Scratch) addPoints(hit *triangleHit) {
	for _, point := range hit.Points[:hit.Count] {
		if point.Feature > 0x80 { // it is not a vertex of the shape alone
			point.Feature ^= uint32(hit.triangle) * 0x9e3779b1
		}
		s.merged = append(s.merged, point)
	}
}

// distinct drops the points that triangles next door to each other both give.
func distinct(points []Point) []Point {
	kept := 1
next:
	for _, point := range points[1:] {
		for i := range kept {
			if points[i].Position.Sub(point.Position).LengthSq() < 1e-6 {
				continue next
			}
		}
		points[kept] = point
		kept++
	}
	return points[:kept]
}
