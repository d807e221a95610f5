package billboard

import (
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render"
)

// table is an array that shaders read, with a copy on the GPU that grows with it.
type table[T comparable] struct {
	block    string // its name in the shaders
	items    []T
	from, to int               // of those that the copy lacks
	buffer   *render.Buffer[T] // nil until there are items
}

func (t *table[T]) add(item T) {
	t.items = append(t.items, item)
	t.touch(len(t.items) - 1)
}

func (t *table[T]) set(i int, item T) {
	if t.items[i] != item {
		t.items[i] = item
		t.touch(i)
	}
}

func (t *table[T]) touch(i int) {
	if t.from == t.to {
		t.from, t.to = i, i
	}
	t.from, t.to = min(t.from, i), max(t.to, i+1)
}

// upload reports whether the copy is in a new buffer, which materials must be given.
func (t *table[T]) upload(r *render.Renderer) (replaced bool, err error) {
	if t.from == t.to {
		return false, nil
	}
	if replaced = t.buffer == nil || t.buffer.Len() < len(t.items); replaced {
		larger, err := render.NewBuffer[T](r, 2*len(t.items))
		if err != nil {
			return false, err
		}
		t.close()
		t.buffer, t.from, t.to = larger, 0, len(t.items)
	}
	if err = t.buffer.Write(t.from, t.items[t.from:t.to]); err == nil {
		t.to = t.from
	}
	return replaced, err
}

func (t *table[T]) bind(values *material.Values) error {
	if t.buffer == nil {
		return nil
	}
	return values.SetBuffer(t.block, t.buffer)
}

func (t *table[T]) close() {
	if t.buffer != nil {
		t.buffer.Close()
	}
}
