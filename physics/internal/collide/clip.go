package collide

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

// outline returns the corners of a face. The next call overwrites them.
func (s *Scratch) outline(poly *geom.Polyhedron, face int) []vec {
	corners := poly.Corners(face)
	outline := s.polygon[:len(corners)]
	for i, v := range corners {
		outline[i] = poly.Vertices[v]
	}
	return outline
}

// clipSegment makes p the ends of the part of b that lies over a polygon.
func clipSegment(p *Patch, outline []vec, plane wide.Plane, b *segment) {
	p.apart(plane.Normal, Margin)
	low, high := float32(-1), float32(1)
	from := outline[len(outline)-1]
	for _, to := range outline {
		outward := to.Sub(from).Cross(plane.Normal)
		out, rate := outward.Dot(b.middle.Sub(to)), outward.Dot(b.half)
		switch {
		case rate > 0:
			high = math32.Min(high, -out/rate)
		case rate < 0:
			low = math32.Max(low, -out/rate)
		case out > 0:
			return
		}
		from = to
	}
	if low > high {
		return
	}
	for i, t := range [2]float32{low, high} {
		on := b.middle.AddScaled(b.half, t).AddScaled(plane.Normal, -b.radius)
		if gap := plane.Normal.Dot(on) - plane.Offset; gap <= Margin {
			p.Points[p.Count] = Point{on, gap, uint32(1 + i)}
			p.Count++
			p.Gap = math32.Min(p.Gap, gap)
		}
	}
}

// incident returns the face at a vertex that most nearly faces against normal.
// Unlike the best of all faces, it is sure to hold that deepest vertex.
func incident(poly *geom.Polyhedron, vertex int, normal vec) int {
	face, best := 0, float32(2)
	for _, spoke := range poly.Spokes(vertex) {
		if along := poly.Faces[spoke.Face].Normal.Dot(normal); along < best {
			face, best = int(spoke.Face), along
		}
	}
	return face
}

// load places a face of poly in f, ready for clipPolygon.
func (s *Scratch) load(poly *geom.Polyhedron, face int, f *geom.Frame) []Point {
	corners := poly.Corners(face)
	points := s.clipped[0][:len(corners)]
	for i, v := range corners {
		points[i].Position, points[i].Feature = f.Apply(poly.Vertices[v]), uint32(v)+1
	}
	return points
}

// clipPolygon makes p the part of a polygon that lies over another and near its
// plane, by Sutherland and Hodgman's method. points must be in s.clipped[0].
func (s *Scratch) clipPolygon(p *Patch, outline []vec, plane wide.Plane, points []Point) {
	spare := 1
	from := outline[len(outline)-1]
	for side, to := range outline {
		outward := to.Sub(from).Cross(plane.Normal)
		from = to
		// Gap is borrowed for the distance outside. Slack keeps equal faces that
		// rest on each other from being cut by rounding.
		limit := outward.Dot(to) + float32(1e-4*(math32.Abs(outward.X)+math32.Abs(outward.Y)+math32.Abs(outward.Z)))
		outside := 0
		for i := range points {
			points[i].Gap = outward.Dot(points[i].Position) - limit
			outside += positive(points[i].Gap)
		}
		if outside == len(points) {
			p.apart(plane.Normal, Margin)
			return
		}
		if outside > 0 {
			points = cut(s.clipped[spare&1][:], points, uint32(side+1)<<16)
			spare++
		}
	}
	n := 0
	for i := range points {
		points[i].Gap = plane.Normal.Dot(points[i].Position) - plane.Offset
		points[n] = points[i]
		n += positive(Margin - points[i].Gap)
	}
	p.Normal = plane.Normal
	p.keep(points[:n])
}

func positive(x float32) int {
	if x > 0 {
		return 1
	}
	return 0
}

// cut writes to out the part of a polygon whose Gap is not above 0.
func cut(out, points []Point, side uint32) []Point {
	n := 0
	last := &points[len(points)-1]
	for i := 0; i < len(points) && n+1 < len(out); i++ {
		point := &points[i]
		if (last.Gap > 0) != (point.Gap > 0) {
			out[n].Position = last.Position.Lerp(point.Position, last.Gap/(last.Gap-point.Gap))
			out[n].Feature = side | last.Feature&0xff<<8 | point.Feature&0xff
			n++
		}
		out[n] = *point
		n += 1 - positive(point.Gap)
		last = point
	}
	return out[:n]
}
