package render

import (
	"fmt"
	"math"
	"reflect"
	"unsafe"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Buffer is an array that stays on the GPU, where compute shaders and materials can share it.
// [material.Values.SetBuffer] gives it to a uniform or storage block.
//
// Its items are copied as they lie in memory, so T is checked when the buffer is bound: against
// the element of a block that holds just one array, and otherwise against the whole block.
// Bytes go with any block, and other plain numbers with any that is not just one array.
type Buffer[T any] struct {
	r      *Renderer
	length int
	memory gpu.Buffer
}

// bindable is a Buffer of any type.
type bindable interface {
	isOpen() bool
	bind(*Renderer, *material.Shader, *material.Binding) (gpu.Resource, error)
}

// NewBuffer returns a buffer of length zeroed items. T must be made of
// fixed-size numbers alone: no pointer, slice, string, bool or int.
func NewBuffer[T any](r *Renderer, length int) (*Buffer[T], error) {
	if err := r.usable(); err != nil {
		return nil, err
	}
	b := &Buffer[T]{r: r, length: length, memory: gpu.Buffer{Usage: vk.BUFFER_USAGE_STORAGE_BUFFER_BIT | vk.BUFFER_USAGE_UNIFORM_BUFFER_BIT}}
	switch t := reflect.TypeFor[T](); {
	case !onlyNumbers(t) || t.Size() == 0:
		return nil, fmt.Errorf("a buffer cannot hold %s; use fixed-size numbers, such as float32 and uint32, or arrays and structs of them", t)
	case length < 0:
		return nil, fmt.Errorf("a buffer cannot have %d items", length)
	case length > math.MaxInt/2/b.itemSize():
		return nil, fmt.Errorf("%w: %d items of %s are more than a buffer can hold", ErrOutOfMemory, length, t)
	}
	if err := r.dev.Allocate(&b.memory, padded(max(b.size(), 1))); err != nil {
		return nil, err
	}
	r.dev.Zero(&b.memory)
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

// padded rounds a size up to whole vec4s, which is how some drivers read a block.
func padded(size int) int { return (size + 15) &^ 15 }

// Len returns the number of items, which never changes.
func (b *Buffer[T]) Len() int { return b.length }

func (b *Buffer[T]) itemSize() int {
	var item T
	return int(unsafe.Sizeof(item))
}

func (b *Buffer[T]) size() int { return b.length * b.itemSize() }

// Write replaces the items from first on, for the dispatches and frames that follow.
// It does not wait for the GPU, and keeps no reference to items.
func (b *Buffer[T]) Write(first int, items []T) error {
	if err := b.checkRange(first, len(items)); err != nil || len(items) == 0 {
		return err
	}
	d := b.r.dev
	d.Barrier(gpu.Anything, gpu.TransferWrite)
	if err := d.Write(&b.memory, first*b.itemSize(), gpu.Bytes(items)); err != nil {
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
	from := gpu.Resource{Buffer: b.memory.Handle, Offset: uint64(first * b.itemSize()), Size: uint64(len(to))}
	return b.r.dev.ReadBuffers([]gpu.Resource{from}, func(_ int, data []byte) { copy(to, data) })
}

func (b *Buffer[T]) checkRange(first, count int) error {
	if err := b.r.owns(b, "buffer"); err != nil {
		return err
	}
	if first < 0 || first > b.length-count {
		return fmt.Errorf("%d items from %d on are not all within the buffer's %d", count, first, b.length)
	}
	return nil
}

// Close releases the buffer. Blocks that still have it behave as if they had been given none.
func (b *Buffer[T]) Close() {
	if b.r.disown(b) {
		b.r.dev.Free(&b.memory)
		b.r.bindingRevision++
	}
}

func (b *Buffer[T]) isOpen() bool { return b != nil && b.memory.Handle != 0 }

func (b *Buffer[T]) bind(r *Renderer, s *material.Shader, to *material.Binding) (gpu.Resource, error) {
	if r != b.r {
		return gpu.Resource{}, errOtherRenderer
	}
	if path := mirroredPath(reflect.TypeFor[T]().Kind(), to); path != "" {
		if err := material.CheckMirror[T](s, path); err != nil {
			return gpu.Resource{}, err
		}
	}
	size := b.size()
	switch {
	case size < to.Size:
		return gpu.Resource{}, fmt.Errorf("it has %d bytes, and its buffer of %d items only %d; make the buffer longer", to.Size, b.length, size)
	case runtimeArray(to) == nil:
		size = padded(to.Size)
	}
	return gpu.Resource{Buffer: b.memory.Handle, Size: uint64(max(size, 1))}, nil
}

// mirroredPath names what a buffer's item has to mirror, or nothing if the buffer is raw memory.
func mirroredPath(item reflect.Kind, b *material.Binding) string {
	path, t := b.Name, b.Type
	if t.Kind == shaderreflect.KindArray {
		path, t = path+"[0]", t.Elem
	}
	switch {
	case item == reflect.Uint8:
		return ""
	case len(t.Members) == 1 && t.Members[0].Type != t.Members[0].Type.Base():
		return path + "." + t.Members[0].Name
	case item == reflect.Struct || item == reflect.Array:
		return path
	}
	return ""
}
