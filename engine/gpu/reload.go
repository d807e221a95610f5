package gpu

import (
	"errors"

	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render"
)

// Try reports whether h could be drawn with other values, and builds their
// pipelines. [Cache.Settle] must follow before the next frame.
func (c *Cache) Try(h library.Material, values *material.Values) error {
	c.tried = append(c.tried, h)
	if err := c.try(h, values); !errors.Is(err, render.ErrDeviceLost) {
		return err
	}
	return nil // which is no fault of the file's
}

func (c *Cache) try(h library.Material, values *material.Values) error {
	if computes(values) {
		compute, err := c.newCompute(values)
		if err == nil {
			compute.Close()
		}
		return err
	}
	if m := c.materials[h]; m != nil {
		return m.SetValues(values)
	}
	m, err := c.newMaterial(values)
	if err == nil {
		m.Close()
	}
	return err
}

// Settle gives the materials that were tried the library's values again.
func (c *Cache) Settle() {
	for _, h := range c.tried {
		if c.computes[h] == nil && c.assets.MaterialError(h) == nil {
			delete(c.computes, h)
		}
		switch m, met := c.materials[h]; {
		case m != nil:
			c.Fail(h, "a material", m.SetValues(c.assets.Material(h)))
		case met && c.assets.MaterialError(h) == nil:
			delete(c.materials, h)
			c.mended++
		}
	}
	c.tried = c.tried[:0]
}

// Mended counts the materials that the renderer had refused, and that can be drawn after all.
func (c *Cache) Mended() uint64 { return c.mended }
