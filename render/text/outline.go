package text

import (
	"fmt"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/cff"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
)

// A CFF glyph is a program, a charstring. A hundred bytes of its subroutines can make billions
// of calls, and the font's parser would follow them all. So its work is counted first, in
// bytes, with each subroutine's as often as it is called.
const (
	maxGlyphWork = 1 << 17
	// All the glyphs of a font may have the spare work, and so much more for each byte of their table.
	spareWork, workPerByte = 1 << 23, 16
	// largeTable is the size above which glyphs are counted as they are used. To count
	// all those of a Chinese font takes ten times as long as to load it.
	largeTable = 1 << 20
)

// charstrings stands between a face and its CFF or CFF2 outlines.
type charstrings struct {
	walker  walker
	cff2    *cff.CFF2 // nil for CFF
	counted bool      // all the glyphs have been
	err     error     // what that found
}

// loadCharstrings returns nil for a font whose outlines its parser can be left to.
func loadCharstrings(l *opentype.Loader) (*charstrings, error) {
	tag, version2 := opentype.MustNewTag("CFF "), l.HasTable(opentype.MustNewTag("CFF2"))
	switch {
	case version2 && l.HasTable(tag):
		return nil, fmt.Errorf("%w: they are in both CFF and CFF2", errCFF)
	case version2:
		tag = opentype.MustNewTag("CFF2")
	case !l.HasTable(tag):
		return nil, nil
	}
	data, _ := l.RawTable(tag)
	t, err := parseCFF(data, version2)
	if err != nil {
		return nil, err
	}
	c := &charstrings{walker: walker{cffTable: t, inline: version2}}
	if version2 {
		if c.cff2, err = cff.ParseCFF2(data); err != nil {
			return nil, fmt.Errorf("%w: %w", errCFF, err)
		}
		for _, set := range c.cff2.VarStore.ItemVariationDatas {
			t.regions = append(t.regions, len(set.RegionIndexes))
		}
	}
	if len(data) > largeTable {
		return c, c.count(0) // which loading reads
	}
	if err := c.countAll(); err != nil || !version2 {
		return nil, err
	}
	return c, nil
}

func (c *charstrings) count(id int) error {
	if id >= len(c.walker.glyphs) {
		return errCFF
	}
	if c.walker.walk(id); c.walker.work > maxGlyphWork {
		return fmt.Errorf("glyph %d takes more than %d bytes of instructions, with the subroutines that it calls", id, maxGlyphWork)
	}
	return nil
}

func (c *charstrings) countAll() error {
	total, limit := 0, spareWork+workPerByte*len(c.walker.data)
	for id := 0; !c.counted && c.err == nil && id < len(c.walker.glyphs); id++ {
		c.err = c.count(id)
		if total += c.walker.work; c.err == nil && total > limit {
			c.err = fmt.Errorf("its glyphs take more than %d bytes of instructions, with the subroutines that they call", limit)
		}
	}
	c.counted = true
	return c.err
}

// outline returns nothing for a damaged glyph.
func (f *face) outline(id font.GID) font.GlyphOutline {
	outline, err := f.readOutline(id)
	if err != nil {
		f.reportDamage(err)
	}
	return outline
}

func (f *face) readOutline(id font.GID) (outline font.GlyphOutline, err error) {
	c := f.charstrings
	if c != nil {
		if err := c.count(int(id)); err != nil {
			return outline, err
		}
	}
	if c == nil || c.cff2 == nil {
		outline, ok := f.font.GlyphDataOutline(id)
		if !ok {
			err = fmt.Errorf("glyph %d cannot be read", id)
		}
		return outline, err
	}
	// CFF2's subroutines have no operator to return, and the parser takes the end of one for that of
	// the glyph, so it is given them written out. It skips no hint mask that comes last, hence the zero.
	const zero = 139
	c.walker.inlined = append(c.walker.inlined, zero)
	c.cff2.Charstrings[id] = c.walker.inlined
	outline.Segments, _, err = c.cff2.LoadGlyph(uint16(id), nil)
	return outline, err
}

// canShape is false where the shaper might run a glyph that asks for too much. It runs
// glyphs, and any of them, only to place marks: those of the text, and those of a
// letter that the font lacks whole.
func (f *face) canShape(runes []rune) bool {
	if f.charstrings == nil || !slices.ContainsFunc(runes, f.mayNeedMark) {
		return true
	}
	err := f.charstrings.countAll()
	if err != nil {
		f.reportDamage(err)
	}
	return err == nil
}

func (f *face) mayNeedMark(r rune) bool {
	if r < 0xc0 || unicode.Is(unicode.Cf, r) && harfbuzz.IsDefaultIgnorable(r) {
		return false
	}
	id, ok := f.font.NominalGlyph(r)
	return !ok || id == 0 || !unicode.In(r, unicode.Letter, unicode.Number, unicode.Punct, unicode.Symbol, unicode.Space)
}
