package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
)

// shapeScale is the shaper's units in an em. Text is shaped at this one size,
// without hinting, so that it wraps alike at every display scale.
const shapeScale = 1 << 14

// face is one parsed font.
type face struct {
	name                     string
	unitsPerEm               float32
	ascent, descent, gap     float32 // in ems, all positive
	underline, strikethrough rule
	pages                    *pages // nil for a font of outlines, which has the font and the shaper

	// recent has the layouts of fonts that begin with this face, and so does not outlive it.
	recent [64]recentSet

	mu     sync.Mutex // guards the rest
	font   *font.Face
	shaper *harfbuzz.Font
	buffer *harfbuzz.Buffer
	cache  glyphCache

	charstrings *charstrings // nil unless glyphs must pass through it
	damaged     bool         // which has been logged
}

func parseFace(data []byte, index int) (f *face, err error) {
	if err := checkFile(data, index); err != nil {
		return nil, err
	}
	defer func() {
		if cause := recover(); cause != nil {
			f, err = nil, fmt.Errorf("damaged: %v", cause)
		}
	}()
	loaders, err := opentype.NewLoaders(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("damaged: %w", err)
	}
	has := func(table string) bool { return loaders[index].HasTable(opentype.MustNewTag(table)) }
	if !has("glyf") && !has("CFF ") && !has("CFF2") {
		return nil, errors.New("has no outlines; of bitmap fonts, only BMFont's are supported")
	}
	if err := checkComposites(loaders[index]); err != nil {
		return nil, fmt.Errorf("damaged: %w", err)
	}
	programs, err := loadCharstrings(loaders[index])
	if err != nil {
		return nil, fmt.Errorf("damaged: %w", err)
	}
	parsed, err := font.NewFont(loaders[index])
	if err != nil {
		return nil, fmt.Errorf("damaged: %w", err)
	}
	f = &face{name: parsed.Describe().Family, unitsPerEm: float32(parsed.Upem()), font: font.NewFace(parsed), charstrings: programs}
	if err := f.check(loaders[index]); err != nil {
		return nil, err
	}
	f.ascent, f.descent = 0.8, 0.2
	if e, ok := f.font.FontHExtents(); ok && e.Ascender > 0 {
		f.ascent, f.gap = e.Ascender/f.unitsPerEm, max(e.LineGap, 0)/f.unitsPerEm
		f.descent = max(e.Descender, -e.Descender) / f.unitsPerEm
	}
	f.underline = f.rule(font.UnderlinePosition, font.UnderlineThickness, 0.1)
	f.strikethrough = f.rule(font.StrikethroughPosition, font.StrikethroughThickness, -0.3)
	f.shaper, f.buffer = harfbuzz.NewFont(f.font), harfbuzz.NewBuffer()
	f.shaper.XScale, f.shaper.YScale = shapeScale, shapeScale
	return f, nil
}

// rule returns a line as the font describes it, or if it does not, at the usual place.
func (f *face) rule(position, thickness font.LineMetric, usual float32) rule {
	r := rule{-f.font.LineMetric(position) / f.unitsPerEm, f.font.LineMetric(thickness) / f.unitsPerEm}
	if r.top*usual <= 0 || r.thickness <= 0 {
		return rule{usual, 0.05}
	}
	return r
}

// check finds the damage that the parser passes over, and that would leave text blank.
func (f *face) check(l *opentype.Loader) error {
	if _, ok := f.font.GlyphDataOutline(0); !ok {
		return errors.New("damaged: its outlines cannot be read")
	}
	header, _ := l.RawTable(opentype.MustNewTag("hhea"))
	widths, _ := l.RawTable(opentype.MustNewTag("hmtx"))
	if len(header) < 36 || len(widths) < 4*max(1, int(binary.BigEndian.Uint16(header[34:]))) {
		return errors.New(`damaged: table "hhea" or "hmtx" is missing or short`)
	}
	return nil
}

// has reports whether the face has a glyph for each rune that needs one.
func (f *face) has(runes []rune) (all bool) {
	if f.pages != nil {
		return f.pages.has(runes)
	}
	f.mu.Lock()
	defer f.unlock()
	for _, r := range runes {
		if id, ok := f.font.NominalGlyph(r); (!ok || id == 0) && !harfbuzz.IsDefaultIgnorable(r) {
			return false
		}
	}
	return true
}

// unlock is deferred by all that reads the font. Tables are followed only when
// they are used, so damage can panic long after loading; it costs the glyphs at hand.
func (f *face) unlock() {
	if cause := recover(); cause != nil {
		f.reportDamage(fmt.Errorf("%v", cause))
		f.buffer = harfbuzz.NewBuffer()
	}
	f.mu.Unlock()
}

func (f *face) reportDamage(cause error) {
	if !f.damaged {
		f.damaged = true
		slog.Warn("text: a font is damaged, and some of its text is blank; replace its file", "font", f.name, "error", cause)
	}
}

// shape appends the glyphs of a run to p.shaped, from left to right.
func (f *face) shape(p *paragraph, r run, lineStart, lineEnd int) {
	with := p.cells[r.firstCell].pen
	if f.pages != nil {
		f.pages.shape(p, r, with)
		return
	}
	f.mu.Lock()
	defer f.unlock()
	if !f.canShape(p.runes[r.start:r.end]) {
		return
	}
	b := f.buffer
	b.Clear()
	b.AddRunes(p.runes[lineStart:lineEnd], r.start-lineStart, r.end-r.start)
	b.Flags = harfbuzz.RemoveDefaultIgnorables
	b.Props = harfbuzz.SegmentProperties{Direction: harfbuzz.LeftToRight, Script: r.script, Language: p.language}
	if r.level.RightToLeft() {
		b.Props.Direction = harfbuzz.RightToLeft
	}
	b.Shape(f.shaper, p.features)
	scale := with.size / shapeScale
	for i, info := range b.Info {
		at := b.Pos[i]
		if with.faux&bold != 0 && at.XAdvance > 0 {
			at.XAdvance += int32(math.Round(fauxWeight * shapeScale))
		}
		p.shaped = append(p.shaped, shapedGlyph{
			glyph:   glyph{pen: with, id: info.Glyph, x: float32(at.XOffset) * scale, y: -float32(at.YOffset) * scale},
			advance: float32(at.XAdvance) * scale,
			cell:    p.cellOf[lineStart+info.Cluster],
		})
	}
}
