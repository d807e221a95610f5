package text_test

import (
	"encoding/binary"
	"os"
	"testing"

	"github.com/go-text/typesetting/font/opentype"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/render/text"
)

const (
	dejaVuFile = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
	firaFile   = "../../../shared/corpus/fonts/FiraMono-Medium.ttf"
)

func parse(t testing.TB, data []byte) *text.Font {
	t.Helper()
	f, err := text.ParseFont(data, text.FontOptions{})
	require.NoError(t, err)
	return f
}

// oracle is a font as another parser reads it.
type oracle struct {
	*sfnt.Font
	t *testing.T
}

func open(t *testing.T, path string) (*text.Font, oracle) {
	t.Helper()
	data, err := os.ReadFile(path)
	need.NoError(t, err)
	return parse(t, data), newOracle(t, data)
}

func newOracle(t *testing.T, data []byte) oracle {
	f, err := sfnt.Parse(data)
	require.NoError(t, err)
	return oracle{f, t}
}

func (o oracle) id(r rune) sfnt.GlyphIndex {
	id, err := o.GlyphIndex(nil, r)
	require.NoError(o.t, err)
	require.NotZero(o.t, id, "%q", r)
	return id
}

func (o oracle) ids(s string) (ids []int) {
	for _, r := range s {
		ids = append(ids, int(o.id(r)))
	}
	return ids
}

// advance is in ems.
func (o oracle) advance(r rune) float32 {
	a, err := o.GlyphAdvance(nil, o.id(r), fixed.I(1024), font.HintingNone)
	require.NoError(o.t, err)
	return float32(a) / 64 / 1024
}

func ids(l *text.Layout) (ids []int) {
	for _, g := range l.Placed() {
		ids = append(ids, g.ID)
	}
	return ids
}

func lines(s string, style text.Style) (all []string) {
	for _, line := range text.NewLayout(s, style).Lines() {
		all = append(all, s[line.Start:line.End])
	}
	return all
}

func words(values ...int) (data []byte) {
	for _, v := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(v))
	}
	return data
}

// blockTables are those of a font with 1000 units to the em, an ascent of 800
// and a descent of 200. Printable ASCII is glyphs 1 to 95, each of the given
// advance, and but for the space a block from 100 to 400 across and 0 to 600 up.
// "AV" is kerned by -200.
func blockTables(advance int, outlines string) []opentype.Table {
	const count = 96
	block := append(words(1, 100, 0, 400, 600, 3, 0, 0x0101, 0x0101), words(100, 0, 300, 0, 0, 600, 0, -600)...)
	var glyf, loca, hmtx []byte
	for id := range count {
		loca, hmtx = append(loca, words(len(glyf)/2)...), append(hmtx, words(advance, 100)...)
		if id != 1 {
			glyf = append(glyf, block...)
		}
	}
	table := func(tag string, content []byte) opentype.Table {
		return opentype.Table{Tag: opentype.MustNewTag(tag), Content: content}
	}
	tables := []opentype.Table{
		table("cmap", words(0, 1, 3, 1, 0, 12, 4, 32, 0, 4, 4, 1, 0, 126, 0xffff, 0, 32, 0xffff, -31, 1, 0, 0)),
		table("head", words(1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 400, 600, 0, 8, 2, 0, 0)),
		table("hhea", words(1, 0, 800, -200, 0, advance, 0, 0, 400, 1, 0, 0, 0, 0, 0, 0, 0, count)),
		table("hmtx", hmtx),
		table("kern", words(0, 1, 0, 20, 1, 1, 6, 0, 0, 'A'-31, 'V'-31, -200)),
		table("maxp", words(1, 0, count, 4, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0)),
	}
	switch outlines {
	case "glyf":
		return append(tables, table("glyf", glyf), table("loca", append(loca, words(len(glyf)/2)...)))
	case "CFF ":
		return append(tables, table("CFF ", blockCFF(count)))
	}
	return tables
}

// blockCFF holds the same blocks as Type 2 charstrings, by Adobe's Technical Notes 5176 and 5177.
func blockCFF(count int) []byte {
	number := func(v int) []byte { return append([]byte{28}, words(v)...) }
	var block []byte
	for _, step := range [][3]int{{100, 0, 21}, {300, 0, 5}, {0, 600, 5}, {-300, 0, 5}} {
		block = append(append(append(block, number(step[0])...), number(step[1])...), byte(step[2]))
	}
	data := []byte{1, 0, 4, 1, 0, 1, 1, 1, 2, 'B', 0, 1, 1, 1, 5, 28, 0, 23, 17, 0, 0, 0, 0}
	data = append(append(data, words(count)...), 2, 0, 1)
	var programs []byte
	for id := range count {
		if id != 1 {
			programs = append(programs, block...)
		}
		programs = append(programs, 14)
		data = append(data, words(len(programs)+1)...)
	}
	return append(data, programs...)
}

// blocks is a style in which a character is 10 wide and a line 20 high, with its baseline at 16.
func blocks(t testing.TB) text.Style {
	return text.Style{Font: parse(t, opentype.WriteTTF(blockTables(500, "glyf"))), Size: 20}
}
