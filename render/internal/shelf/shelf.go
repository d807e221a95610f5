// Package shelf packs rectangles into pages of one size, on shelves of like heights, and takes them out again.
package shelf

import (
	"math/bits"
	"slices"
)

// Size is that of a set of pages.
type Size struct{ Width, Height, Pages int }

// Packer knows which parts of the pages are taken. The zero value has no pages.
type Packer struct {
	size    Size
	rows    []gaps // of each page, with no shelf
	shelves []*shelf
}

type shelf struct {
	page, y, height int
	free            gaps
}

// Place is where a rectangle was put.
type Place struct {
	X, Y, Page int
	width      int
	shelf      *shelf
}

// Size returns what Grow was last given.
func (p *Packer) Size() Size { return p.size }

// Grow enlarges the pages or adds more. Every rectangle stays where it is.
func (p *Packer) Grow(to Size) {
	for _, s := range p.shelves {
		s.free.give(p.size.Width, to.Width-p.size.Width)
	}
	for i := range p.rows {
		p.rows[i].give(p.size.Height, to.Height-p.size.Height)
	}
	for len(p.rows) < to.Pages {
		p.rows = append(p.rows, gaps{{0, to.Height}})
	}
	p.size = to
}

// Take finds room for a rectangle, if there is any.
func (p *Packer) Take(width, height int) (Place, bool) {
	if width > p.size.Width || height > p.size.Height {
		return Place{}, false
	}
	step := max(4, 1<<bits.Len(uint(height))/16) // eight heights of shelf to each doubling
	class := min((height+step-1)/step*step, p.size.Height)
	if place, ok := p.takeFromShelves(width, height, class); ok {
		return place, true
	}
	for page := range p.rows {
		if y, ok := p.rows[page].take(class); ok {
			p.shelves = append(p.shelves, &shelf{page, y, class, gaps{{0, p.size.Width}}})
			break
		}
	}
	return p.takeFromShelves(width, height, 2*class)
}

// takeFromShelves tries the newest first, as they are the emptiest.
func (p *Packer) takeFromShelves(width, height, tallest int) (Place, bool) {
	for _, s := range slices.Backward(p.shelves) {
		if s.height >= height && s.height <= tallest {
			if x, ok := s.free.take(width); ok {
				return Place{x, s.y, s.page, width, s}, true
			}
		}
	}
	return Place{}, false
}

// Give returns a place. A shelf that is left empty becomes room for any height.
func (p *Packer) Give(place Place) {
	s := place.shelf
	if s.free.give(place.X, place.width); s.free[0].length == p.size.Width {
		p.rows[s.page].give(s.y, s.height)
		p.shelves = slices.DeleteFunc(p.shelves, func(o *shelf) bool { return o == s })
	}
}

// gaps are the free parts of a line, in order, with none touching.
type gaps []gap

type gap struct{ start, length int }

func (g *gaps) take(length int) (start int, ok bool) {
	for i, free := range *g {
		if free.length >= length {
			if (*g)[i] = (gap{free.start + length, free.length - length}); free.length == length {
				*g = slices.Delete(*g, i, i+1)
			}
			return free.start, true
		}
	}
	return 0, false
}

func (g *gaps) give(start, length int) {
	if length == 0 {
		return
	}
	all := *g
	from, _ := slices.BinarySearchFunc(all, start, func(free gap, start int) int { return free.start - start })
	to := from
	if to < len(all) && all[to].start == start+length {
		length += all[to].length
		to++
	}
	if from > 0 && all[from-1].start+all[from-1].length == start {
		from--
		start, length = all[from].start, length+all[from].length
	}
	*g = slices.Replace(all, from, to, gap{start, length})
}
