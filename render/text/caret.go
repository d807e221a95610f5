package text

import (
	"sort"

	"github.com/ingot3d/ingot/math32"
)

// Caret returns the place of a caret at an offset: a box one line high, with no
// width, on the side from which the character there is read. An offset inside a
// grapheme counts as its start, and one outside the text as the nearer end.
func (l *Layout) Caret(offset int) math32.Box2 {
	if len(l.lines) == 0 {
		return math32.Box2{}
	}
	i := l.lineAt(offset)
	box := l.lines[i].Box
	x := box.Min.X
	if _, graphemes := l.contents(i); len(graphemes) > 0 {
		if j := after(graphemes, offset); j < len(graphemes) {
			x = graphemes[j].leading
		} else {
			x = graphemes[j-1].trailing
		}
	}
	box.Min.X, box.Max.X = x, x
	return box
}

// OffsetAt returns the offset whose caret is nearest to p, on the nearest line.
// It is never inside a grapheme.
func (l *Layout) OffsetAt(p math32.Vector2) int {
	if len(l.lines) == 0 {
		return 0
	}
	i := sort.Search(len(l.lines)-1, func(i int) bool { return p.Y < l.lines[i].Box.Max.Y })
	line := l.lines[i]
	_, graphemes := l.contents(i)
	// Far away, every distance would round to the same.
	x := math32.Clamp(p.X, line.Box.Min.X-1024*l.style.Size, line.Box.Max.X+1024*l.style.Size)
	best, least := line.Start, math32.Inf(1)
	for _, g := range graphemes {
		if d := math32.Abs(g.leading - x); d < least {
			best, least = g.start, d
		}
	}
	// The end of a wrapped line is the start of the next, and its caret is there.
	if n := len(graphemes); n > 0 && l.lineAt(line.End) == i && math32.Abs(graphemes[n-1].trailing-x) <= least {
		return line.End
	}
	return best
}

// AppendSelection appends boxes that cover the text between two offsets, given
// in either order. A line of mixed directions may need several.
func (l *Layout) AppendSelection(boxes []math32.Box2, from, to int) []math32.Box2 {
	if from == to || len(l.lines) == 0 {
		return boxes
	}
	from, to = min(from, to), max(from, to)
	touch := l.style.Size / 1024
	for i, last := l.lineAt(from), l.lineAt(to); i <= last; i++ {
		_, graphemes := l.contents(i)
		first := len(boxes)
		for _, g := range graphemes[after(graphemes, from):after(graphemes, to)] {
			box := l.lines[i].Box
			box.Min.X, box.Max.X = min(g.leading, g.trailing), max(g.leading, g.trailing)
			for len(boxes) > first && boxes[len(boxes)-1].Expand(touch).Overlaps(box) {
				box, boxes = box.Union(boxes[len(boxes)-1]), boxes[:len(boxes)-1]
			}
			boxes = append(boxes, box)
		}
	}
	return boxes
}

// Next returns the end of the grapheme or newline at offset, or of the text.
func (l *Layout) Next(offset int) int {
	if len(l.lines) == 0 {
		return 0
	}
	i := l.lineAt(offset)
	_, graphemes := l.contents(i)
	if j := after(graphemes, offset); j < len(graphemes) {
		return graphemes[j].end
	}
	if i+1 < len(l.lines) {
		return l.lines[i+1].Start
	}
	return len(l.text)
}

// Previous returns the start of the grapheme or newline before offset, or 0.
func (l *Layout) Previous(offset int) int {
	if offset = min(offset, len(l.text)); offset <= 0 {
		return 0
	}
	i := l.lineAt(offset - 1)
	_, graphemes := l.contents(i)
	if j := after(graphemes, offset-1); j < len(graphemes) {
		return graphemes[j].start
	}
	return l.lines[i].End
}

// NextWord returns the first end of a word after offset, or the end of the text.
func (l *Layout) NextWord(offset int) int {
	for _, g := range l.graphemes[after(l.graphemes, offset):] {
		if g.endsWord {
			return g.end
		}
	}
	return len(l.text)
}

// PreviousWord returns the last start of a word before offset, or 0.
func (l *Layout) PreviousWord(offset int) int {
	for i := min(after(l.graphemes, offset), len(l.graphemes)-1); i >= 0; i-- {
		if g := l.graphemes[i]; g.startsWord && g.start < offset {
			return g.start
		}
	}
	return 0
}

func (l *Layout) lineAt(offset int) int {
	return sort.Search(len(l.lines)-1, func(i int) bool { return offset < l.lines[i+1].Start })
}

// after returns the index of the first grapheme that ends after offset.
func after(graphemes []grapheme, offset int) int {
	return sort.Search(len(graphemes), func(i int) bool { return graphemes[i].end > offset })
}
