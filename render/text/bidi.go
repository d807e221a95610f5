package text

import (
	"reflect"
	"slices"

	"github.com/go-text/typesetting/bidi"
)

// level is an embedding level of the Unicode bidirectional algorithm (UAX #9).
type level int8

func (l level) rightToLeft() bool { return l&1 != 0 }

const (
	firstRightToLeft = 0x0590 // no character below this changes the direction

	// bidiSpan bounds the runes that are resolved at once, since the algorithm
	// is quadratic in unmatched isolates.
	bidiSpan = 4096
)

// findLevels sets the level of the paragraph and of each of its cells.
func (p *paragraph) findLevels() {
	p.base = 0
	direction := bidi.Neutral
	if p.style.Direction == RightToLeft {
		p.base, direction = 1, bidi.RightToLeft
	} else if len(p.runes) == 0 || slices.Max(p.runes) < firstRightToLeft {
		return
	} else if p.style.Direction == LeftToRight {
		direction = bidi.LeftToRight
	}
	for start := 0; start < len(p.runes); start += bidiSpan {
		span := p.runes[start:min(start+bidiSpan, len(p.runes))]
		// Rule L1 gives a tab the level of the paragraph, which is not told otherwise.
		p.bidiText = append(append(p.bidiText[:0], span...), '\t')
		p.bidiRuns = p.bidi.Segment(p.bidiText, direction)
		p.readLevels()
		for i := range span {
			if c := &p.cells[p.cellOf[start+i]]; c.first == start+i {
				c.level = p.levels[i]
			}
		}
		p.base, direction = p.levels[len(span)], bidi.LeftToRight
		if p.base.rightToLeft() {
			direction = bidi.RightToLeft
		}
	}
}

// readLevels copies out a level for each rune. The library's runs join
// neighbours of one direction, such as a number after a Hebrew word and the
// English after that, which must be ordered apart. So its own list is read
// where it can be found.
func (p *paragraph) readLevels() {
	p.levels = p.levels[:0]
	if all := reflect.ValueOf(&p.bidiRuns).Elem().FieldByName("levels"); all.Kind() == reflect.Slice &&
		all.Len() == len(p.bidiText) && all.Index(0).CanInt() {
		for i := range all.Len() {
			p.levels = append(p.levels, level(all.Index(i).Int()))
		}
		return
	}
	for i := range p.bidiRuns.NumRuns() {
		r := p.bidiRuns.Run(i)
		for range r.End - r.Start {
			p.levels = append(p.levels, level(r.Level))
		}
	}
}

// reorder puts a line's runs in order from left to right, by rule L2.
func reorder(runs []run) {
	var highest level
	for _, r := range runs {
		highest = max(highest, r.level)
	}
	for l := highest; l > 0; l-- {
		for i := 0; i < len(runs); i++ {
			start := i
			for i < len(runs) && runs[i].level >= l {
				i++
			}
			slices.Reverse(runs[start:i])
		}
	}
}
