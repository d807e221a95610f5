package text

import (
	"slices"

	"github.com/ingot3d/ingot/render/internal/bidi"
)

type level = bidi.Level

const firstRightToLeft = 0x0590 // no character below this changes the direction

// findLevels sets the level of the paragraph and of each of its cells.
func (p *paragraph) findLevels() {
	p.base = 0
	if p.style.Direction == RightToLeft {
		p.base = 1
	} else if len(p.runes) == 0 || slices.Max(p.runes) < firstRightToLeft {
		return
	} else if p.style.Direction != LeftToRight {
		p.base = bidi.Auto
	}
	var levels []level
	levels, p.base = p.bidi.Resolve(p.runes, p.base)
	for i := range p.cells {
		p.cells[i].level = levels[p.cells[i].first]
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
