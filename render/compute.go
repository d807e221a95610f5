package render

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/passes/compute"
	"github.com/ingot3d/ingot/render/internal/program"
)

// maxUnsubmitted bounds the dispatches that a program which never draws or reads can pile up.
const maxUnsubmitted = 1024

// Compute is a compute shader and its values on the GPU.
type Compute struct {
	r   *Renderer
	gpu *program.Compute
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
		return nil, errNoComputeValues
	}
	made, err := r.programs.NewCompute(values, resolver{r, o.Texture})
	if err != nil {
		return nil, err
	}
	c := &Compute{r, made}
	r.open[c] = struct{}{}
	return c, nil
}

var errNoComputeValues = errors.New("the compute shader's values are nil; get them from material.NewValues")

// Check is [Material.Check] for the dispatches that have been made.
func (c *Compute) Check(values *material.Values) error {
	if err := c.r.owns(c, "compute shader"); err != nil {
		return err
	}
	if values == nil {
		return errNoComputeValues
	}
	c.r.graph.BeginUploads()
	return cmp.Or(c.gpu.Check(values), c.r.dev.SubmitIfFull())
}

// Values returns what the compute shader was made with.
func (c *Compute) Values() *material.Values { return c.gpu.Values() }

// Close releases the compute shader. Dispatches that were already made still run.
func (c *Compute) Close() {
	if c.r.disown(c) {
		c.gpu.Close()
	}
}

// Dispatch runs the shader for a grid of x by y by z invocations, each rounded up to
// whole workgroups. If any is 0, nothing runs. It does not wait for the GPU: dispatches,
// writes and frames take effect in the order of the calls.
//
// A block starts every dispatch as the values have it, unless it was given a [Buffer].
func (c *Compute) Dispatch(x, y, z int) error {
	if err := c.reload(); err != nil {
		return err
	}
	groups, err := c.gpu.Groups([...]int{x, y, z})
	if err != nil || min(x, y, z) == 0 {
		return err
	}
	return c.dispatch(compute.Grid{Groups: groups})
}

// DispatchIndirect is Dispatch with the counts in the first item of a buffer, which an earlier dispatch
// may have written. They are workgroups, not invocations, and must be within the device's limits.
func (c *Compute) DispatchIndirect(groups *Buffer[[3]uint32]) error {
	if err := c.reload(); err != nil {
		return err
	}
	b, err := groups.in(c.r)
	if err != nil || b == nil || b.Length == 0 {
		return fmt.Errorf("the buffer of workgroups: %w", cmp.Or(err, errors.New("it is nil, closed or empty")))
	}
	return c.dispatch(compute.Grid{Indirect: b.Memory.Handle})
}

func (c *Compute) reload() error {
	if err := c.r.owns(c, "compute shader"); err != nil {
		return err
	}
	return c.gpu.Reload()
}

func (c *Compute) dispatch(grid compute.Grid) error {
	r := c.r
	if err := compute.Run(r.graph, c.gpu, grid, &r.composer.lastFrame, &r.composer.lastView); err != nil {
		return err
	}
	if r.dispatches++; r.dispatches%maxUnsubmitted == 0 {
		return r.dev.Submit()
	}
	return r.dev.SubmitIfFull()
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
	return c.gpu.ReadBack(into)
}
