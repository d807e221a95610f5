package gpu

import (
	"errors"

	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render"
)

// Try reports whether h could go on being drawn or dispatched if its values became like these,
// and builds their pipelines. [Cache.Settle] must follow before the next frame.
func (c *Cache) Try(h library.Material, values *material.Values) error {
	c.tried = append(c.tried, h)
	if err := c.try(h, values); !errors.Is(err, render.ErrDeviceLost) {
		return err
	}
	return nil // which is no fault of the file's
}

func (c *Cache) try(h library.Material, values *material.Values) error {
	if computes(values) {
		return check(c.computes[h], c.newCompute, c.assets.Material(h), values)
	}
	return check(c.materials[h], c.newMaterial, c.assets.Material(h), values)
}

// check asks the GPU's copy of a material. If there is none it makes one, if it can of the values as they are now.
func check[T interface {
	*render.Material | *render.Compute
	Check(*material.Values) error
	Close()
}](made T, newCopy func(*material.Values) (T, error), now, next *material.Values) (err error) {
	if made == nil {
		if made, err = newCopy(now); err != nil {
			made, err = newCopy(next)
		}
		if err != nil {
			return err
		}
		defer made.Close()
	}
	return made.Check(next)
}

// Settle forgets the refusals of the materials that were tried and have been mended.
func (c *Cache) Settle() {
	for _, h := range c.tried {
		if c.assets.MaterialError(h) != nil {
			continue
		}
		if c.computes[h] == nil {
			delete(c.computes, h)
		}
		if m, met := c.materials[h]; met && m == nil {
			delete(c.materials, h)
			c.mended++
		}
	}
	c.tried = c.tried[:0]
}

// Mended counts the materials that the renderer had refused, and that can be drawn after all.
func (c *Cache) Mended() uint64 { return c.mended }
