package text

import (
	"cmp"
	"slices"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// Span is a stretch of text with one look, or an image among the words. What
// it leaves zero is as the layout's [Style] and [DrawOptions] say.
type Span struct {
	Text  string
	Image Image // if it has pixels, it is shown in place of Text, as one grapheme

	Font  *Font
	Scale float32 // times the style's Size, up to 64; 0 means 1. An image is so many ems high

	// Color takes the place of the tint, whose alpha still fades it. An image is tinted only by this.
	Color opt.Value[math32.Color4]

	// Bold and Italic use the fonts of [Font.WithStyles], or failing those, thicken and slant the glyphs.
	Bold, Italic             bool
	Underline, Strikethrough bool
}

// Image is a picture in a line of text, as the fields of a [render.Sprite] give one.
type Image struct {
	Pixels *asset.Image
	Source math32.Box2 // zero is all of it
}

const (
	objectReplacement = "\ufffc" // stands for an image in a layout's text
	maxSpanScale      = 64
)

// SetSpans is [Layout.Set] for text of several looks, which is shaped, ordered and wrapped as a
// whole. Offsets count the bytes of the spans' texts in turn, and three for an image.
// A grapheme has the look of its first character. The slice is copied.
func (l *Layout) SetSpans(spans []Span, style Style) {
	if len(spans) == 0 {
		l.Set("", style)
		return
	}
	style = style.resolved()
	if style == l.style && slices.EqualFunc(spans, l.spans, func(s Span, had placedSpan) bool { return s.resolved() == had.Span }) {
		return
	}
	l.text, l.spans, l.style = l.text[:0], slices.Delete(l.spans, 0, len(l.spans)), style
	for _, s := range spans {
		s = s.resolved()
		l.text = append(l.text, s.Text...)
		l.spans = append(l.spans, placedSpan{s, len(l.text)})
	}
	l.layOut()
}

type placedSpan struct {
	Span
	end int // in the layout's text
}

// plainSpan is the look of text that was given no spans.
var plainSpan = Span{Scale: 1}

func (l *Layout) span(i int32) *Span {
	if len(l.spans) == 0 {
		return &plainSpan
	}
	return &l.spans[i].Span
}

func (l *Layout) fontOf(s *Span) *Font   { return cmp.Or(s.Font, l.style.Font) }
func (l *Layout) sizeOf(s *Span) float32 { return s.Scale * l.style.Size }

func (s Span) resolved() Span {
	s.Scale = min(positiveOr(s.Scale, 1), maxSpanScale)
	if s.Image.Pixels != nil {
		whole := math32.Rect(0, 0, float32(s.Image.Pixels.Width), float32(s.Image.Pixels.Height))
		s.Text, s.Image.Source = objectReplacement, cmp.Or(s.Image.Source, whole).Intersect(whole)
		if size := s.Image.Source.Size(); !(size.X > 0 && size.Y > 0) {
			s.Text, s.Image = "", Image{}
		}
	}
	return s
}

func (s *Span) emphasis() (e emphasis) {
	if s.Bold {
		e |= bold
	}
	if s.Italic {
		e |= italic
	}
	return e
}

// imageBox returns where a span's image lies from its pen. It is centred on the style's letters.
func (l *Layout) imageBox(s *Span) math32.Box2 {
	f, source, height := l.style.Font.list()[0], s.Image.Source.Size(), l.sizeOf(s)
	above := (height + (f.ascent-f.descent)*l.style.Size) / 2
	if f.pages != nil { // pixel art must line up with the letters' pixels
		pixel := l.style.Size / f.unitsPerEm
		above = math32.Floor(above/pixel+0.51) * pixel
	}
	return math32.Rect(0, -above, height*source.X/source.Y, height)
}

// extent is how far a line reaches above its baseline and below, with the gap between lines.
type extent struct{ ascent, descent, gap float32 }

func (l *Layout) extentOf(s *Span) extent {
	if s.Image.Pixels != nil {
		box := l.imageBox(s)
		return extent{-box.Min.Y, box.Max.Y, 0}
	}
	f, size := l.fontOf(s).list()[0], l.sizeOf(s)
	return extent{f.ascent * size, f.descent * size, f.gap * size}
}

// lineExtent holds the style's own font and each span that has a cell in the line.
func (l *Layout) lineExtent(cells []cell) extent {
	e, last := l.extentOf(&plainSpan), int32(-1)
	for i := 0; len(l.spans) > 0 && i < len(cells); i++ {
		if cells[i].span != last {
			last = cells[i].span
			o := l.extentOf(l.span(last))
			e = extent{max(e.ascent, o.ascent), max(e.descent, o.descent), max(e.gap, o.gap)}
		}
	}
	return e
}

// dress gives each of the paragraph's cells its span, and the pen that draws it.
func (l *Layout) dress(p *paragraph) {
	if len(p.cells) == 0 {
		return
	}
	at, _ := slices.BinarySearchFunc(l.spans, p.offsets[0]+1, func(s placedSpan, offset int) int { return s.end - offset })
	for i := range p.cells {
		c := &p.cells[i]
		for at < len(l.spans) && l.spans[at].end <= p.offsets[c.first] {
			at++
		}
		c.span = int32(at)
		if s := l.span(c.span); s.Image.Pixels != nil {
			c.advance = l.imageBox(s).Size().X
		} else {
			c.pen = l.fontOf(s).pen(p.runes[c.first:c.end], l.sizeOf(s), s.emphasis())
		}
	}
}
