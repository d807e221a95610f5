// Package tracked keeps arrays that know what has changed in them, and uploads just that.
package tracked

import (
	"iter"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/ingot3d/ingot/render/internal/gpu"
)

// Array is an array that knows which of its items differ from the GPU's copy. It never
// shortens, so a list that is emptied and filled with the same items has no changes.
type Array[T comparable] struct {
	Items []T
	Marks
}

// Marks is a set of indices.
type Marks struct {
	words []uint64
	any   bool
}

// Set stores an item, lengthening the array if it must, and reports whether that was a change.
func (c *Array[T]) Set(i int, item T) bool {
	if i >= len(c.Items) {
		c.lengthen(i + 1)
	} else if c.Items[i] == item {
		return false
	}
	c.Items[i] = item
	c.mark(i)
	return true
}

func (c *Array[T]) lengthen(n int) {
	old := len(c.Items)
	c.Items = Lengthened(c.Items, n)
	if words := (n + 63) / 64; words > len(c.words) {
		c.words = Lengthened(c.words, words)
	}
	c.MarkRun(old, n)
}

// Lengthened returns a slice that has never been longer at length n, doubling its room if it must.
func Lengthened[T any](s []T, n int) []T {
	if n > cap(s) {
		s = slices.Grow(s, max(n, 2*cap(s))-len(s))
	}
	return s[:n]
}

// View returns the array without its type.
func (c *Array[T]) View() View {
	var item T
	return View{gpu.Bytes(c.Items), int(unsafe.Sizeof(item)), &c.Marks}
}

// View is an array of any type.
type View struct {
	bytes  []byte
	stride int
	*Marks
}

// MarkAll counts every item as changed.
func (v View) MarkAll() { v.MarkRun(0, len(v.bytes)/v.stride) }

func (m *Marks) mark(i int) {
	m.words[i>>6] |= 1 << (i & 63)
	m.any = true
}

// Add adds an index, and makes room for it.
func (m *Marks) Add(i int) {
	m.words = Lengthened(m.words, max(len(m.words), i>>6+1))
	m.mark(i)
}

// MarkRun adds the indices from one up to another.
func (m *Marks) MarkRun(from, to int) {
	for from < to {
		n := min(to-from, 64-from&63)
		m.words[from>>6] |= ^uint64(0) >> (64 - n) << (from & 63)
		from, m.any = from+n, true
	}
}

// Unmark empties the set.
func (m *Marks) Unmark() {
	if m.any {
		clear(m.words)
		m.any = false
	}
}

// Runs yields the start and end of each run of marks, joining those with at most gap indices between them.
func (m *Marks) Runs(gap int) iter.Seq2[int, int] {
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
