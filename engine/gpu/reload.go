package gpu

import (
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render"
)

// Try reports whether h could be drawn with other values, and builds their
// pipelines. [Cache.Settle] must follow before the next frame.
func (c *Cache) Try(h library.Material, values *material.Values) error {
	c.tried = append(c.tried, h)
	if m := c.materials[h]; m != nil {
		return m.SetValues(values)
	}
	m, err := c.renderer.NewMaterial(values, render.MaterialOptions{Texture: c.texture})
	if err == nil {
		m.Close()
	}
	return err
}

// Settle gives the materials that were tried the library's values again.
func (c *Cache) Settle() {
	for _, h := range c.tried {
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
