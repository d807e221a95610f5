package render

import (
	"iter"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/ingot3d/ingot/render/internal/gpu"
)

// tracked is an array that knows which of its items differ from the GPU's copy. It never
// shortens, so a list that is emptied and filled with the same items has no changes.
type tracked[T comparable] struct {
	items []T
	marks
}

// marks is a set of indices.
type marks struct {
	words []uint64
	any   bool
}

// set stores an item, lengthening the array if it must, and reports whether that was a change.
func (c *tracked[T]) set(i int, item T) bool {
	if i >= len(c.items) {
		c.lengthen(i + 1)
	} else if c.items[i] == item {
		return false
	}
	c.items[i] = item
	c.mark(i)
	return true
}

func (c *tracked[T]) lengthen(n int) {
	old := len(c.items)
	c.items = lengthened(c.items, n)
	if words := (n + 63) / 64; words > len(c.words) {
		c.words = lengthened(c.words, words)
	}
	c.markRun(old, n)
}

// lengthened returns a slice that has never been longer at length n, doubling its room if it must.
func lengthened[T any](s []T, n int) []T {
	if n > cap(s) {
		s = slices.Grow(s, max(n, 2*cap(s))-len(s))
	}
	return s[:n]
}

func (c *tracked[T]) view() trackedView {
	var item T
	return trackedView{gpu.Bytes(c.items), int(unsafe.Sizeof(item)), &c.marks}
}

// trackedView is a tracked array of any type.
type trackedView struct {
	bytes  []byte
	stride int
	*marks
}

func (m *marks) mark(i int) {
	m.words[i>>6] |= 1 << (i & 63)
	m.any = true
}

func (m *marks) markRun(from, to int) {
	for from < to {
		n := min(to-from, 64-from&63)
		m.words[from>>6] |= ^uint64(0) >> (64 - n) << (from & 63)
		from, m.any = from+n, true
	}
}

func (m *marks) unmark() {
	if m.any {
		clear(m.words)
		m.any = false
	}
}

// runs yields the start and end of each run of marks, joining those with at most gap indices between them.
func (m *marks) runs(gap int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		if !m.any {
			return
		}
		from, to := 0, 0
		for w, word := range m.words {
			for word != 0 {
				first := bits.TrailingZeros64(word)
				end := first + bits.TrailingZeros64(^(word >> first))
				word &^= 1<<end - 1
				if start := w*64 + first; from == to {
					from = start
				} else if start-to > gap {
					if !yield(from, to) {
						return
					}
					from = start
				}
				to = w*64 + end
			}
		}
		if from < to {
			yield(from, to)
		}
	}
}
