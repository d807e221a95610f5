package mp3

import (
	"math"
	"math/bits"
	"sync"
)

// lookupBits is how much of a code word one step of a lookup takes.
const lookupBits = 7

// lookup decodes a Huffman code. Its first page is indexed by a word's first bits, and leads to others for the rest.
type lookup [][1 << lookupBits]lookupEntry

type lookupEntry struct {
	value  uint8 // or with no length, the next page
	length uint8 // of the whole word
}

// add takes a word as codes.go has it.
func (l *lookup) add(word uint32, value int) {
	const mask = 1<<lookupBits - 1
	if len(*l) == 0 {
		*l = make(lookup, 1)
	}
	length := bits.Len32(word) - 1
	page, left := 0, length
	for ; left > lookupBits; left -= lookupBits {
		i := word >> (left - lookupBits) & mask
		if (*l)[page][i].value == 0 {
			(*l)[page][i].value = uint8(len(*l))
			*l = append(*l, [1 << lookupBits]lookupEntry{})
		}
		page = int((*l)[page][i].value)
	}
	for i := range uint32(1) << (lookupBits - left) {
		(*l)[page][word<<(lookupBits-left)&mask|i] = lookupEntry{uint8(value), uint8(length)}
	}
}

// find decodes the word at the top of next.
func (l lookup) find(next uint64) (value, length int) {
	e := l[0][next>>(64-lookupBits)]
	for e.length == 0 {
		next <<= lookupBits
		e = l[e.value][next>>(64-lookupBits)]
	}
	return int(e.value), int(e.length)
}

type codeTables struct {
	pairs      [32]lookup // empty for a region of zeros
	quads      [2]lookup
	magnitudes [15 + 1<<13]float32 // each whole number to the power of 4/3
}

var sharedCodeTables = sync.OnceValue(func() *codeTables {
	t := new(codeTables)
	for n, rows := range pairCodes {
		for x, row := range rows {
			for y, word := range row {
				t.pairs[n].add(word, x<<4|y)
			}
		}
		if n > 16 {
			t.pairs[n] = t.pairs[n&^7]
		}
	}
	for n, words := range quadCodes {
		for value, word := range words {
			t.quads[n].add(word, value)
		}
	}
	for i := range t.magnitudes {
		t.magnitudes[i] = float32(float64(i) * math.Cbrt(float64(i)))
	}
	return t
})

// read decodes lines up to a bit of the data, into a spectrum of zeros. They are yet to be scaled.
func (s *spectrum) read(r *bitReader, end int, g *granule) {
	t, from := sharedCodeTables(), 0
	for region, to := range g.regionEnds {
		t.readPairs(s[from:to], r, end, g.tables[region])
		from = to
	}
	t.readQuads(s[from:], r, end, g.quadTable)
}

func (t *codeTables) readPairs(out []float32, r *bitReader, end, table int) {
	codes, escape := t.pairs[table], escapeBits[table]
	for ; len(codes) > 0 && len(out) >= 2 && r.at < end; out = out[2:] {
		pair, length := codes.find(r.peek())
		r.at += length
		for i, v := range [2]int{pair >> 4, pair & 15} {
			if v == 15 {
				v += r.read(escape)
			}
			if v != 0 {
				out[i] = t.magnitudes[v] * r.sign()
			}
		}
	}
}

// readQuads reads until the data ends. A word that runs past that is padding.
func (t *codeTables) readQuads(out []float32, r *bitReader, end, table int) {
	for len(out) > 0 && r.at < end {
		set, length := t.quads[table].find(r.peek())
		r.at += length
		var quad [4]float32
		for i := range quad {
			if set&(8>>i) != 0 {
				quad[i] = r.sign()
			}
		}
		if r.at <= end {
			out = out[copy(out, quad[:]):]
		}
	}
}
