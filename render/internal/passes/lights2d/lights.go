// Package lights2d sorts a view's 2D lights, and the edges that cast their shadows, for ingot/sprite_light_.glsl.
//
// Lights are listed for each square cell of the picture, and edges for each sector around a light. The shader works out
// how much of a light each edge hides, so there is no shadow map to alias. All is in the picture's pixels.
package lights2d

import (
	"image"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/program"
)

const cellSide = 32 // pixels, as in the shader

// Light is render.Light2D with no defaults left.
type Light struct {
	Position, Direction    math32.Vector2
	Color                  math32.Color
	Range, Height, Radius  float32
	InnerAngle, OuterAngle float32
	Shadow                 bool
}

// Edge has its solid where the cross product of To - From and a point - From is positive.
type Edge struct {
	From, To math32.Vector2
	Rim      float32
}

// Lists keeps its memory from view to view.
type Lists struct {
	size   image.Point
	lights []host.SpriteLight
	casts  []bool // of each light
	edges  []Edge

	words    []uint32 // the cells' masks, and then where each sector starts in sectored
	near     []nearEdge
	sectored []host.SpriteEdge
}

// Begin empties the lists, for a picture of a size.
func (s *Lists) Begin(size image.Point) {
	s.size, s.lights, s.casts, s.edges = size, s.lights[:0], s.casts[:0], s.edges[:0]
}

// AddLight passes over one that is out of view, dark or not finite.
func (s *Lists) AddLight(l *Light) {
	power := l.Color.R + l.Color.G + l.Color.B
	if !(l.Range > 0 && power > 0 && math32.IsFinite(l.Range+l.Height+l.Radius+power+l.Direction.X+l.InnerAngle+l.OuterAngle)) ||
		!reaches(l.Position, l.Range, math32.Rect(0, 0, float32(s.size.X), float32(s.size.Y))) {
		return
	}
	const leastRadius = 0.5 // which anti-aliases a hard shadow
	light := host.SpriteLight{
		Color: l.Color, Range: l.Range, Position: l.Position, ConeOffset: 1,
		PerHeight: 1 / max(l.Height, 1e-3), Radius: max(l.Radius, leastRadius),
	}
	if l.OuterAngle > 0 && l.OuterAngle < math32.Pi {
		outer := math32.Cos(l.OuterAngle)
		slope := 1 / max(math32.Cos(min(max(l.InnerAngle, 0), l.OuterAngle))-outer, 1e-4)
		light.Cone, light.ConeOffset = l.Direction.Scale(slope), -outer*slope
	}
	s.lights, s.casts = append(s.lights, light), append(s.casts, l.Shadow)
}

func reaches(from math32.Vector2, distance float32, box math32.Box2) bool {
	return from.Max(box.Min).Min(box.Max).Sub(from).LengthSq() < distance*distance
}

// HasShadows reports whether any light that was added wants edges.
func (s *Lists) HasShadows() bool { return slices.Contains(s.casts, true) }

// AddEdge passes over one that has no length, or is not finite.
func (s *Lists) AddEdge(e Edge) {
	if length := e.To.Sub(e.From).LengthSq(); length > 0 && math32.IsFinite(length) {
		s.edges = append(s.edges, e)
	}
}

// Stage sorts what was added, and puts it in a view's inputs.
func (s *Lists) Stage(g *graph.Graph, ambient math32.Color, in *program.Inputs) {
	columns, rows, words := (s.size.X+cellSide-1)/cellSide, (s.size.Y+cellSide-1)/cellSide, (len(s.lights)+31)/32
	s.words, s.sectored = slices.Grow(s.words[:0], columns*rows*words)[:columns*rows*words], s.sectored[:0]
	clear(s.words)
	for i := range s.lights {
		l := &s.lights[i]
		x0, x1 := cellsOf(l.Position.X, l.Range, columns)
		y0, y1 := cellsOf(l.Position.Y, l.Range, rows)
		for y := y0; y <= y1; y++ {
			for x := x0; x <= x1; x++ {
				if reaches(l.Position, l.Range, math32.Rect(float32(x*cellSide), float32(y*cellSide), cellSide, cellSide)) {
					s.words[(y*columns+x)*words+i/32] |= 1 << (i % 32)
				}
			}
		}
		if s.casts[i] {
			s.fillSectors(l)
		}
	}
	in[host.SpriteLighting] = graph.Stage(g, &host.SpriteLightingBlock{Ambient: ambient, Columns: uint32(columns), Words: uint32(words)})
	stage(g, s.lights, &in[host.SpriteLights])
	stage(g, s.words, &in[host.SpriteLightLists])
	stage(g, s.sectored, &in[host.SpriteEdges])
}

func cellsOf(middle, reach float32, cells int) (first, last int) {
	cell := func(x float32) int { return int(min(max(x/cellSide, 0), float32(cells-1))) }
	return cell(middle - reach), cell(middle + reach)
}

func stage[T any](g *graph.Graph, items []T, to *gpu.Resource) {
	if len(items) > 0 {
		var err error
		*to, err = g.Device.Stage(gpu.Bytes(items))
		g.Fail(err)
	}
}
