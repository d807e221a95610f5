package bvh

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/ingot3d/ingot/math32"
)

// Inserted items wait until the tree is next used, since to build it for many is quicker than to insert each.

// latch lets one of several searches at once put those items in.
type latch struct {
	sync.Mutex
	due atomic.Bool
}

// Insert adds an id that is not in the tree.
func (t *Tree) Insert(id int32, box math32.Box3) {
	if t.latch == nil {
		t.latch = &latch{}
	}
	if len(t.items) == 0 {
		t.latch.due.Store(true)
	}
	for int(id) >= len(t.places) {
		t.places = append(doubled(t.places), place{})
	}
	t.items = append(doubled(t.items), Item{Box: box, ID: id})
	t.enroll()
}

// doubled makes room for one more. Append alone would copy a long list five times over.
func doubled[T any](list []T) []T {
	if len(list) < cap(list) {
		return list
	}
	return slices.Grow(list, len(list))
}

func (t *Tree) enroll() {
	t.count++
	t.churn += 3 // so that a tree filled one by one is worn
}

// settle must come before any use of the nodes.
func (t *Tree) settle() {
	if t.latch != nil && t.latch.due.Load() {
		t.admit()
	}
}

func (t *Tree) admit() {
	t.latch.Lock()
	defer t.latch.Unlock()
	if 2*len(t.items) > t.count+width {
		t.Rebuild()
	}
	for len(t.items) > 0 {
		item := t.items[len(t.items)-1]
		t.items = t.items[:len(t.items)-1]
		t.insert(item.ID, item.Box)
	}
	t.latch.due.Store(false)
}
