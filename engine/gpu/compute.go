package gpu

import (
	"errors"

	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render"
	"github.com/ingot3d/ingot/shaderreflect"
)

// Compute returns the compute shader of a material, which follows the material's values and reloads.
// It is nil if h is not alive, is a placeholder, or was refused, which [Cache.Err] reports.
func (c *Cache) Compute(h library.Material) *render.Compute {
	values := c.assets.Material(h)
	if values == nil || c.assets.Missing(h) {
		return nil
	}
	compute, ok := c.computes[h]
	if !ok {
		err := errors.New(`it is no compute shader; give it a "#pragma stage compute" section`)
		if computes(values) {
			compute, err = c.newCompute(values)
		}
		c.Fail(h, "a compute shader", err)
		c.computes[h] = compute
	}
	return compute
}

func (c *Cache) newCompute(values *material.Values) (*render.Compute, error) {
	return c.renderer.NewCompute(values, render.ComputeOptions{Texture: c.resolve})
}

func computes(values *material.Values) bool {
	return values.Shader().Programs()[0].Stages[0].Stage == shaderreflect.Compute
}
