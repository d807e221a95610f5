// Package draw shows scenes through package render. A [Cache] holds the GPU's
// copies of a library's assets, and a [Mirror] the GPU's copy of one scene.
// [Sprites] holds a scene's 2D layers. All are made on the first draw, and use
// only the public API of what they copy.
package draw

import (
	"cmp"
	"fmt"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/internal/backstage"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// Cache makes the GPU's copy of each asset when it is first needed, and closes
// it once the library has freed the asset.
type Cache struct {
	renderer  *render.Renderer
	assets    *library.Library
	freed     uint64
	models    map[library.Model]*model
	materials map[library.Material]*render.Material
	textures  map[library.Texture]*render.Texture
	images    map[*asset.Image]*render.Texture // whose pixels those share
	panoramas map[*asset.Image]*panorama
	tried     []library.Material // since the last Settle
	mended    uint64             // counts materials that can be drawn after all
	joints    []math32.Matrix4
	err       error
}

type model struct {
	parts  []part
	meshes map[*asset.Mesh]*render.Mesh
	rest   *figure // which owns parts
}

// part is one primitive at its place in a model.
type part struct {
	mesh     *render.Mesh
	material library.Material
	matrix   math32.Matrix4
	centered bool // matrix is the identity

	node             int
	source           *render.Mesh // what mesh is a deformed copy of, or nil
	skinned, morphed bool
}

// NewCache returns an empty cache. Closing the renderer closes what it holds.
func NewCache(renderer *render.Renderer, assets *library.Library) *Cache {
	return &Cache{
		renderer: renderer, assets: assets, freed: backstage.Freed(assets),
		models:    map[library.Model]*model{},
		materials: map[library.Material]*render.Material{},
		panoramas: map[*asset.Image]*panorama{},
		textures:  map[library.Texture]*render.Texture{},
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

func (c *Cache) fail(h library.Handle, kind string, err error) {
	if err != nil && c.err == nil {
		source, _ := c.assets.Source(h)
		c.err = fmt.Errorf("%s: cannot be drawn: %w", cmp.Or(source.Path, kind), err)
	}
}

// parts returns what h draws, which is nothing if it is not alive.
func (c *Cache) parts(h library.Model) []part {
	data := c.assets.Model(h)
	if data == nil {
		return nil
	}
	if c.models[h] == nil {
		c.models[h] = c.upload(h, data)
	}
	return c.models[h].parts
}

func (c *Cache) upload(h library.Model, data *asset.Model) *model {
	materials := map[*asset.Material]library.Material{nil: c.assets.ModelMaterial(h, -1)}
	for i, surface := range data.Materials {
		materials[surface] = c.assets.ModelMaterial(h, i)
	}
	m := &model{meshes: map[*asset.Mesh]*render.Mesh{}}
	for node := range data.Walk() {
		for _, p := range data.Nodes[node].Primitives {
			if p.Mesh != nil && m.meshes[p.Mesh] == nil {
				mesh, err := c.renderer.NewMesh(p.Mesh)
				if c.fail(h, "a model", err); err == nil {
					m.meshes[p.Mesh] = mesh
				}
			}
			if mesh := m.meshes[p.Mesh]; mesh != nil {
				made := newPart(data, node, p, mesh)
				made.material = materials[p.Material]
				m.parts = append(m.parts, made)
			}
		}
	}
	m.rest = c.newFigure(h, data, m.parts)
	m.parts = m.rest.parts
	c.apply(m.rest)
	return m
}

// material returns nil, which render draws plain white, if h is not alive.
func (c *Cache) material(h library.Material) *render.Material {
	values := c.assets.Material(h)
	if values == nil {
		return nil
	}
	m, ok := c.materials[h]
	if !ok {
		var err error
		m, err = c.renderer.NewMaterial(values, render.MaterialOptions{Texture: c.texture})
		c.fail(h, "a material", err)
		c.materials[h] = m
	}
	return m
}

// Sweep closes the copies of assets that were freed since the last call.
func (c *Cache) Sweep() {
	if c.freed == backstage.Freed(c.assets) {
		return
	}
	c.freed = backstage.Freed(c.assets)
	for h, m := range c.models {
		if c.assets.Model(h) == nil {
			m.rest.close()
			for _, mesh := range m.meshes {
				mesh.Close()
			}
			delete(c.models, h)
		}
	}
	for h, m := range c.materials {
		if c.assets.Material(h) == nil {
			if m != nil {
				m.Close()
			}
			delete(c.materials, h)
		}
	}
	c.sweepPanoramas()
	c.sweepTextures()
}
