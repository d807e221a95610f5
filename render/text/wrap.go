package text

import "github.com/ingot3d/ingot/math32"

// slack lets text fit in its own measured width, whatever the rounding of the sums.
const slack = 1 + 1e-5

// addParagraph breaks the paragraph into lines and appends them.
func (l *Layout) addParagraph(p *paragraph) {
	count, limit := len(p.cells), p.style.Width*slack
	p.shape(0, count, count)
	if limit == 0 || p.width(0, count) <= limit {
		l.addLine(p, 0, count, count)
		return
	}
	for i := range p.cells {
		p.cells[i].unbroken = p.cells[i].advance
	}
	for from := 0; from < count; {
		to := p.breakAfter(from, count, limit)
		hang := p.shapeLine(from, to)
		// Shaped alone, a line can grow: it loses a kern or a ligature, or gains a hyphen.
		for tries := 0; tries < 4 && hang-from > 1 && p.width(from, hang) > limit; tries++ {
			to = p.breakAfter(from, hang-1, limit)
			if to == hang-1 {
				to = p.lastBreak(from, to)
			}
			hang = p.shapeLine(from, to)
		}
		l.addLine(p, from, hang, to)
		from = to
	}
}

// breakAfter returns the end of the longest line that fits. Spaces always fit,
// and so does the first cell.
func (p *paragraph) breakAfter(from, end int, limit float32) int {
	var x float64
	for i := from; i < end; i++ {
		c := &p.cells[i]
		if c.tab {
			c.unbroken = p.toTabStop(float32(x))
		}
		if x += float64(c.unbroken); float32(x) > limit && !c.space && i > from {
			return p.lastBreak(from, i)
		}
	}
	return end
}

// lastBreak returns the last place up to end where a line may break, or end inside a long word.
func (p *paragraph) lastBreak(from, end int) int {
	for i := end; i > from; i-- {
		if p.cells[i].breakBefore {
			return i
		}
	}
	return end
}

// shapeLine shapes one of several lines, and returns where its trailing spaces begin.
func (p *paragraph) shapeLine(from, to int) (hang int) {
	hang = to
	for hang > from && p.cells[hang-1].space {
		hang--
	}
	last := &p.runes[p.cells[to-1].first]
	hyphenated := *last == softHyphen && to < len(p.cells)
	if hyphenated {
		*last = '-'
	}
	p.shape(from, hang, to)
	if hyphenated {
		*last = softHyphen
	}
	return hang
}

// addLine appends the line that p last shaped, with its left edge at zero.
func (l *Layout) addLine(p *paragraph, from, hang, to int) {
	e := l.lineExtent(p.cells[from:to])
	height := (e.ascent + e.descent + e.gap) * p.style.LineSpacing
	top := float32(len(l.lines)) * height
	if len(l.spans) > 0 && len(l.lines) > 0 {
		top = l.lines[len(l.lines)-1].Box.Max.Y
	}
	line := Line{
		Start: p.offsets[0], End: p.offsets[0], RightToLeft: p.base.RightToLeft(),
		Box:      math32.Rect(0, top, p.width(from, hang), height),
		Baseline: top + (height+e.ascent-e.descent)/2,
	}
	if to > from {
		line.Start, line.End = p.offsets[p.cells[from].first], p.offsets[p.cells[to-1].end]
	}
	first := len(l.graphemes)
	for _, c := range p.cells[from:to] {
		l.graphemes = append(l.graphemes, grapheme{
			start: p.offsets[c.first], end: p.offsets[c.end], span: c.span, startsWord: c.startsWord, endsWord: c.endsWord,
		})
	}
	var x float32
	if line.RightToLeft {
		x = -p.width(hang, to)
	}
	reorder(p.runs)
	for _, r := range p.runs {
		pen := float64(x)
		for _, g := range p.shaped[r.firstGlyph:r.endGlyph] {
			// A font that lacks a kind of space would show a box for it.
			if !p.cells[g.cell].space || g.id != 0 {
				g.x, g.grapheme, g.letters = float32(pen)+g.x, int32(first+g.cell-from), p.letters(g.cell, r.endCell)
				l.glyphs = append(l.glyphs, g.glyph)
			}
			pen += float64(g.advance)
		}
		x = placeGraphemes(l.graphemes[first+r.firstCell-from:], p.cells[r.firstCell:r.endCell], x, r.level)
	}
	l.lines = append(l.lines, line)
	l.ends = append(l.ends, lineEnd{len(l.glyphs), len(l.graphemes)})
}

// placeGraphemes sets the edges of a run that starts at left, and returns where it ends.
func placeGraphemes(out []grapheme, cells []cell, left float32, l level) float32 {
	x := float64(left)
	for n := range cells {
		i := n
		if l.RightToLeft() {
			i = len(cells) - 1 - n
		}
		g := &out[i]
		g.leading = float32(x)
		x += float64(cells[i].advance)
		g.trailing = float32(x)
		if l.RightToLeft() {
			g.leading, g.trailing = g.trailing, g.leading
		}
	}
	return float32(x)
}
