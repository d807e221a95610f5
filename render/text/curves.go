package text

import (
	"iter"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"

	"github.com/ingot3d/ingot/math32"
)

// Glyph is one shape of one font, for drawing text in a way of one's own. It can be a map's key.
type Glyph struct {
	face *face
	id   font.GID
}

// Curve is a quadratic Bézier curve. A straight one has its Control at its Start.
type Curve struct{ Start, Control, End math32.Vector2 }

// Glyphs visits each glyph, spaces too, with the place of its origin in the layout. It is
// for text of one look: it passes over images, and tells nothing of a span's size or colour.
func (l *Layout) Glyphs() iter.Seq2[Glyph, math32.Vector2] {
	return func(yield func(Glyph, math32.Vector2) bool) {
		for i, line := range l.lines {
			glyphs, _ := l.contents(i)
			for _, g := range glyphs {
				if g.face != nil && !yield(Glyph{g.face, g.id}, math32.Vec2(g.x, line.Baseline+g.y)) {
					return
				}
			}
		}
	}
}

// AppendOutline appends the glyph's closed contours, in ems from its origin with Y down, to be filled
// by the non-zero rule. A blank or damaged glyph has none. Cubic curves are matched to 1/2000 em.
// A BMFont glyph gives the shape of its pixels that are at least half opaque.
func (g Glyph) AppendOutline(curves []Curve) (all []Curve) {
	if all = curves; g.face == nil {
		return all
	}
	if g.face.pages != nil {
		return g.face.pages.appendOutline(curves, g.id)
	}
	g.face.mu.Lock()
	defer g.face.unlock()
	var start, pen math32.Vector2
	lineTo := func(p math32.Vector2) {
		if p != pen {
			curves, pen = append(curves, Curve{pen, pen, p}), p
		}
	}
	place := func(p font.SegmentPoint) math32.Vector2 { return math32.Vec2(p.X, -p.Y).Scale(1 / g.face.unitsPerEm) }
	for _, s := range g.face.outline(g.id).Segments {
		a, b, c := place(s.Args[0]), place(s.Args[1]), place(s.Args[2])
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			lineTo(start)
			start, pen = a, a
		case opentype.SegmentOpLineTo:
			lineTo(a)
		case opentype.SegmentOpQuadTo:
			curves, pen = append(curves, Curve{pen, a, b}), b
		case opentype.SegmentOpCubeTo:
			curves, pen = appendCubic(curves, [4]math32.Vector2{pen, a, b, c}, maxHalvings), c
		}
	}
	lineTo(start)
	return curves
}

const (
	cubicTolerance = 1.0 / 2000
	maxHalvings    = 4 // enough for a curve that is 40 ems long
)

// appendCubic halves a cubic until its midpoint approximation is near enough. That strays by at most
// sqrt(3)/36 of the third difference of the points.
func appendCubic(curves []Curve, p [4]math32.Vector2, halvings int) []Curve {
	const stray = 0.0481125
	if third := p[3].Sub(p[0]).AddScaled(p[1].Sub(p[2]), 3); halvings == 0 || stray*third.Length() <= cubicTolerance {
		return append(curves, Curve{p[0], p[1].Add(p[2]).Scale(0.75).AddScaled(p[0].Add(p[3]), -0.25), p[3]})
	}
	a, b, c := p[0].Lerp(p[1], 0.5), p[1].Lerp(p[2], 0.5), p[2].Lerp(p[3], 0.5)
	ab, bc := a.Lerp(b, 0.5), b.Lerp(c, 0.5)
	middle := ab.Lerp(bc, 0.5)
	curves = appendCubic(curves, [4]math32.Vector2{p[0], a, ab, middle}, halvings-1)
	return appendCubic(curves, [4]math32.Vector2{middle, bc, c, p[3]}, halvings-1)
}
