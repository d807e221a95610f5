package program

import (
	"fmt"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Compute is a compute shader and its values on the GPU.
type Compute struct {
	parameters
	dispatched bool   // with this shader
	ran        bool   // with any
	grid       [3]int // the most invocations so far
}

// NewCompute builds a compute shader's pipeline.
func (c *Cache) NewCompute(values *material.Values, resolve Resolver) (*Compute, error) {
	p, err := c.newParameters(values, true, resolve)
	if err != nil {
		return nil, err
	}
	if _, err = p.Program.pipeline(Key{}); err != nil {
		p.release()
		return nil, err
	}
	return &Compute{parameters: p}, nil
}

// Values returns what the compute shader was made with.
func (c *Compute) Values() *material.Values { return c.values }

// Close releases the compute shader.
func (c *Compute) Close() { c.release() }

// Reload follows the values to another shader, if they have moved.
func (c *Compute) Reload() error {
	if c.values.Shader() == c.Program.Shader {
		return nil
	}
	next, err := c.cache.NewCompute(c.values, c.resolve)
	if err == nil {
		c.release()
		c.parameters, c.dispatched = next.parameters, false
	}
	return err
}

// Check returns why the dispatches so far could not go on, if the values became like these.
func (c *Compute) Check(values *material.Values) error {
	next, err := c.cache.NewCompute(values, c.resolve)
	if err != nil {
		return err
	}
	defer next.Close()
	if _, err := next.Groups(c.grid); err != nil {
		return err
	}
	if c.ran {
		return next.Prepare()
	}
	if err := next.update(); err != nil || c.Reload() != nil || c.update() != nil || c.missing != nil { // what it lacks may be yet to come
		return err
	}
	return next.missing
}

// Groups returns the workgroups that cover a grid of invocations.
func (c *Compute) Groups(invocations [3]int) (groups [3]uint32, err error) {
	for axis, n := range invocations {
		size := c.Program.variants[0].Workgroup[axis]
		if most := size * int(c.cache.dev.Limits.MaxComputeWorkGroupCount[axis]); n < 0 || n > most {
			return groups, fmt.Errorf("%s: %d invocations along %c: with workgroups of %d, the device takes 0 to %d",
				c.Program.Shader.Name(), n, "xyz"[axis], size, most)
		}
		groups[axis] = uint32((n + size - 1) / size)
		c.grid[axis] = max(c.grid[axis], n)
	}
	return groups, nil
}

// Prepare sends what the next dispatch reads. The caller places the barriers.
func (c *Compute) Prepare() error {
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
	if c.empty != nil { // without robust access, going past an array that has no items can lose the device
		return c.errNoBuffer(c.empty)
	}
	return nil
}

// Bind readies the shader for a dispatch.
func (c *Compute) Bind(in *Inputs) error {
	if err := c.Program.Bind(Key{}); err != nil {
		return err
	}
	c.BindSet()
	c.dispatched, c.ran = true, true
	return c.Program.BindInputs(in)
}

// holdsResult reports whether the shader can write to the slot's own buffer.
func (s *slot) holdsResult() bool {
	return s.own.Handle != 0 && s.binding.Kind == shaderreflect.StorageBuffer && isWritten(s.binding)
}

// ReadBack waits for the last dispatch, and copies what it left in the storage blocks to other values.
func (c *Compute) ReadBack(into *material.Values) error {
	switch shader := c.Program.Shader; {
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
	return c.cache.dev.ReadBuffers(from, func(i int, data []byte) {
		into.SetBytes(results[i].binding.Binding, results[i].element, data)
	})
}
