// Package spans hands out parts of a range, and takes them back.
package spans

import (
	"cmp"
	"slices"
)

// Span is a part of the range.
type Span struct{ Offset, Size uint64 }

// Free holds the unused spans of a range, in order, with neighbours merged.
type Free []Span

// AlignUp rounds n up to a multiple.
func AlignUp(n, alignment uint64) uint64 { return (n + alignment - 1) / alignment * alignment }

// Take removes the first aligned span of the given size that fits.
func (f *Free) Take(size, alignment uint64) (Span, bool) {
	for i, s := range *f {
		start, end := AlignUp(s.Offset, alignment), s.Offset+s.Size
		if start+size > end {
			continue
		}
		rest := make([]Span, 0, 2)
		if start > s.Offset {
			rest = append(rest, Span{s.Offset, start - s.Offset})
		}
		if start+size < end {
			rest = append(rest, Span{start + size, end - start - size})
		}
		*f = slices.Replace(*f, i, i+1, rest...)
		return Span{start, size}, true
	}
	return Span{}, false
}

// Give adds a span.
func (f *Free) Give(s Span) {
	list := *f
	from, _ := slices.BinarySearchFunc(list, s.Offset, func(s Span, offset uint64) int { return cmp.Compare(s.Offset, offset) })
	to := from
	if to < len(list) && list[to].Offset == s.Offset+s.Size {
		s.Size += list[to].Size
		to++
	}
	if from > 0 && list[from-1].Offset+list[from-1].Size == s.Offset {
		from--
		s = Span{list[from].Offset, list[from].Size + s.Size}
	}
	*f = slices.Replace(list, from, to, s)
}
