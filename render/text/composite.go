package text

import (
	"encoding/binary"
	"fmt"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/font/opentype/tables"
)

const (
	maxGlyphPoints  = 1 << 17
	maxGlyphNesting = 20
	// The parser unpacks every glyph's own points at once. A font may have the spare ones, and so many for each byte.
	sparePoints, pointsPerByte = 1 << 20, 2
)

// checkComposites refuses TrueType glyphs that are made of too many others.
// A few hundred bytes can describe billions of points, and the parser would make them all.
func checkComposites(l *opentype.Loader) error {
	head, _, err := font.LoadHeadTable(l, nil)
	if err != nil {
		return err
	}
	data, _ := l.RawTable(opentype.MustNewTag("glyf"))
	index, _ := l.RawTable(opentype.MustNewTag("loca"))
	long := head.IndexToLocFormat == 1
	count := len(index)/2 - 1
	if long {
		count = len(index)/4 - 1
	}
	if count = min(count, 1<<16); count <= 0 {
		return nil
	}
	offsets, err := tables.ParseLoca(index, count, long)
	if err != nil {
		return err
	}
	t := glyphTable{data: data, offsets: offsets, counted: make([]int, count)}
	for id := range count {
		if t.points(id, 0) > maxGlyphPoints {
			return fmt.Errorf("glyph %d has more than %d points, or parts nested more than %d deep", id, maxGlyphPoints, maxGlyphNesting)
		}
	}
	if limit := sparePoints + pointsPerByte*len(data); t.stored > limit {
		return fmt.Errorf("its glyphs have more than %d points", limit)
	}
	return nil
}

type glyphTable struct {
	data    []byte
	offsets []uint32
	counted []int
	stored  int // points, without those of parts
}

// points counts those of a glyph and its parts, and one for each part. It stops past the limit.
func (t *glyphTable) points(id, depth int) int {
	const headerSize = 10
	if id >= len(t.counted) {
		return 1
	}
	if t.counted[id] != 0 {
		return t.counted[id]
	}
	if depth > maxGlyphNesting {
		return maxGlyphPoints + 1
	}
	start, end := int64(t.offsets[id]), int64(t.offsets[id+1])
	if end > int64(len(t.data)) || start+headerSize > end {
		return 1
	}
	contours, body, total := int(int16(binary.BigEndian.Uint16(t.data[start:]))), t.data[start+headerSize:end], 1
	if contours > 0 && len(body) >= 2*contours {
		total += int(binary.BigEndian.Uint16(body[2*contours-2:])) + 1
		t.stored += total
	}
	for more := contours < 0; more && len(body) >= 4 && total <= maxGlyphPoints; {
		total += t.points(int(binary.BigEndian.Uint16(body[2:])), depth+1)
		var size int
		size, more = partSize(binary.BigEndian.Uint16(body))
		body = body[min(size, len(body)):]
	}
	t.counted[id] = total
	return total
}

// partSize returns the bytes in a composite glyph's part, and whether another follows.
func partSize(flags uint16) (size int, more bool) {
	const wordArguments, scale, moreParts, xyScale, matrix = 0x01, 0x08, 0x20, 0x40, 0x80
	size = 6
	if flags&wordArguments != 0 {
		size += 2
	}
	switch {
	case flags&scale != 0:
		size += 2
	case flags&xyScale != 0:
		size += 4
	case flags&matrix != 0:
		size += 8
	}
	return size, flags&moreParts != 0
}
