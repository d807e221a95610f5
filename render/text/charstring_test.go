package text_test

import (
	"bytes"
	stdlog "log"
	"os"
	"slices"
	"testing"

	"github.com/go-text/typesetting/font/opentype"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

const callLocal, callGlobal = 10, 29

func short(values ...int) (code []byte) {
	for _, v := range values {
		code = append(append(code, 28), words(v)...)
	}
	return code
}

func call(op byte, subroutine int) []byte { return append(short(subroutine-107), op) }

// program is a font of the tables of blockTables, with outlines in CFF or CFF2.
type program struct {
	version2, cid bool
	everyGlyph    bool     // and not the "H" alone
	padding       int      // bytes at the end of the table
	glyph         []byte   // without its endchar
	local, global [][]byte // without their returns
}

func (p program) index(end []byte, items ...[]byte) []byte {
	data, body := words(len(items)), []byte{}
	if p.version2 {
		data, end = words(0, len(items)), nil
	}
	if len(items) == 0 {
		return data
	}
	data = append(data, 2, 0, 1)
	for _, item := range items {
		body = append(append(body, item...), end...)
		data = append(data, words(len(body)+1)...)
	}
	return append(data, body...)
}

// file puts each part at an offset that is fixed. With cid, the glyphs' dictionary is the second of two.
func (p program) file() []byte {
	const fontsAt, selectorAt, privateAt, glyphsAt = 2000, 2100, 2200, 4000
	glyphs := make([][]byte, 96)
	for id := range glyphs {
		if p.everyGlyph || id == 'H'-31 {
			glyphs[id] = p.glyph
		}
	}
	private := append(short(4, privateAt), 18)
	top, fonts, tag := append(short(glyphsAt), 17), [][]byte{private}, "CFF "
	switch {
	case p.cid:
		top = slices.Concat(top, short(fontsAt), []byte{12, 36}, short(selectorAt), []byte{12, 37})
		fonts = [][]byte{append(short(0, 0), 18), private}
		if !p.version2 {
			top = slices.Concat(short(0, 0, 0), []byte{12, 30}, top)
		}
	case p.version2:
		top = slices.Concat(top, short(fontsAt), []byte{12, 36})
	default:
		top = append(top, private...)
	}
	head := slices.Concat([]byte{1, 0, 4, 2}, p.index(nil, []byte("B")), p.index(nil, top), p.index(nil))
	if p.version2 {
		head, tag = slices.Concat([]byte{2, 0, 5}, words(len(top)), top), "CFF2"
	}
	data := append(make([]byte, glyphsAt), p.index([]byte{14}, glyphs...)...)
	copy(data, append(head, p.index([]byte{11}, p.global...)...))
	copy(data[fontsAt:], p.index(nil, fonts...))
	copy(data[selectorAt:], []byte{3, 0, 2, 0, 0, 0, 0, 1, 1, 0, 96})
	copy(data[privateAt:], slices.Concat(short(4), []byte{19}, p.index([]byte{11}, p.local...)))
	data = append(data, make([]byte, p.padding)...)
	return opentype.WriteTTF(append(blockTables(500, ""), opentype.Table{Tag: opentype.MustNewTag(tag), Content: data}))
}

// fanOut returns subroutines of which each calls the next so many times.
func fanOut(op byte, times, depth int) (subroutines [][]byte) {
	for i := range depth {
		subroutines = append(subroutines, bytes.Repeat(call(op, i+1), times))
	}
	return append(subroutines, nil)
}

func eachKindOfCFF(test func(program)) {
	for _, p := range []program{{}, {cid: true}, {version2: true}, {version2: true, cid: true}} {
		test(p)
	}
}

func TestTheFontOfNestedSubroutinesIsRefused(t *testing.T) {
	data, err := os.ReadFile("../../../shared/cases/nested-subroutines.otf")
	need.NoError(t, err)
	_, err = text.ParseFont(data, text.FontOptions{})
	assert.ErrorContains(t, err, "glyph 1 takes more than 131072 bytes of instructions")
}

func TestGlyphOfBillionsOfCallsIsRefused(t *testing.T) {
	// One stem, and a mask for it that would end the glyph if it were read as an operator.
	hinted := append(short(0, 10), 18, 19, 14)
	eachKindOfCFF(func(p program) {
		p.local, p.global = fanOut(callLocal, 16, 8), fanOut(callGlobal, 40, 5)
		for _, p.glyph = range [][]byte{
			call(callLocal, 0), call(callGlobal, 0), slices.Concat(hinted, call(callGlobal, 0)),
			{255, 0xff, 0x94, 0x80, 0, callLocal},             // -107.5
			slices.Concat(short(-107, 8-107), []byte{10, 10}), // the number waits on the stack
		} {
			_, err := text.ParseFont(p.file(), text.FontOptions{})
			assert.ErrorContains(t, err, "glyph 41 takes more than", "%v, %v: % x", p.version2, p.cid, p.glyph)
		}
		p.glyph, p.global = call(callGlobal, 0), fanOut(callGlobal, 27, 3)
		parse(t, p.file())
		p.everyGlyph = true
		_, err := text.ParseFont(p.file(), text.FontOptions{})
		assert.ErrorContains(t, err, "its glyphs take more than")
	})
}

// Each of these texts would take hours if its glyph were run.
func TestALargeFontsGlyphsAreRefusedAsTheyAreUsed(t *testing.T) {
	log, earlier := new(bytes.Buffer), stdlog.Writer() // where slog's default logger writes
	stdlog.SetOutput(log)
	defer stdlog.SetOutput(earlier)
	eachKindOfCFF(func(p program) {
		log.Reset()
		p.padding, p.global = 1<<20, fanOut(callGlobal, 30, 8)
		p.glyph = slices.Concat(short(100, 0), []byte{21}, short(300, 0, 0, 600), []byte{5}, call(callGlobal, 0))
		style, layer := text.Style{Font: parse(t, p.file()), Size: 20}, render.NewLayer(render.LayerOptions{})
		assert.InDelta(t, 20, text.Measure("HH", style).X, 0.01)
		for _, s := range []string{"H", "H\u0301"} { // to place a mark, the shaper measures its letter
			text.Draw(layer, s, style, text.DrawOptions{})
		}
		assert.Zero(t, layer.Len())
		assert.Equal(t, 1, bytes.Count(log.Bytes(), []byte("glyph 41 takes more than")), log.String())
	})
}

func TestAGlyphGoesOnAfterItsSubroutines(t *testing.T) {
	picture := func(data []byte) *asset.Image {
		layer := render.NewLayer(render.LayerOptions{Screen: true})
		text.Draw(layer, "H", text.Style{Font: parse(t, data), Size: 20}, text.DrawOptions{})
		require.Equal(t, 1, layer.Len())
		return layer.At(0).Image
	}
	want := picture(opentype.WriteTTF(blockTables(500, "glyf")))
	eachKindOfCFF(func(p program) {
		p.local = [][]byte{slices.Concat(short(0, 10), []byte{18, 19, 0x80}), slices.Concat(call(callGlobal, 0), short(0), []byte{5})}
		p.global = [][]byte{short(300)}
		p.glyph = slices.Concat(call(callLocal, 0), short(100, 0), []byte{21}, call(callLocal, 1), short(0, 600, -300, 0), []byte{5})
		assert.Equal(t, want, picture(p.file()), "%v, %v", p.version2, p.cid)
	})
}

func TestFontOfMillionsOfPackedPointsIsRefused(t *testing.T) {
	// 65,536 points in 526 bytes: each flag says that they do not move, 256 times.
	packed := append(words(1, 0, 0, 0, 0, 0xffff, 0), bytes.Repeat([]byte{0x39, 255}, 256)...)
	var loca []byte
	for id := range 97 {
		loca = append(loca, words(id*len(packed)/2)...)
	}
	_, err := text.ParseFont(opentype.WriteTTF(append(blockTables(500, ""),
		opentype.Table{Tag: opentype.MustNewTag("glyf"), Content: bytes.Repeat(packed, 96)},
		opentype.Table{Tag: opentype.MustNewTag("loca"), Content: loca})), text.FontOptions{})
	assert.ErrorContains(t, err, "its glyphs have more than")
}
