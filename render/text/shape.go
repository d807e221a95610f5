package text

import (
	"github.com/go-text/typesetting/language"

	"github.com/ingot3d/ingot/math32"
)

// longRun is the cells after which a run ends, between words if it can. The
// shaper's cost is quadratic in a stretch of invisible characters.
const longRun = 512

// run is a stretch of a line with one pen, script and level, or one tab or image.
// Colours do not end one, so letters kern and join across them.
type run struct {
	start, end           int // runes
	firstCell, endCell   int
	firstGlyph, endGlyph int // in paragraph.shaped
	script               language.Script
	level                level
}

type shapedGlyph struct {
	glyph   // placed from the pen
	advance float32
	cell    int
}

// shape shapes cells[from:to] as one line, into p.runs, p.shaped and the
// cells' advances. The cells from hang on take the paragraph's direction.
func (p *paragraph) shape(from, hang, to int) {
	p.runs, p.shaped = p.runs[:0], p.shaped[:0]
	levelOf := func(i int) level {
		if i >= hang {
			return p.base
		}
		return p.cells[i].level
	}
	var x float32
	for i := from; i < to; {
		c, end := &p.cells[i], i+1
		for ; end < to && !c.tab && c.pen.face != nil; end++ {
			o := &p.cells[end]
			tooLong := end-i >= longRun && o.breakBefore || end-i >= 2*longRun
			if tooLong || o.tab || o.pen != c.pen || o.script != c.script || levelOf(end) != levelOf(i) {
				break
			}
		}
		r := run{
			start: c.first, end: p.cells[end-1].end, firstCell: i, endCell: end,
			firstGlyph: len(p.shaped), script: c.script, level: levelOf(i),
		}
		switch {
		case c.tab:
			c.advance = p.toTabStop(x)
		case c.pen.face == nil:
			p.shaped = append(p.shaped, shapedGlyph{advance: c.advance, cell: i})
		default:
			c.pen.face.shape(p, r, p.cells[from].first, p.cells[to-1].end)
			p.shareAdvances(p.cells[i:end], p.shaped[r.firstGlyph:])
		}
		r.endGlyph = len(p.shaped)
		p.runs = append(p.runs, r)
		x += p.width(i, end)
		i = end
	}
}

// shareAdvances gives each cell the advance of its glyphs. The cells of a ligature share it equally.
func (p *paragraph) shareAdvances(cells []cell, glyphs []shapedGlyph) {
	for i := range cells {
		cells[i].advance, cells[i].hasGlyph = 0, false
	}
	for _, g := range glyphs {
		p.cells[g.cell].advance += g.advance
		p.cells[g.cell].hasGlyph = true
	}
	for i := 0; i < len(cells); {
		end := i + 1
		for end < len(cells) && !cells[end].hasGlyph {
			end++
		}
		for share := cells[i].advance / float32(end-i); i < end; i++ {
			cells[i].advance = share
		}
	}
}

// letters counts the cells that share the glyph of one, before the end of its run.
func (p *paragraph) letters(first, end int) int32 {
	i := first + 1
	for i < end && !p.cells[i].hasGlyph && !p.cells[i].ignorable {
		i++
	}
	return int32(i - first)
}

func (p *paragraph) toTabStop(x float32) float32 {
	stop := p.style.TabWidth
	return (math32.Floor(x/stop+1e-4)+1)*stop - x
}

func (p *paragraph) width(from, to int) float32 {
	var sum float64
	for i := from; i < to; i++ {
		sum += float64(p.cells[i].advance)
	}
	return float32(sum)
}
