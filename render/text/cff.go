package text

import (
	"encoding/binary"
	"errors"
	"fmt"

	ps "github.com/go-text/typesetting/font/cff/interpreter"
)

// maxFontDicts is as many as a glyph's selector, which is a byte, tells apart.
const maxFontDicts = 256

var errCFF = errors.New("its outlines cannot be read")

// The keys of dictionaries, by Adobe's Technical Note 5176 and OpenType's chapter on CFF2.
var (
	keyCharstrings = ps.Operator{Operator: 17}
	keyPrivate     = ps.Operator{Operator: 18}
	keySubroutines = ps.Operator{Operator: 19}
	keyVariations  = ps.Operator{Operator: 22}
	keyCID         = ps.Operator{Operator: 30, IsEscaped: true}
	keyFontDicts   = ps.Operator{Operator: 36, IsEscaped: true}
	keySelector    = ps.Operator{Operator: 37, IsEscaped: true}
)

// cffTable says where the programs of a CFF or CFF2 table are. The font's parser keeps that to itself.
type cffTable struct {
	data           []byte
	version2       bool
	glyphs, global [][]byte
	fonts          []cffFont
	selector       []byte // an index of fonts for each glyph; nil means the first
	regions        []int  // in each set of variations, of CFF2

	items int   // in all the indexes so far
	err   error // the first
}

// cffFont is what a group of glyphs shares.
type cffFont struct {
	local      [][]byte
	variations int
}

func parseCFF(data []byte, version2 bool) (*cffTable, error) {
	t := &cffTable{data: data, version2: version2}
	top := t.readHeader()
	t.glyphs, _ = t.index(t.operand(top, keyCharstrings, 0))
	dicts := []cffDict{top}
	if _, cid := top[keyCID]; cid || version2 {
		list, _ := t.index(t.operand(top, keyFontDicts, 0))
		if len(list) > maxFontDicts {
			return nil, fmt.Errorf("more than %d font dictionaries", maxFontDicts)
		}
		dicts = nil
		for _, d := range list {
			dicts = append(dicts, t.dict(d))
		}
		if !version2 || len(list) > 1 {
			t.readSelector(t.operand(top, keySelector, 0), len(list))
		}
	}
	for _, d := range dicts {
		t.fonts = append(t.fonts, t.font(d))
	}
	t.require(len(t.fonts) > 0)
	return t, t.err
}

// readHeader finds the global subroutines, and returns the top dictionary.
func (t *cffTable) readHeader() cffDict {
	at := t.number(2, 1)
	if t.version2 {
		size := t.number(3, 2)
		t.global, _ = t.index(at + size)
		return t.dict(t.bytes(at, size))
	}
	_, at = t.index(at) // names
	tops, at := t.index(at)
	_, at = t.index(at) // strings
	if t.global, _ = t.index(at); !t.require(len(tops) == 1) {
		return nil
	}
	return t.dict(tops[0])
}

func (t *cffTable) font(d cffDict) (f cffFont) {
	size, at := t.operand(d, keyPrivate, 1), t.operand(d, keyPrivate, 0)
	if size == 0 {
		return f
	}
	private := t.dict(t.bytes(at, size))
	if offset := t.operand(private, keySubroutines, 0); offset != 0 {
		f.local, _ = t.index(at + offset)
	}
	f.variations = t.operand(private, keyVariations, 0)
	return f
}

// readSelector reads formats 0, 3 and 4: a font for each glyph, or for each range of them.
func (t *cffTable) readSelector(at, fonts int) {
	format := t.number(at, 1)
	if format == 0 {
		t.selector = t.bytes(at+1, len(t.glyphs))
	} else if t.require(format == 3 || format == 4) {
		t.selector = make([]byte, len(t.glyphs))
		glyphSize, fontSize := 2*(format-2), format-2
		ranges := t.number(at+1, glyphSize)
		for at += 1 + glyphSize; ranges > 0 && t.err == nil; at, ranges = at+glyphSize+fontSize, ranges-1 {
			first, font, end := t.number(at, glyphSize), t.number(at+glyphSize, fontSize), t.number(at+glyphSize+fontSize, glyphSize)
			for t.require(first <= end); first < min(end, len(t.selector)); first++ {
				t.selector[first] = byte(font)
			}
		}
	}
	for _, font := range t.selector {
		t.require(int(font) < fonts)
	}
}

// index returns the items of an INDEX, and where it ends.
func (t *cffTable) index(at int) (items [][]byte, end int) {
	countSize := 2
	if t.version2 {
		countSize = 4
	}
	count := t.number(at, countSize)
	if at += countSize; count == 0 {
		return nil, at
	}
	size := t.number(at, 1)
	t.items += count // which has a limit because fonts can share an index
	if !t.require(size >= 1 && size <= 4 && t.items <= 4*len(t.data)) || t.bytes(at+1, (count+1)*size) == nil {
		return nil, at
	}
	start := at + 1 + (count+1)*size
	items, end = make([][]byte, count), start
	for i := range items {
		next := start + t.number(at+1+(i+1)*size, size) - 1
		items[i], end = t.bytes(end, next-end), next
	}
	return items, end
}

func (t *cffTable) require(ok bool) bool {
	if !ok {
		t.err = errCFF
	}
	return t.err == nil
}

// bytes returns nil for what is not in the table, and after any error.
func (t *cffTable) bytes(at, size int) []byte {
	if !t.require(at >= 0 && size >= 0 && at+size <= len(t.data)) {
		return nil
	}
	return t.data[at : at+size]
}

func (t *cffTable) number(at, size int) int {
	var padded [4]byte
	copy(padded[4-size:], t.bytes(at, size))
	return int(binary.BigEndian.Uint32(padded[:]))
}

// cffDict has the last two operands of each key, the last first.
type cffDict map[ps.Operator][]int

func (cffDict) Context() ps.Context { return ps.TopDict }

func (d cffDict) Apply(m *ps.Machine, key ps.Operator) error {
	d[key] = []int{}
	for range min(m.ArgStack.Top, 2) {
		d[key] = append(d[key], int(int32(m.ArgStack.Pop())))
	}
	m.ArgStack.Clear()
	return nil
}

func (t *cffTable) dict(data []byte) cffDict {
	d := cffDict{}
	t.require(len(data) <= 1<<16 && new(ps.Machine).Run(data, nil, nil, d) == nil)
	return d
}

// operand returns one of a key's, counted from the last, or 0 if there is no such key.
func (t *cffTable) operand(d cffDict, key ps.Operator, i int) int {
	operands, present := d[key]
	if !present || !t.require(i < len(operands)) {
		return 0
	}
	return operands[i]
}
