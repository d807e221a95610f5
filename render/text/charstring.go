package text

import "encoding/binary"

const (
	maxCallDepth = 10
	maxOperands  = 513
)

// The operators that bear on where a charstring goes next, by Adobe's Technical Note 5177.
const (
	opHStem, opVStem, opHStemHM, opVStemHM = 1, 3, 18, 23
	opCallLocal, opCallGlobal, opReturn    = 10, 29, 11
	opHintMask, opCounterMask              = 19, 20
	opEscape, opEndChar                    = 12, 14
	opVariations, opBlend                  = 15, 16
	opShort, opFixed                       = 28, 255
)

// walker follows a charstring through its calls, and draws nothing.
type walker struct {
	*cffTable
	inline  bool
	inlined []byte // with inline, all but the calls
	work    int

	local    [][]byte
	operands [maxOperands]int32
	starts   [maxOperands]int32 // with inline, of each operand in inlined
	top      int
	stems    int
	maskSize int // in bytes; -1 until the first mask
	blended  int // values that follow each of a blend's own
}

func (w *walker) walk(id int) {
	f := &w.fonts[0]
	if w.selector != nil {
		f = &w.fonts[w.selector[id]]
	}
	w.inlined, w.work, w.local = w.inlined[:0], 0, f.local
	w.top, w.stems, w.maskSize, w.blended = 0, 0, -1, 0
	w.chooseVariations(f.variations)
	w.run(w.glyphs[id], 0)
}

// run reports whether the glyph goes on after code. It does not after an error, or past the limit.
func (w *walker) run(code []byte, depth int) bool {
	if w.work += len(code) + 1; w.work > maxGlyphWork {
		return false
	}
	for len(code) > 0 {
		if code = w.pushOperands(code); len(code) == 0 {
			break
		}
		size := 1
		switch op := code[0]; op {
		case opCallLocal, opCallGlobal:
			if !w.call(op, depth) {
				return false
			}
			code = code[1:]
			continue
		case opReturn:
			return depth > 0
		case opEndChar:
			return false
		default:
			size += w.apply(op, len(code)-1)
		}
		if size = min(size, len(code)); w.inline {
			w.inlined = append(w.inlined, code[:size]...)
		}
		code = code[size:]
	}
	return true
}

// pushOperands returns what follows the numbers that code begins with: nothing, if one is cut short or too many.
func (w *walker) pushOperands(code []byte) []byte {
	at, top := 0, w.top
	for ; at < len(code) && (code[at] >= 32 || code[at] == opShort); top++ {
		value, size := int32(code[at])-139, 1
		if code[at] >= 247 || code[at] == opShort {
			value, size = longOperand(code[at:])
		}
		if size == 0 || top == maxOperands {
			return nil
		}
		w.operands[top], w.starts[top] = value, int32(len(w.inlined)+at)
		at += size
	}
	if w.top = top; w.inline {
		w.inlined = append(w.inlined, code[:at]...)
	}
	return code[at:]
}

// longOperand returns the whole part of a number of several bytes, and its size or 0.
func longOperand(code []byte) (value int32, size int) {
	switch first := int32(code[0]); {
	case first == opShort && len(code) >= 3:
		return int32(int16(binary.BigEndian.Uint16(code[1:]))), 3
	case first == opFixed && len(code) >= 5:
		return int32(binary.BigEndian.Uint32(code[1:])) / (1 << 16), 5
	case first == opShort || first == opFixed || len(code) < 2:
		return 0, 0
	case first < 251:
		return (first-247)<<8 + int32(code[1]) + 108, 2
	default:
		return -(first-251)<<8 - int32(code[1]) - 108, 2
	}
}

func (w *walker) call(op byte, depth int) bool {
	if w.top == 0 || depth == maxCallDepth {
		return false
	}
	subroutines := w.global
	if op == opCallLocal {
		subroutines = w.local
	}
	w.top--
	i := int(w.operands[w.top])
	switch n := len(subroutines); {
	case n < 1240:
		i += 107
	case n < 33900:
		i += 1131
	default:
		i += 32768
	}
	if w.inline {
		w.inlined = w.inlined[:w.starts[w.top]]
	}
	return i >= 0 && i < len(subroutines) && w.run(subroutines[i], depth+1)
}

// apply does to the operands what op does, and returns how many of the bytes that are left belong to it.
func (w *walker) apply(op byte, left int) (skip int) {
	switch op {
	case opHStem, opVStem, opHStemHM, opVStemHM:
		w.stems += w.top / 2
	case opHintMask, opCounterMask:
		if w.maskSize < 0 {
			w.maskSize = (w.stems + w.top/2 + 7) / 8
		}
		if skip = w.maskSize; skip >= left && !w.version2 {
			return 0 // as the font's parser does: it runs such a mask
		}
	case opEscape:
		skip = 1
	case opVariations:
		if w.top > 0 {
			w.chooseVariations(int(w.operands[w.top-1]))
		}
	case opBlend:
		if w.top > 0 {
			w.top = min(max(w.top-1-int(w.operands[w.top-1])*w.blended, 0), w.top-1)
		}
		return 0
	}
	w.top = 0
	return skip
}

func (w *walker) chooseVariations(set int) {
	if set >= 0 && set < len(w.regions) {
		w.blended = w.regions[set]
		w.work += w.blended
	}
}
