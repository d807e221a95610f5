package render

import (
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/shaderreflect"
)

// maxUnsubmitted bounds the dispatches that a program which never draws or reads can pile up.
const maxUnsubmitted = 1024

// Compute is a compute shader and its values on the GPU.
type Compute struct {
	parameters
	dispatched bool // with this shader
}

// ComputeOptions describes a compute shader.
type ComputeOptions struct {
	// Texture is as for [MaterialOptions], and is called during Dispatch, which returns its error.
	Texture func(TextureRequest) (*Texture, error)
}

// NewCompute readies a shader with a "#pragma stage compute" section, whose values come from
// [material.NewValues]. It keeps values: whatever is set in them, even another shader,
// is seen by the next dispatch.
func (r *Renderer) NewCompute(values *material.Values, o ComputeOptions) (*Compute, error) {
	if err := r.usable(); err != nil {
		return nil, err
	}
	if values == nil {
		return nil, errors.New("the compute shader's values are nil; get them from material.NewValues")
	}
	p, err := r.computeParameters(values, o.Texture)
	if err != nil {
		return nil, err
	}
	c := &Compute{parameters: p}
	r.open[c] = struct{}{}
	return c, nil
}

func (r *Renderer) computeParameters(values *material.Values, resolve resolver) (parameters, error) {
	p, err := r.newParameters(values, shaderreflect.Compute, resolve)
	if err == nil {
		if _, err = r.pipeline(p.program, pipelineKey{}); err != nil {
			p.release()
		}
	}
	return p, err
}

// reload follows the values to another shader, if they have moved.
func (c *Compute) reload() error {
	if c.values.Shader() == c.program.shader {
		return nil
	}
	next, err := c.r.computeParameters(c.values, c.resolve)
	if err == nil {
		c.release()
		c.parameters, c.dispatched = next, false
	}
	return err
}

// Values returns what the compute shader was made with.
func (c *Compute) Values() *material.Values { return c.values }

// Close releases the compute shader. Dispatches that were already made still run.
func (c *Compute) Close() {
	if c.r.disown(c) {
		c.release()
	}
}

// Dispatch runs the shader for a grid of x by y by z invocations, each rounded up to
// whole workgroups. If any is 0, nothing runs. It does not wait for the GPU: dispatches,
// writes and frames take effect in the order of the calls.
//
// A block starts every dispatch as the values have it, unless it was given a [Buffer].
func (c *Compute) Dispatch(x, y, z int) error {
	r, d := c.r, c.r.dev
	if err := r.owns(c, "compute shader"); err != nil {
		return err
	}
	if err := c.reload(); err != nil {
		return err
	}
	groups, err := c.groups([...]int{x, y, z})
	if err != nil || min(x, y, z) == 0 {
		return err
	}
	d.Barrier(gpu.Anything, gpu.Anything)
	if err := c.prepare(); err != nil {
		return err
	}
	d.Barrier(gpu.Anything, gpu.Anything)
	if err := r.bindKernel(c.program, pipelineKey{}); err != nil {
		return err
	}
	d.BindSet(c.program.layout, c.program.shader.MaterialSet(), c.set.Handle)
	d.VK.CmdDispatch(d.Cmd, groups[0], groups[1], groups[2])
	c.dispatched = true
	if r.dispatches++; r.dispatches%maxUnsubmitted == 0 {
		return d.Submit()
	}
	return d.SubmitIfFull()
}

func (c *Compute) groups(invocations [3]int) (groups [3]uint32, err error) {
	for axis, n := range invocations {
		size := c.program.variants[colorVariant].Workgroup[axis]
		if most := size * int(c.r.dev.Limits.MaxComputeWorkGroupCount[axis]); n < 0 || n > most {
			return groups, fmt.Errorf("%s: %d invocations along %c: with workgroups of %d, the device takes 0 to %d",
				c.program.shader.Name(), n, "xyz"[axis], size, most)
		}
		groups[axis] = uint32((n + size - 1) / size)
	}
	return groups, nil
}

// prepare sends what the next dispatch reads.
func (c *Compute) prepare() error {
	for i := range c.slots {
		if s := &c.slots[i]; s.holdsResult() {
			s.sent, c.changes = s.sent[:0], 0
		}
	}
	if err := c.update(); err != nil {
		return err
	}
	if c.missing != nil {
		c.current = false // so that the next dispatch asks again
		return c.missing
	}
	for i := range c.slots {
		s := &c.slots[i]
		// Without robust access, going past an array that has no items can lose the device.
		if m := runtimeArray(s.binding); m != nil && s.own.Handle != 0 && s.own.Size <= padded(max(s.binding.Size, 1)) && c.uses(s.binding) {
			return fmt.Errorf("%s: %s.%s has no fixed length; give %q an open *render.Buffer with SetBuffer",
				c.program.shader.Name(), s.binding.Name, m.Name, s.binding.Name)
		}
	}
	if len(c.program.sources[0]) == 0 {
		return nil
	}
	return supply(c.r, &c.r.supplies.frame, &c.r.lastFrame)
}

func (c *Compute) uses(b *material.Binding) bool {
	for _, used := range c.program.variants[colorVariant].Bindings {
		if used.Set == b.Set && used.Binding == b.Binding {
			return true
		}
	}
	return false
}

// holdsResult reports whether the shader can write to the slot's own buffer.
func (s *slot) holdsResult() bool {
	return s.own.Handle != 0 && s.binding.Kind == shaderreflect.StorageBuffer && s.binding.Flags&shaderreflect.ReadOnly == 0
}

// ReadBack waits for the last dispatch that ran, and copies what it left in the storage blocks to
// other values of the same shader, such as a clone, for [material.Get] and handles to read. Blocks
// that are readonly or were given a [Buffer] are left alone, as is all before the first dispatch.
//
// Reading into the compute shader's own values makes the results the next dispatch's input.
func (c *Compute) ReadBack(into *material.Values) error {
	if err := c.r.owns(c, "compute shader"); err != nil {
		return err
	}
	switch shader := c.program.shader; {
	case c.dispatched && c.values.Shader() != shader:
		return fmt.Errorf("%s: the values have moved to another shader since the last dispatch; dispatch again", shader.Name())
	case into == nil || into.Shader() != c.values.Shader():
		return fmt.Errorf("%s: the values to read into are nil or another shader's; clone those of the compute shader", shader.Name())
	case !c.dispatched:
		return nil
	}
	var results []*slot
	var from []gpu.Resource
	for i := range c.slots {
		if s := &c.slots[i]; s.holdsResult() {
			results, from = append(results, s), append(from, s.own.Whole())
		}
	}
	return c.r.dev.ReadBuffers(from, func(i int, data []byte) {
		into.SetBytes(results[i].binding.Binding, results[i].element, data)
	})
}
