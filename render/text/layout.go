package text

import (
	"slices"

	"github.com/go-text/typesetting/font"

	"github.com/ingot3d/ingot/math32"
)

// Layout is text that has been shaped and broken into lines. The zero Layout
// has no lines, and is ready for Set. Do not copy one after that.
type Layout struct {
	text    []byte
	spans   []placedSpan // none after Set
	style   Style
	largest float32 // em
	size    math32.Vector2

	lines     []Line
	ends      []lineEnd  // one for each line
	glyphs    []glyph    // line by line, from left to right
	graphemes []grapheme // in the order of the text, without newlines
}

// Line is one line of a [Layout].
type Line struct {
	Start, End  int         // bytes of the text, without the newline
	Box         math32.Box2 // without the spaces at which the line was wrapped
	Baseline    float32     // from the top of the layout
	RightToLeft bool        // the direction of its paragraph
}

type lineEnd struct{ glyph, grapheme int }

type glyph struct {
	pen
	id   font.GID
	x, y float32 // y is down from the baseline

	grapheme, letters int32 // the first that it shows, and how many
}

type grapheme struct {
	start, end           int
	leading, trailing    float32 // its edges, in the order of reading
	span                 int32
	startsWord, endsWord bool
}

// NewLayout returns a Layout that has been Set.
func NewLayout(s string, style Style) *Layout {
	l := new(Layout)
	l.Set(s, style)
	return l
}

// Set lays out s in the memory that l has, unless text and style are as they
// were. Lines end at LF, CR, CRLF and Unicode's other newlines. Other control
// characters are invisible, and bytes that are not UTF-8 show as U+FFFD.
func (l *Layout) Set(s string, style Style) {
	style = style.resolved()
	if style == l.style && len(l.spans) == 0 && s == string(l.text) {
		return
	}
	l.text, l.spans, l.style = append(l.text[:0], s...), slices.Delete(l.spans, 0, len(l.spans)), style
	l.layOut()
}

func (l *Layout) layOut() {
	l.largest = l.style.Size
	for i := range l.spans {
		if s := &l.spans[i].Span; s.Image.Pixels == nil {
			l.largest = max(l.largest, l.sizeOf(s))
		}
	}
	l.lines, l.ends, l.glyphs, l.graphemes = l.lines[:0], l.ends[:0], l.glyphs[:0], l.graphemes[:0]
	p := paragraphs.Get().(*paragraph)
	p.setStyle(l.style)
	for start := 0; start >= 0; {
		start = p.read(l.text, start)
		l.dress(p)
		p.findScripts()
		l.addParagraph(p)
	}
	paragraphs.Put(p)
	l.align()
}

// Size returns the width of the longest line and the height of all. Empty text
// is one line high.
func (l *Layout) Size() math32.Vector2 { return l.size }

// Lines returns the lines from the top. The slice is read-only, and is reused by Set.
func (l *Layout) Lines() []Line { return l.lines }

// Graphemes counts what a reader takes for characters, with spaces and images but not
// newlines. It is the [DrawOptions.Reveal] at which all is shown.
func (l *Layout) Graphemes() int { return len(l.graphemes) }

// frame returns the size of the box in which the lines are aligned.
func (l *Layout) frame() math32.Vector2 {
	return math32.Vec2(positiveOr(l.style.Width, l.size.X), l.size.Y)
}

func (l *Layout) align() {
	l.size = math32.Vector2{}
	for _, line := range l.lines {
		l.size = l.size.Max(line.Box.Max)
	}
	for i := range l.lines {
		box := &l.lines[i].Box
		shift := (l.frame().X - box.Max.X) * l.style.Align.share(l.lines[i].RightToLeft)
		box.Min.X, box.Max.X = shift, box.Max.X+shift
		glyphs, graphemes := l.contents(i)
		for j := range glyphs {
			glyphs[j].x += shift
		}
		for j := range graphemes {
			graphemes[j].leading += shift
			graphemes[j].trailing += shift
		}
	}
}

func (l *Layout) contents(line int) ([]glyph, []grapheme) {
	var start lineEnd
	if line > 0 {
		start = l.ends[line-1]
	}
	end := l.ends[line]
	return l.glyphs[start.glyph:end.glyph], l.graphemes[start.grapheme:end.grapheme]
}
