// Package gpu holds the GPU's copies of a library's materials and textures, which all plugins share.
package gpu

import (
	"cmp"
	"fmt"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/render"
)

// Cache makes the GPU's copy of each asset when it is first needed, and closes it once the library has freed the asset.
// A material stays the same through reloads, of itself and of its textures.
type Cache struct {
	renderer  *render.Renderer
	assets    *library.Library
	freed     uint64
	reloaded  uint64
	materials map[library.Material]*render.Material
	textures  map[library.Texture]texture
	images    map[*asset.Image]*render.Texture // whose pixels those share
	tried     []library.Material               // since the last Settle
	mended    uint64
	err       error
}

// NewCache returns an empty cache. Closing the renderer closes what it holds. An engine makes its own.
func NewCache(renderer *render.Renderer, assets *library.Library) *Cache {
	return &Cache{
		renderer: renderer, assets: assets, freed: assets.Freed(), reloaded: assets.Reloaded(),
		materials: map[library.Material]*render.Material{},
		textures:  map[library.Texture]texture{},
		images:    map[*asset.Image]*render.Texture{},
	}
}

// Err returns and forgets the first failure to copy an asset. Each is met once:
// the asset is then left out, or drawn with a default.
func (c *Cache) Err() error {
	err := c.err
	c.err = nil
	return err
}

// Fail notes err, unless it is nil, for [Cache.Err]. Kind names an asset that has no file, such as "a model".
func (c *Cache) Fail(h library.Handle, kind string, err error) {
	if err != nil && c.err == nil {
		source, _ := c.assets.Source(h)
		c.err = fmt.Errorf("%s: cannot be drawn: %w", cmp.Or(source.Path, kind), err)
	}
}

// Material returns nil, which render draws plain white, if h is not alive.
func (c *Cache) Material(h library.Material) *render.Material {
	values := c.assets.Material(h)
	if values == nil {
		return nil
	}
	m, ok := c.materials[h]
	if !ok {
		var err error
		m, err = c.renderer.NewMaterial(values, render.MaterialOptions{Texture: c.texture})
		c.Fail(h, "a material", err)
		c.materials[h] = m
	}
	return m
}

// Sweep closes the copies of assets that were freed or replaced since the last call.
func (c *Cache) Sweep() {
	if c.freed == c.assets.Freed() && c.reloaded == c.assets.Reloaded() {
		return
	}
	c.freed, c.reloaded = c.assets.Freed(), c.assets.Reloaded()
	for h, m := range c.materials {
		if c.assets.Material(h) == nil {
			if m != nil {
				m.Close()
			}
			delete(c.materials, h)
		}
	}
	c.sweepTextures()
}
