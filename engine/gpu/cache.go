// Package gpu holds the GPU's copies of a library's materials, compute shaders and textures, which all plugins share.
package gpu

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render"
)

// Cache makes the GPU's copy of each asset when it is first needed, and closes it once the library has freed the asset.
// A material stays the same through reloads, of itself and of its textures.
type Cache struct {
	renderer  *render.Renderer
	assets    *library.Library
	freed     uint64
	reloaded  uint64
	edited    uint64
	materials map[library.Material]*render.Material
	computes  map[library.Material]*render.Compute
	textures  map[library.Texture]texture
	images    map[*asset.Image]*render.Texture // whose pixels those share
	tried     []library.Material               // since the last Settle
	mended    uint64
	err       error
}

// NewCache returns an empty cache. Closing the renderer closes what it holds. An engine makes its own.
func NewCache(renderer *render.Renderer, assets *library.Library) *Cache {
	return &Cache{
		renderer: renderer, assets: assets, freed: assets.Freed(), reloaded: assets.Reloaded(), edited: assets.Host().Edited(),
		materials: map[library.Material]*render.Material{},
		computes:  map[library.Material]*render.Compute{},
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
		if source.Path != "" && strings.HasPrefix(err.Error(), source.Path+":") {
			c.err = err
		} else {
			c.err = fmt.Errorf("%s: cannot be drawn: %w", cmp.Or(source.Path, kind), err)
		}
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
		err := errors.New(`it is a compute shader; dispatch it, and draw with one that has a "#pragma stage fragment" section`)
		if !computes(values) {
			m, err = c.newMaterial(values)
		}
		c.Fail(h, "a material", err)
		c.materials[h] = m
	}
	return m
}

func (c *Cache) newMaterial(values *material.Values) (*render.Material, error) {
	return c.renderer.NewMaterial(values, render.MaterialOptions{Texture: c.resolve})
}

// Sweep uploads the images that were edited since the last call, and closes the copies of assets that were freed or replaced.
func (c *Cache) Sweep() {
	c.followEdits()
	if c.freed == c.assets.Freed() && c.reloaded == c.assets.Reloaded() {
		return
	}
	c.freed, c.reloaded = c.assets.Freed(), c.assets.Reloaded()
	sweepMaterials(c.materials, c.assets)
	sweepMaterials(c.computes, c.assets)
	c.sweepTextures()
}

func sweepMaterials[T interface {
	*render.Material | *render.Compute
	Close()
}](copies map[library.Material]T, assets *library.Library) {
	for h, made := range copies {
		if assets.Material(h) == nil {
			if made != nil {
				made.Close()
			}
			delete(copies, h)
		}
	}
}
