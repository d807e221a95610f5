package main

import (
	"encoding/binary"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// pixel is the side of a glyph's square in the font's units. There are eight to the em.
const pixel = 128

// trueType makes a TrueType font of the glyphs, with capitals for small letters too.
func trueType() []byte {
	runes := slices.Collect(maps.Keys(glyphs))
	for r := 'a'; r <= 'z'; r++ {
		runes = append(runes, r)
	}
	slices.Sort(runes)
	count := len(runes) + 1 // the first is the missing glyph, which is blank

	var glyf []byte
	loca, hmtx := words(0, 0), words(4*pixel, 0)
	cmap := words(0, 1, 3, 10, 0, 12, 12, 0, 0, 16+12*len(runes), 0, 0, 0, len(runes))
	for i, r := range runes {
		rows := strings.Fields(glyphs[unicode.ToUpper(r)])
		glyf = append(glyf, outline(rows)...)
		loca = append(loca, words(len(glyf)/2)...)
		hmtx = append(hmtx, words((len(rows[0])+2)*pixel, 0)...)
		cmap = append(cmap, words(0, int(r), 0, int(r), 0, i+1)...)
	}
	return sfnt(map[string][]byte{
		"cmap": cmap, "glyf": glyf, "loca": loca, "hmtx": hmtx,
		"head": words(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 8*pixel, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8*pixel, 7*pixel, 0, 8, 2, 0, 0),
		"hhea": words(1, 0, 9*pixel, -2*pixel, 0, 9*pixel, 0, 0, 8*pixel, 1, 0, 0, 0, 0, 0, 0, 0, count),
		"maxp": words(1, 0, count, 128, 32, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0),
	})
}

// outline is a glyph with a rectangle for each run of pixels, made one wider to be bold.
func outline(rows []string) []byte {
	var ends, xs, ys []int
	var penX, penY int
	for y, row := range rows {
		row = strings.ReplaceAll(row+"..", "#.", "##")
		for x := range len(row) {
			if row[x] != '#' || x > 0 && row[x-1] == '#' {
				continue
			}
			width := strings.IndexByte(row[x:], '.') * pixel
			xs = append(xs, x*pixel-penX, 0, width, 0)
			ys = append(ys, (6-y)*pixel-penY, pixel, 0, -pixel)
			penX, penY = x*pixel+width, (6-y)*pixel
			ends = append(ends, len(xs)-1)
		}
	}
	if len(ends) == 0 {
		return nil
	}
	onCurve := slices.Repeat([]byte{1}, len(xs))
	return slices.Concat(words(len(ends), 0, 0, (len(rows[0])+1)*pixel, 7*pixel), words(ends...), words(0), onCurve, words(xs...), words(ys...))
}

func sfnt(tables map[string][]byte) []byte {
	directory, start := words(1, 0, len(tables), 64, 2, 16*len(tables)-64), 12+16*len(tables)
	var body []byte
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		table := slices.Concat(tables[tag], make([]byte, -len(tables[tag])&3))
		sum := 0
		for word := range slices.Chunk(table, 4) {
			sum += int(binary.BigEndian.Uint32(word))
		}
		directory = slices.Concat(directory, []byte(tag), words(sum>>16, sum, 0, start+len(body), 0, len(tables[tag])))
		body = append(body, table...)
	}
	return append(directory, body...)
}

func words(values ...int) (data []byte) {
	for _, v := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(v))
	}
	return data
}
