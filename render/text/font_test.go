package text_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"io/fs"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-text/typesetting/font/opentype"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/render/text"
)

func TestCollection(t *testing.T) {
	data := append([]byte("ttcf"), words(1, 0, 0, 2, 0, 0, 0, 0)...)
	for i, advance := range []int{500, 700} {
		tables := blockTables(advance, "glyf")
		one := opentype.WriteTTF(tables)
		for j := range tables {
			offset := one[12+16*j+8:]
			binary.BigEndian.PutUint32(offset, binary.BigEndian.Uint32(offset)+uint32(len(data)))
		}
		binary.BigEndian.PutUint32(data[12+4*i:], uint32(len(data)))
		data = append(data, one...)
	}
	files := fstest.MapFS{"two.ttc": {Data: data}}
	for i, want := range []float32{50, 70} {
		f, err := text.LoadFont(files, "two.ttc", text.FontOptions{Index: i})
		require.NoError(t, err)
		assert.InDelta(t, want, text.Measure("x", text.Style{Font: f, Size: 100}).X, 0.01)
	}
	_, err := text.LoadFont(files, "two.ttc", text.FontOptions{Index: 2})
	assert.EqualError(t, err, "two.ttc: no font at index 2: the file has 2")
	_, err = text.LoadFont(files, "none.ttf", text.FontOptions{})
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestWOFF(t *testing.T) {
	tables := blockTables(500, "glyf")
	head := append([]byte("wOFF"), words(1, 0, 0, 0, len(tables))...)
	head = append(head, make([]byte, 44-len(head))...)
	var body []byte
	for _, table := range tables {
		var packed bytes.Buffer
		w := zlib.NewWriter(&packed)
		_, err := w.Write(table.Content)
		require.NoError(t, err)
		require.NoError(t, w.Close())
		stored := table.Content
		if packed.Len() < len(stored) {
			stored = packed.Bytes()
		}
		head = append(head, table.Tag.String()...)
		head = append(head, words(0, 44+20*len(tables)+len(body), 0, len(stored), 0, len(table.Content), 0, 0)...)
		body = append(body, stored...)
	}
	assert.InDelta(t, 80, text.Measure("AV", text.Style{Font: parse(t, append(head, body...)), Size: 100}).X, 0.01)

	head[44+12] = 0x7f // the first table claims to unpack to 2 GB
	_, err := text.ParseFont(append(head, body...), text.FontOptions{})
	assert.ErrorContains(t, err, "limit of 256 MiB")
}

func TestBadFontsAreNamed(t *testing.T) {
	without := func(tag string) []byte {
		return opentype.WriteTTF(slices.DeleteFunc(blockTables(500, "glyf"), func(t opentype.Table) bool { return t.Tag.String() == tag }))
	}
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "empty"},
		{[]byte("wOF2\x00\x01\x00\x00"), "WOFF2 is not supported"},
		{[]byte("%!PS-AdobeFont-1.0"), "Type 1"},
		{[]byte("<!DOCTYPE html>"), "not a TTF"},
		{[]byte("ttcf\x00\x01\x00\x00\xff\xff\xff\xff"), "damaged"},
		{goregular.TTF[:40], "damaged"},
		{goregular.TTF[:len(goregular.TTF)/2], "ends at byte"},
		{without("glyf"), "no outlines"},
		{without("loca"), "outlines cannot be read"},
		{without("hmtx"), "hmtx"},
		{without("cmap"), "cmap"},
	} {
		_, err := text.ParseFont(c.data, text.FontOptions{})
		require.ErrorContains(t, err, c.want)
		assert.NotContains(t, err.Error(), "\n")
	}
}

func TestGlyphOfBillionsOfPartsIsRefused(t *testing.T) {
	// Each glyph is made of four of the next, down to an empty one.
	nested := func(depth int) []byte {
		var glyf, loca []byte
		for id := range 97 {
			loca = append(loca, words(len(glyf)/2)...)
			if id < depth {
				glyf = append(glyf, words(-1, 0, 0, 0, 0, 0x22, id+1, 0, 0x22, id+1, 0, 0x22, id+1, 0, 0x02, id+1, 0)...)
			}
		}
		return opentype.WriteTTF(append(blockTables(500, ""),
			opentype.Table{Tag: opentype.MustNewTag("glyf"), Content: glyf}, opentype.Table{Tag: opentype.MustNewTag("loca"), Content: loca}))
	}
	parse(t, nested(3))
	_, err := text.ParseFont(nested(18), text.FontOptions{})
	assert.ErrorContains(t, err, "glyph 0 has more than 131072 points")
}

// use reports whether data loaded, and if so draws with it.
func use(data []byte) bool {
	f, err := text.ParseFont(data, text.FontOptions{})
	if err == nil {
		text.NewLayout("AV fi e\u0301\tx", text.Style{Font: f, Width: 30}).Draw(render.NewLayer(render.LayerOptions{}), text.DrawOptions{})
	}
	return err == nil
}

func TestDamagedFontsNeverPanic(t *testing.T) {
	random, loaded := rand.New(rand.NewPCG(1, 2)), 0
	for i := range 1000 {
		data := opentype.WriteTTF(blockTables(500, []string{"glyf", "CFF "}[i%2]))
		for range 8 {
			data[random.IntN(len(data))] = byte(random.Uint32())
		}
		if use(data) {
			loaded++
		}
	}
	assert.Greater(t, loaded, 100)
	assert.Less(t, loaded, 1000)
}

func FuzzParseFont(f *testing.F) {
	f.Add(opentype.WriteTTF(blockTables(500, "glyf")))
	f.Add(opentype.WriteTTF(blockTables(500, "CFF ")))
	f.Fuzz(func(_ *testing.T, data []byte) { use(data) })
}
