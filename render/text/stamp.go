package text

import (
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

// stamper adds the sprites of one call of [Layout.Draw].
type stamper struct {
	view
	layout   *Layout
	layer    *render.Layer
	options  DrawOptions
	ySort    bool
	revealed int     // graphemes
	baseline float32 // of the line at hand, in pixels
}

// tie settles a place half way between two pixels the same way for each glyph, whatever the rounding.
const tie = 0.5 + 1.0/128

var white = math32.RGBA(1, 1, 1, 1)

// column returns the edge between pixels that is nearest to a place in the layout.
func (s *stamper) column(x float32) float32 { return math32.Floor(x*s.zoom + s.shift.X + tie) }

// tint returns the colour of a span.
func (s *stamper) tint(span *Span) opt.Value[math32.Color4] {
	color, own := span.Color.Get()
	if s.options.TintOnly || !own && span.Image.Pixels == nil {
		return s.options.Tint
	}
	if !own {
		color = white
	}
	color.A *= s.options.Tint.Or(white).A
	return opt.Of(color)
}

// add draws a sprite over a box of pixels.
func (s *stamper) add(sprite render.Sprite, corner, size math32.Vector2) {
	o := &s.options
	sprite.Rotation, sprite.Scale, sprite.Clip, sprite.Order = o.Rotation, s.scale, o.Clip, o.Order
	sprite.Position, sprite.Size, sprite.Pivot = s.place(corner), size, opt.Of(math32.Vector2{})
	if s.ySort {
		sprite.Position, sprite.Pivot = o.Position, opt.Of(o.Position.Sub(s.origin).Sub(corner).Div(size))
	}
	s.layer.Add(sprite)
}

func (s *stamper) glyph(g *glyph) {
	span := s.layout.span(s.layout.graphemes[g.grapheme].span)
	switch {
	case g.face == nil:
		s.image(g, span)
	case g.letters > 1 && !s.alike(g):
		s.ligature(g)
	default:
		s.strip(g, s.tint(span), math32.Inf(-1), math32.Inf(1))
	}
}

// alike reports whether all the letters of a ligature are shown, and in one colour.
func (s *stamper) alike(g *glyph) bool {
	letters := s.layout.graphemes[g.grapheme:][:g.letters]
	for _, letter := range letters[1:] {
		if s.tint(s.layout.span(letter.span)) != s.tint(s.layout.span(letters[0].span)) {
			return false
		}
	}
	return int(g.grapheme)+len(letters) <= s.revealed
}

// ligature draws the share of each letter that is shown.
func (s *stamper) ligature(g *glyph) {
	letters := s.layout.graphemes[g.grapheme:][:g.letters]
	for i, letter := range letters[:min(len(letters), s.revealed-int(g.grapheme))] {
		from, to, onwards := s.column(letter.leading), s.column(letter.trailing), math32.Inf(1)
		if letter.trailing < letter.leading {
			onwards = -onwards
		}
		if i == 0 {
			from = -onwards
		}
		if i == len(letters)-1 {
			to = onwards
		}
		s.strip(g, s.tint(s.layout.span(letter.span)), min(from, to), max(from, to))
	}
}

// strip draws what a glyph has between two columns.
func (s *stamper) strip(g *glyph, tint opt.Value[math32.Color4], left, right float32) {
	key := glyphKey{id: g.id, faux: g.faux}
	pen := math32.Vec2(0, s.baseline+math32.Round(g.y*s.zoom))
	if pages := g.face.pages; pages != nil {
		key.size, pen.X = pages.roundSize(g.size*s.zoom), s.column(g.x)
	} else {
		key.size, key.tone = roundSize(g.size*s.zoom), toneOf(tint.Or(white))
		phases := phasesAt(key.size)
		x := math32.Floor((g.x*s.zoom+s.shift.X)*phases+0.5) / phases
		pen.X = math32.Floor(x)
		key.phase = uint8((x - pen.X) * phaseCount)
	}
	// No glyph reaches this far from its pen, so it need not be made.
	if clip, clipped := s.options.Clip.Get(); clipped && !clip.Expand(s.reach).Contains(s.place(pen)) {
		return
	}
	b := g.face.bitmap(key)
	if b.image == nil {
		return
	}
	sprite := render.Sprite{Image: b.image, Tint: tint}
	corner, size := pen.Add(b.corner), math32.Vec2(float32(b.image.Width), float32(b.image.Height))
	if left, right = max(left-corner.X, 0), min(right-corner.X, size.X); right-left < size.X {
		corner.X, size.X = corner.X+left, right-left
		sprite.Source = math32.Rect(left, 0, size.X, size.Y)
	}
	if size.X > 0 {
		s.add(sprite, corner, size)
	}
}

func (s *stamper) image(g *glyph, span *Span) {
	if !s.options.TintOnly {
		box := s.layout.imageBox(span)
		size := math32.Vec2(max(math32.Round(box.Size().X*s.zoom), 1), max(math32.Round(box.Size().Y*s.zoom), 1))
		sprite := render.Sprite{Image: span.Image.Pixels, Source: span.Image.Source, Tint: s.tint(span)}
		s.add(sprite, math32.Vec2(s.column(g.x), s.baseline+math32.Floor(box.Min.Y*s.zoom+tie)), size)
	}
}

// rules underlines and strikes through the graphemes of a line, with one sprite for those that lie together.
func (s *stamper) rules(line *Line, graphemes []grapheme) {
	for i := 0; i < len(graphemes); {
		g := graphemes[i]
		for i++; i < len(graphemes) && graphemes[i].span == g.span && math32.Abs(graphemes[i].leading-g.trailing)*s.zoom < 0.01; i++ {
			g.trailing = graphemes[i].trailing
		}
		span := s.layout.span(g.span)
		left, right := s.column(max(min(g.leading, g.trailing), line.Box.Min.X)), s.column(min(max(g.leading, g.trailing), line.Box.Max.X))
		if right <= left || span.Image.Pixels != nil {
			continue
		}
		if f := s.layout.fontOf(span).list()[0]; span.Underline {
			s.rule(span, f.underline, left, right)
		}
		if f := s.layout.fontOf(span).list()[0]; span.Strikethrough {
			s.rule(span, f.strikethrough, left, right)
		}
	}
}

// rule is a line along text, in ems down from the baseline.
type rule struct{ top, thickness float32 }

func (s *stamper) rule(span *Span, r rule, left, right float32) {
	em := s.layout.sizeOf(span) * s.zoom
	corner, size := math32.Vec2(left, s.baseline+math32.Round(r.top*em)), math32.Vec2(right-left, max(math32.Round(r.thickness*em), 1))
	s.add(render.Sprite{Tint: s.tint(span)}, corner, size)
}
