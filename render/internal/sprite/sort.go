package sprite

import (
	"cmp"
	"math"
	"slices"

	"github.com/ingot3d/ingot/render/internal/tracked"
)

// sorting is the order in which a layer's sprites are drawn.
type sorting struct {
	orders []float32             // as long as the last sprite with an Order needs
	ranked tracked.Array[uint32] // indices, bottom first; unused unless the layer is sorted

	count        int // of the sprites when they were last sorted
	stale, moved bool
	keys, spare  []sortKey
}

// sortKey has Order and height as numbers that sort as they should.
type sortKey struct {
	parts [2]uint32 // the lesser first
	index uint32
}

func (s *sorting) order(i int) float32 {
	if i < len(s.orders) {
		return s.orders[i]
	}
	return 0
}

func (s *sorting) setOrder(i int, order float32) {
	if order != s.order(i) {
		s.orders = tracked.Lengthened(s.orders, max(len(s.orders), i+1))
		s.orders[i], s.stale = order, true
	}
}

func (l *Columns) sorted() bool { return l.order.YSort || len(l.sorting.orders) > 0 }

func (l *Columns) needsSorting() bool {
	s := &l.sorting
	return l.sorted() && (s.stale || s.count != l.Count || s.moved && l.order.YSort)
}

// Rank returns the index of the sprite that is drawn nth, in a layer that needs no sorting.
func (l *Columns) Rank(n int) int {
	if l.sorted() {
		return int(l.sorting.ranked.Items[n])
	}
	return n
}

// Sort brings the order of drawing up to date.
func (l *Columns) Sort() {
	if !l.needsSorting() {
		return
	}
	s := &l.sorting
	s.keys, s.spare = tracked.Lengthened(s.keys, l.Count), tracked.Lengthened(s.spare, l.Count)
	down := -l.YSign()
	for i := range s.keys {
		s.keys[i] = sortKey{[2]uint32{1: ordinal(s.order(i))}, uint32(i)}
		if l.order.YSort {
			s.keys[i].parts[0] = ordinal(down * l.Positions.Items[i].Y)
		}
	}
	s.sortKeys()
	for n, key := range s.keys {
		s.ranked.Set(n, key.index)
	}
	s.count, s.stale, s.moved = l.Count, false, false
}

// ordinal returns a number that sorts as x does.
func ordinal(x float32) uint32 {
	if x == 0 {
		return 1 << 31 // for -0 too
	}
	b := math.Float32bits(x)
	return b ^ (uint32(int32(b)>>31) | 1<<31)
}

// sortKeys is a radix sort from the least digit, which passes over digits that all keys share.
func (s *sorting) sortKeys() {
	const digitBits, digits = 11, 1 << 11
	if len(s.keys) < digits/16 {
		slices.SortFunc(s.keys, func(a, b sortKey) int {
			return cmp.Or(cmp.Compare(a.parts[1], b.parts[1]), cmp.Compare(a.parts[0], b.parts[0]), cmp.Compare(a.index, b.index))
		})
		return
	}
	for part := range 2 {
		var differing uint32
		for i := range s.keys {
			differing |= s.keys[i].parts[part] ^ s.keys[0].parts[part]
		}
		for shift := uint(0); shift < 32; shift += digitBits {
			if differing>>shift%digits == 0 {
				continue
			}
			var starts [digits]uint32
			from, to := s.keys, s.spare
			for i := range from {
				starts[from[i].parts[part]>>shift%digits]++
			}
			var sum uint32
			for d, n := range &starts {
				starts[d], sum = sum, sum+n
			}
			for i := range from {
				start := &starts[from[i].parts[part]>>shift%digits]
				to[*start] = from[i]
				*start++
			}
			s.keys, s.spare = to, from
		}
	}
}
