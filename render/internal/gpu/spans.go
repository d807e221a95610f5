package gpu

import (
	"cmp"
	"slices"
)

type span struct{ offset, size uint64 }

// freeList holds the unused spans of a block, in order, with neighbours merged.
type freeList []span

func alignUp(n, alignment uint64) uint64 { return (n + alignment - 1) / alignment * alignment }

// take removes the first aligned span of the given size that fits.
func (f *freeList) take(size, alignment uint64) (span, bool) {
	for i, s := range *f {
		start, end := alignUp(s.offset, alignment), s.offset+s.size
		if start+size > end {
			continue
		}
		rest := make([]span, 0, 2)
		if start > s.offset {
			rest = append(rest, span{s.offset, start - s.offset})
		}
		if start+size < end {
			rest = append(rest, span{start + size, end - start - size})
		}
		*f = slices.Replace(*f, i, i+1, rest...)
		return span{start, size}, true
	}
	return span{}, false
}

func (f *freeList) give(s span) {
	list := *f
	from, _ := slices.BinarySearchFunc(list, s.offset, func(s span, offset uint64) int { return cmp.Compare(s.offset, offset) })
	to := from
	if to < len(list) && list[to].offset == s.offset+s.size {
		s.size += list[to].size
		to++
	}
	if from > 0 && list[from-1].offset+list[from-1].size == s.offset {
		from--
		s = span{list[from].offset, list[from].size + s.size}
	}
	*f = slices.Replace(list, from, to, s)
}
