package side

import (
	"iter"

	"github.com/ingot3d/ingot/ecs"
)

const versionedPageSize = 128

// Versioned is a [Table] that snapshots can cover cheaply: each page has a stamp,
// and only pages whose stamps differ are copied. The zero Versioned is empty.
type Versioned[T comparable] struct {
	Saved[T]
	clock uint64 // the last stamp given out, which a restore does not turn back
}

// Saved is a copy of one [Versioned]. The zero Saved is empty.
type Saved[T comparable] struct {
	stamps []uint64 // 0 for a page that is all zero
	pages  []*[versionedPageSize]T
}

// foreign is the stamp of a page that came from elsewhere, and so equals no other.
const foreign = ^uint64(0)

// Get returns e's value, which is zero if it was never set.
func (s *Saved[T]) Get(e ecs.Entity) (value T) {
	i := uint(e.Index())
	if page := i / versionedPageSize; page < uint(len(s.pages)) && s.pages[page] != nil {
		return s.pages[page][i%versionedPageSize]
	}
	return value
}

// Put sets e's value in a copy that is being decoded.
func (s *Saved[T]) Put(e ecs.Entity, value T) { *s.stamp(e, foreign) = value }

// Values yields those that are not zero, in order of slot.
func (s *Saved[T]) Values() iter.Seq[T] {
	return func(yield func(T) bool) {
		var zero T
		for _, page := range s.pages {
			for i := 0; page != nil && i < len(page); i++ {
				if page[i] != zero && !yield(page[i]) {
					return
				}
			}
		}
	}
}

func (s *Saved[T]) stamp(e ecs.Entity, stamp uint64) *T {
	n := e.Index() / versionedPageSize
	page := s.page(n)
	s.stamps[n] = stamp
	return &page[e.Index()%versionedPageSize]
}

func (s *Saved[T]) page(n int) *[versionedPageSize]T {
	for len(s.pages) <= n {
		s.pages, s.stamps = append(s.pages, nil), append(s.stamps, 0)
	}
	if s.pages[n] == nil {
		s.pages[n] = new([versionedPageSize]T)
	}
	return s.pages[n]
}

func (s *Saved[T]) stampOf(n int) uint64 {
	if n < len(s.stamps) {
		return s.stamps[n]
	}
	return 0
}

// Write returns the address of e's value, to write to before the next Save or Restore.
func (v *Versioned[T]) Write(e ecs.Entity) *T {
	v.clock++
	return v.stamp(e, v.clock)
}

// Save makes into a copy of v. It must not hold a copy of another table.
func (v *Versioned[T]) Save(into *Saved[T]) {
	for n := range max(len(v.pages), len(into.pages)) {
		switch stamp := v.stampOf(n); stamp {
		case into.stampOf(n):
		case 0:
			*into.pages[n], into.stamps[n] = [versionedPageSize]T{}, 0
		default:
			*into.page(n) = *v.pages[n]
			into.stamps[n] = stamp
		}
	}
}

// Restore gives v the values of from, and calls changed for each slot that differs.
func (v *Versioned[T]) Restore(from *Saved[T], changed func(old, restored T)) {
	for n := range max(len(v.pages), len(from.pages)) {
		stamp := from.stampOf(n)
		if stamp == v.stampOf(n) {
			continue
		}
		page := v.page(n)
		for i, old := range page {
			var restored T
			if stamp != 0 {
				restored = from.pages[n][i]
			}
			if restored != old {
				page[i] = restored
				changed(old, restored)
			}
		}
		if v.stamps[n] = stamp; stamp == foreign {
			v.clock++
			v.stamps[n] = v.clock
		}
	}
}
