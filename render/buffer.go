package render

import (
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Buffer is an array that stays on the GPU, where compute shaders and materials can share it.
// [material.Values.SetBuffer] gives it to a uniform or storage block.
//
// Its items are copied as they lie in memory, so T is checked when the buffer is bound: against
// the element of a block that holds just one array, and otherwise against the whole block, or its one struct.
// Bytes go with any block, and other plain numbers with any that is not just one array.
type Buffer[T any] struct {
	r   *Renderer
	gpu program.Buffer
}

// anyBuffer is a Buffer of any type.
type anyBuffer interface {
	in(*Renderer) (*program.Buffer, error)
}

// NewBuffer returns a buffer of length zeroed items. T must be made of
// fixed-size numbers alone: no pointer, slice, string, bool or int.
func NewBuffer[T any](r *Renderer, length int) (*Buffer[T], error) {
	if err := r.usable(); err != nil {
		return nil, err
	}
	const usage = vk.BUFFER_USAGE_STORAGE_BUFFER_BIT | vk.BUFFER_USAGE_UNIFORM_BUFFER_BIT | vk.BUFFER_USAGE_INDIRECT_BUFFER_BIT
	b := &Buffer[T]{r, program.Buffer{Memory: gpu.Buffer{Usage: usage}, Length: length, Item: reflect.TypeFor[T](), CheckMirror: material.CheckMirror[T]}}
	switch t := reflect.TypeFor[T](); {
	case !onlyNumbers(t) || t.Size() == 0:
		return nil, fmt.Errorf("a buffer cannot hold %s; use fixed-size numbers, such as float32 and uint32, or arrays and structs of them", t)
	case length < 0:
		return nil, fmt.Errorf("a buffer cannot have %d items", length)
	case length > math.MaxInt/2/b.itemSize():
		return nil, fmt.Errorf("%w: %d items of %s are more than a buffer can hold", ErrOutOfMemory, length, t)
	}
	if err := r.dev.Allocate(&b.gpu.Memory, gpu.Padded(max(length*b.itemSize(), 1))); err != nil {
		return nil, err
	}
	r.dev.Zero(&b.gpu.Memory)
	r.open[b] = struct{}{}
	return b, nil
}

func onlyNumbers(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return onlyNumbers(t.Elem())
	case reflect.Struct:
		for f := range t.Fields() {
			if !onlyNumbers(f.Type) {
				return false
			}
		}
		return true
	case reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64,
		reflect.Float32, reflect.Float64:
		return true
	}
	return false
}

// Len returns the number of items, which never changes.
func (b *Buffer[T]) Len() int { return b.gpu.Length }

func (b *Buffer[T]) itemSize() int {
	var item T
	return int(unsafe.Sizeof(item))
}

// Write replaces the items from first on, for the dispatches and frames that follow.
// It does not wait for the GPU, and keeps no reference to items.
func (b *Buffer[T]) Write(first int, items []T) error {
	if err := b.checkRange(first, len(items)); err != nil || len(items) == 0 {
		return err
	}
	d := b.r.dev
	b.r.graph.BeginUploads()
	if err := d.Write(&b.gpu.Memory, first*b.itemSize(), gpu.Bytes(items)); err != nil {
		return err
	}
	return d.SubmitIfFull()
}

// Read fills items with those from first on. It waits for every earlier dispatch and frame.
func (b *Buffer[T]) Read(first int, items []T) error {
	if err := b.checkRange(first, len(items)); err != nil || len(items) == 0 {
		return err
	}
	to := gpu.Bytes(items)
	from := gpu.Resource{Buffer: b.gpu.Memory.Handle, Offset: uint64(first * b.itemSize()), Size: uint64(len(to))}
	return b.r.dev.ReadBuffers([]gpu.Resource{from}, func(_ int, data []byte) { copy(to, data) })
}

func (b *Buffer[T]) checkRange(first, count int) error {
	if err := b.r.owns(b, "buffer"); err != nil {
		return err
	}
	if first < 0 || first > b.gpu.Length-count {
		return fmt.Errorf("%d items from %d on are not all within the buffer's %d", count, first, b.gpu.Length)
	}
	return nil
}

// Close releases the buffer. Blocks that still have it behave as if they had been given none.
func (b *Buffer[T]) Close() {
	if b.r.disown(b) {
		b.r.dev.Free(&b.gpu.Memory)
		b.r.textures.Revision++
	}
}

// in returns nil for a nil or closed buffer.
func (b *Buffer[T]) in(r *Renderer) (*program.Buffer, error) {
	switch {
	case b == nil || b.gpu.Memory.Handle == 0:
		return nil, nil
	case b.r != r:
		return nil, errOtherRenderer
	}
	return &b.gpu, nil
}
