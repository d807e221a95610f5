package program

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/host"
)

// Kernel is one of the renderer's own shaders, whose blocks and textures are passed like a function's arguments.
type Kernel struct {
	shader func() *material.Shader
	args   []Arg
}

// Arg names a binding of a kernel.
type Arg struct {
	name   string
	mirror func(*material.Shader) error
}

// Named is an argument whose contents Go does not write.
func Named(name string) Arg { return Arg{name: name} }

// Mirrored is an argument that Go fills with T. The path is that of a block, or of the array in it.
func Mirrored[T any](path string) Arg {
	name, _, _ := strings.Cut(path, ".")
	return Arg{name, func(s *material.Shader) error { return material.CheckMirror[T](s, path) }}
}

// NewKernel describes a compiled shader, which is not read until it is first run.
func NewKernel(compiled []byte, args ...Arg) *Kernel { return &Kernel{host.Embedded(compiled), args} }

type loadedKernel struct {
	*Program
	order []int // for each binding, its argument
}

func (c *Cache) load(k *Kernel) (*loadedKernel, error) {
	if loaded := c.kernels[k]; loaded != nil {
		return loaded, nil
	}
	s, loaded := k.shader(), new(loadedKernel)
	for _, b := range s.Bindings(s.MaterialSet()) {
		i := slices.IndexFunc(k.args, func(a Arg) bool { return a.name == b.Name })
		if i < 0 {
			panic(fmt.Sprintf("render: %s has no argument for %q", s.Name(), b.Name))
		}
		if mirror := k.args[i].mirror; mirror != nil {
			if err := mirror(s); err != nil {
				panic(fmt.Sprintf("render: %s: %v", s.Name(), err))
			}
		}
		loaded.order = append(loaded.order, i)
	}
	var err error
	if loaded.Program, err = c.acquire(s); err == nil {
		c.kernels[k] = loaded
	}
	return loaded, err
}

// BindKernel readies a kernel to draw or be dispatched. Inputs may be nil if it includes none of the renderer's blocks.
func (c *Cache) BindKernel(k *Kernel, key Key, in *Inputs, args ...gpu.Resource) error {
	p, err := c.load(k)
	if err == nil {
		err = p.Bind(key)
	}
	if err == nil {
		err = p.BindInputs(in)
	}
	if err != nil {
		return err
	}
	c.gathered = c.gathered[:0]
	for _, i := range p.order {
		c.gathered = append(c.gathered, args[i])
	}
	return p.bindGathered(p.Shader.MaterialSet())
}

// WarmKernel is [Program.Warm] for a kernel.
func (c *Cache) WarmKernel(k *Kernel, key Key) {
	if p, err := c.load(k); err == nil { // a frame meets the error again
		p.Warm(key)
	}
}

// DispatchPixels runs a kernel whose workgroups are 8 x 8 at least once for each pixel.
func (c *Cache) DispatchPixels(k *Kernel, size image.Point, args ...gpu.Resource) error {
	err := c.BindKernel(k, Key{}, nil, args...)
	if err == nil {
		c.dev.VK.CmdDispatch(c.dev.Cmd, uint32(size.X+7)/8, uint32(size.Y+7)/8, 1)
	}
	return err
}

// Dispatch runs at least the given number of a kernel's workgroups, in rows if there are many.
func (c *Cache) Dispatch(k *Kernel, groups int, args ...gpu.Resource) error {
	const rowLength = 4096
	err := c.BindKernel(k, Key{}, nil, args...)
	if err == nil {
		rows := (groups + rowLength - 1) / rowLength
		c.dev.VK.CmdDispatch(c.dev.Cmd, uint32((groups+rows-1)/rows), uint32(rows), 1)
	}
	return err
}
