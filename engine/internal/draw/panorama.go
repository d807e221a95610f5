package draw

import (
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/render"
)

// environmentMap returns nil if h is not alive.
func (c *Cache) environmentMap(h library.Texture) *render.EnvironmentMap {
	image, _ := c.assets.Texture(h)
	if image == nil {
		return nil
	}
	m, ok := c.panoramas[h]
	if !ok {
		var err error
		m, err = c.renderer.NewEnvironmentMap(image, render.EnvironmentMapOptions{})
		c.fail(h, "an environment map", err)
		c.panoramas[h] = m
	}
	return m
}

func (c *Cache) sweepPanoramas() {
	for h, m := range c.panoramas {
		if image, _ := c.assets.Texture(h); image == nil {
			if m != nil {
				m.Close()
			}
			delete(c.panoramas, h)
		}
	}
}
