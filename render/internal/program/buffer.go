package program

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Buffer is an array of a Go type, which a block can be given in place of its values.
type Buffer struct {
	Memory gpu.Buffer // empty once it is closed
	Length int
	Item   reflect.Type
	// CheckMirror is [material.CheckMirror] for Item.
	CheckMirror func(s *material.Shader, path string) error
}

func (b *Buffer) bind(s *material.Shader, to *material.Binding) (gpu.Resource, error) {
	if err := b.mirrors(s, to); err != nil {
		if fault, ok := errors.AsType[*material.Error](err); ok {
			err = fault.Err // the caller names the shader
		}
		return gpu.Resource{}, err
	}
	size := b.Length * int(b.Item.Size())
	switch {
	case size < to.Size:
		return gpu.Resource{}, fmt.Errorf("it has %d bytes, and its buffer of %d items only %d; make the buffer longer", to.Size, b.Length, size)
	case runtimeArray(to) == nil:
		size = gpu.Padded(to.Size)
	}
	return gpu.Resource{Buffer: b.Memory.Handle, Size: uint64(max(size, 1))}, nil
}

// mirrors checks the buffer's item against a block, unless the buffer is raw memory.
func (b *Buffer) mirrors(s *material.Shader, to *material.Binding) error {
	path, t, item := to.Name, to.Type, b.Item.Kind()
	if t.Kind == shaderreflect.KindArray {
		path, t = path+"[0]", t.Elem
	}
	switch {
	case item == reflect.Uint8:
		return nil
	case len(t.Members) == 1 && t.Members[0].Type != t.Members[0].Type.Base():
		return b.CheckMirror(s, path+"."+t.Members[0].Name)
	case item != reflect.Struct && item != reflect.Array:
		return nil
	}
	err := b.CheckMirror(s, path)
	if err != nil && len(t.Members) == 1 && t.Members[0].Type.Kind == shaderreflect.KindStruct && t.Members[0].Offset == 0 {
		return b.CheckMirror(s, path+"."+t.Members[0].Name)
	}
	return err
}
