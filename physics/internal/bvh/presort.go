package bvh

import (
	"math"
	"slices"
)

// manyItems is how many pay for sorting.
const manyItems = 512

// presorter puts items in the order that a build's splits would. It sorts them once along each axis, as in Wald and
// Havran's k-d trees, after which a split takes no search and no branch that depends on them. It is not for sharing among workers.
type presorter struct {
	items []Item
	lists [3][]uint32 // of indices; in each, those of a span are together
	keys  []uint32    // by index: first to sort by, and then 1 on the high side of a split
	spare []uint32
	room  []uint32 // backs those
}

func (p *presorter) arrange(s span) {
	n := len(s.items)
	p.items, p.room = s.items, slices.Grow(p.room[:0], 5*n)[:5*n]
	p.keys, p.spare = p.room[:n], p.room[n:2*n]
	for axis := range p.lists {
		p.lists[axis] = p.room[(2+axis)*n:][:n]
		p.sort(axis)
	}
	p.divide(0, n, s.children, s.capacity)
	permute(s.items, p.lists[0])
	p.items = nil
}

// place is twice an item's middle along an axis.
func (p *presorter) place(index uint32, axis int) float32 {
	box := &p.items[index].Box
	switch axis {
	case 0:
		return box.Min.X + box.Max.X
	case 1:
		return box.Min.Y + box.Max.Y
	}
	return box.Min.Z + box.Max.Z
}

// sort is a radix sort, by all but the last byte of each place.
func (p *presorter) sort(axis int) {
	var starts [3][256]uint32
	from, to := p.spare, p.lists[axis]
	for i := range from {
		bits := math.Float32bits(p.place(uint32(i), axis))
		key := (bits ^ (uint32(int32(bits)>>31) | 1<<31)) >> 8
		from[i], p.keys[i] = uint32(i), key
		starts[0][uint8(key)]++
		starts[1][uint8(key>>8)]++
		starts[2][uint8(key>>16)]++
	}
	for digit := range starts {
		next, sum := &starts[digit], uint32(0)
		for i, count := range next {
			next[i], sum = sum, sum+count
		}
		keys, shift := p.keys, 8*digit&31
		for _, index := range from {
			at := &next[uint8(keys[index]>>shift)]
			to[*at] = index
			*at++
		}
		from, to = to, from
	}
}

// divide shares a run of the lists as [Tree.deal] does.
func (p *presorter) divide(first, count, children, capacity int) {
	for count > width {
		if children == 1 {
			capacity /= width
			children = (count + capacity - 1) / capacity
			continue
		}
		left := children / 2
		middle := count * left / children
		p.split(first, first+middle, first+count)
		p.divide(first, middle, left, capacity)
		first, count, children = first+middle, count-middle, children-left
	}
}

func (p *presorter) split(first, middle, end int) {
	longest, most := 0, float32(0)
	for axis, list := range &p.lists {
		if length := p.place(list[end-1], axis) - p.place(list[first], axis); length > most {
			longest, most = axis, length
		}
	}
	high := p.keys
	for _, index := range p.lists[longest][first:middle] {
		high[index] = 0
	}
	for _, index := range p.lists[longest][middle:end] {
		high[index] = 1
	}
	for axis, list := range &p.lists {
		if axis != longest {
			partition(list[first:end], p.spare, high)
		}
	}
}

// partition moves the high indices to the end of a list, and keeps the order on each side.
func partition(list, spare, high []uint32) {
	moved := 0
	for i, index := range list {
		list[i-moved], spare[moved] = index, index
		moved += int(high[index])
	}
	copy(list[len(list)-moved:], spare)
}

// permute puts in each place the item that order names, a cycle at a time. It spoils order.
func permute(items []Item, order []uint32) {
	for start := range uint32(len(items)) {
		at, held := start, items[start]
		for order[at] != start {
			next := order[at]
			items[at], order[at], at = items[next], at, next
		}
		items[at], order[at] = held, at
	}
}
