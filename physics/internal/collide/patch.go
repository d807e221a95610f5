// Package collide finds where shapes touch, and how far apart they are.
package collide

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/physics/internal/geom"
	"github.com/ingot3d/ingot/physics/internal/wide"
)

type vec = math32.Vector3

const (
	// Slop is the distance, in metres, below which shapes count as touching.
	Slop = 0.005
	// Margin is the distance within which points are kept, so that the solver
	// can stop them from closing more than their gap.
	Margin = 4 * Slop

	tiny = 1e-5 // a distance too short to give a direction
	// aligned is the cosine within which an axis is taken for a face's normal.
	aligned = 0.998
)

// Point is a point of contact, on or near the surface of B.
type Point struct {
	Position vec
	Gap      float32
	Feature  uint32 // the same for as long as the same corners and edges meet
}

// Patch is the contact of two convex shapes, A and B.
type Patch struct {
	Normal vec     // from A to B; with no points, an axis that separates them
	Gap    float32 // the least gap; with no points, a lower bound of it
	Count  int
	Points [wide.MaxPoints]Point
}

// Scratch is the working memory of one goroutine.
type Scratch struct {
	heights [2][wide.MaxRanked]float32
	polygon [geom.MaxVertices]vec
	clipped [2][2*geom.MaxVertices + 2]Point
	ridges  []ridge
	near    []uint16
	few     wide.Ridges
	edges   [3 * geom.MaxVertices / wide.Width]wide.EdgeBlock

	walk     wide.Walk
	parts    [2][]int32
	probe    wide.Probe
	sieve    [4]wide.TriangleBlock
	meetings Meetings
	hits     []triangleHit
	merged   []Point
	touches  []Touch
	floors   []Floor

	partBlock [1]wide.PartBlock
	partFrame wide.PartFrame
}

// single makes p one point, or none if it is beyond Margin.
func (p *Patch) single(normal, position vec, gap float32, feature uint32) {
	p.Normal, p.Gap, p.Count = normal, gap, 0
	if gap <= Margin {
		p.Count, p.Points[0] = 1, Point{position, gap, feature}
	}
}

func (p *Patch) apart(axis vec, gap float32) { p.Normal, p.Gap, p.Count = axis, gap, 0 }

// Move takes the patch out of f.
func (p *Patch) Move(f *geom.Frame) {
	p.Normal = f.Turn(p.Normal)
	for i := range p.Points[:p.Count] {
		p.Points[i].Position = f.Apply(p.Points[i].Position)
	}
}

// Flip exchanges A and B.
func (p *Patch) Flip() {
	for i := range p.Points[:p.Count] {
		point := &p.Points[i]
		point.Position = point.Position.AddScaled(p.Normal, -point.Gap)
	}
	p.Normal = p.Normal.Neg()
}

// keep sets the patch's points to the deepest of some, and those that span the
// largest area with it. It reorders points.
func (p *Patch) keep(points []Point) {
	if len(points) > wide.MaxPoints {
		points = spread(points, p.Normal)
	}
	p.Count, p.Gap = len(points), Margin
	for i := range points {
		p.Points[i] = points[i]
		p.Gap = math32.Min(p.Gap, points[i].Gap)
	}
}

// Circle puts four points in order around their outline. The solver visits them in turn, and a heavy
// load on a light body drifts twenty times as far if it goes from one corner to the opposite.
func (p *Patch) Circle() {
	q := &p.Points
	second, fourth := q[1].Position.Sub(q[0].Position), q[3].Position.Sub(q[0].Position)
	across := p.Normal.Cross(q[2].Position.Sub(q[0].Position))
	switch side := across.Dot(second); {
	case side*across.Dot(fourth) <= 0:
	case side*p.Normal.Cross(fourth).Dot(second) < 0:
		q[1], q[2] = q[2], q[1]
	default:
		q[2], q[3] = q[3], q[2]
	}
}

func spread(points []Point, normal vec) []Point {
	// Leaning one way keeps the choice steady among points of equal depth.
	lean, _ := wide.Tangents(normal)
	lean = lean.AddScaled(normal.Cross(lean), 0.37).Scale(1e-3)
	best, score := 0, float32(math32.MaxFloat32)
	for i := range points {
		if s := points[i].Gap + lean.Dot(points[i].Position); s < score {
			best, score = i, s
		}
	}
	points[0], points[best] = points[best], points[0]

	first := points[0].Position
	best, score = 1, 0
	for i := 1; i < len(points); i++ {
		if s := points[i].Position.Sub(first).LengthSq(); s > score {
			best, score = i, 1.01*s
		}
	}
	points[1], points[best] = points[best], points[1]

	across := normal.Cross(points[1].Position.Sub(first))
	best, score = 2, 0
	for i := 2; i < len(points); i++ {
		if s := math32.Abs(across.Dot(points[i].Position.Sub(first))); s > score {
			best, score = i, 1.01*s
		}
	}
	points[2], points[best] = points[best], points[2]
	if across.Dot(points[2].Position.Sub(first)) < 0 {
		points[1], points[2] = points[2], points[1]
	}

	best, score = 3, 0
	for side, from := 0, points[2].Position; side < 3; side++ {
		outward := points[side].Position.Sub(from).Cross(normal)
		for i := 3; i < len(points); i++ {
			if s := outward.Dot(points[i].Position.Sub(from)); s > score {
				best, score = i, 1.01*s
			}
		}
		from = points[side].Position
	}
	if score == 0 {
		return points[:3]
	}
	points[3] = points[best]
	return points[:4]
}
