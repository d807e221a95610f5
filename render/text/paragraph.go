package text

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/harfbuzz"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"

	"github.com/ingot3d/ingot/render/internal/bidi"
)

// paragraph is the working memory for the text between two newlines.
type paragraph struct {
	style    Style
	language language.Language
	features []harfbuzz.Feature

	runes   []rune
	offsets []int // of each rune in the whole text, and of the end
	cellOf  []int // for each rune
	cells   []cell
	base    level

	runs   []run
	shaped []shapedGlyph

	segmenter segmenter.Segmenter
	bidi      bidi.Resolver
}

var paragraphs = sync.Pool{New: func() any { return new(paragraph) }}

// cell is a grapheme: what a reader takes for one character.
type cell struct {
	first, end int // runes
	span       int32
	pen        pen
	script     language.Script
	level      level
	advance    float32 // as it was last shaped
	unbroken   float32 // its advance in the whole paragraph

	hasGlyph, breakBefore, space, tab bool
	ignorable, startsWord, endsWord   bool
}

const (
	softHyphen = '\u00ad'
	invisible  = '\u2060' // the word joiner, which stands in for control characters
)

func (p *paragraph) setStyle(s Style) {
	if s.Language != p.style.Language {
		p.language = language.NewLanguage(s.Language)
	}
	if s.Features != p.style.Features {
		// The shaper keeps the slice with its plans, so it is not reused.
		p.features = nil
		for word := range strings.FieldsSeq(strings.ReplaceAll(s.Features, ",", " ")) {
			if f, err := harfbuzz.ParseFeature(word); err == nil {
				p.features = append(p.features, f)
			}
		}
	}
	p.style = s
}

// read takes the paragraph at start. It returns where the next begins, or -1.
func (p *paragraph) read(text []byte, start int) (next int) {
	p.runes, p.offsets, next = p.runes[:0], p.offsets[:0], -1
	at := start
	for at < len(text) {
		r, size := utf8.DecodeRune(text[at:])
		if isNewline(r) {
			next = at + size
			if r == '\r' && next < len(text) && text[next] == '\n' {
				next++
			}
			break
		}
		if r != '\t' && unicode.IsControl(r) {
			r = invisible
		}
		p.runes, p.offsets = append(p.runes, r), append(p.offsets, at)
		at += size
	}
	p.offsets = append(p.offsets, at)
	p.findCells()
	p.findLevels()
	return next
}

func isNewline(r rune) bool {
	return r >= '\n' && r <= '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

// findCells splits the runes into graphemes and words (UAX #29), and marks where lines may break (UAX #14).
func (p *paragraph) findCells() {
	p.cells, p.cellOf = p.cells[:0], p.cellOf[:0]
	if len(p.runes) == 0 {
		return
	}
	p.segmenter.Init(p.runes)
	for it := p.segmenter.GraphemeIterator(); it.Next(); {
		g := it.Grapheme()
		for range g.Text {
			p.cellOf = append(p.cellOf, len(p.cells))
		}
		r := g.Text[0]
		p.cells = append(p.cells, cell{
			first: g.Offset, end: g.Offset + len(g.Text), ignorable: len(g.Text) == 1 && harfbuzz.IsDefaultIgnorable(r), tab: r == '\t',
			space: len(g.Text) == 1 && unicode.IsSpace(r) && r != '\u00a0' && r != '\u2007' && r != '\u202f',
		})
	}
	for it := p.segmenter.LineIterator(); it.Next(); {
		at := it.Line().Offset
		if c := &p.cells[p.cellOf[at]]; c.first == at {
			c.breakBefore = true
		}
	}
	for it := p.segmenter.WordIterator(); it.Next(); {
		w := it.Word()
		p.cells[p.cellOf[w.Offset]].startsWord = true
		p.cells[p.cellOf[w.Offset+len(w.Text)-1]].endsWord = true
	}
}

// findScripts gives digits, spaces and punctuation the script of the letters
// before them, or at the start, of those after.
func (p *paragraph) findScripts() {
	script := language.Common
	for i := range p.cells {
		c := &p.cells[i]
		if own := language.LookupScript(p.runes[c.first]); own.Strong() && own != language.Unknown {
			if script == language.Common {
				for j := range i {
					p.cells[j].script = own
				}
			}
			script = own
		}
		c.script = script
		// A joiner or soft hyphen must not part the letters round it.
		if i > 0 && c.ignorable && p.cells[i-1].pen.face != nil {
			c.pen = p.cells[i-1].pen
		}
	}
}
