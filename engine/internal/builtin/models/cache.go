package models

import (
	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/gpu"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// cache holds the GPU's copies of a library's models and panoramas, for all of its scenes.
type cache struct {
	*gpu.Cache
	renderer  *render.Renderer
	assets    *library.Library
	changes   uint64 // the library's, at the last sweep
	edited    uint64 // likewise
	models    map[library.Model]*model
	panoramas map[*asset.Image]*panorama
	frames    uint64
	joints    []math32.Matrix4
	magenta   *render.Material // nil until it is needed

	colorTables map[library.ColorTable]colorTable
}

func newCache(renderer *render.Renderer, shared *gpu.Cache, assets *library.Library) *cache {
	return &cache{
		Cache: shared, renderer: renderer, assets: assets, changes: changes(assets),
		models: map[library.Model]*model{}, panoramas: map[*asset.Image]*panorama{}, colorTables: map[library.ColorTable]colorTable{},
	}
}

// changes counts the assets that have been freed or reloaded.
func changes(assets *library.Library) uint64 { return assets.Freed() + assets.Reloaded() }

type model struct {
	handle  library.Model
	data    *asset.Model
	version uint64
	parts   []part
	meshes  map[*asset.Mesh]*render.Mesh
	rest    []math32.Matrix4 // of its nodes; nil until an entity poses it
}

// part is one primitive at its place in a model.
type part struct {
	mesh     *render.Mesh // at rest
	material library.Material
	matrix   math32.Matrix4
	centered bool // matrix is the identity

	instance  *math32.Matrix4 // in its node; nil unless that has instances
	followers int             // the parts after it that are more instances of it, and take its deformed mesh

	node    int
	copies  *copies     // nil unless it deforms, and mesh is one more copy
	skin    *asset.Skin // nil unless it is skinned
	joints  *anim.Skin  // likewise, or until an entity poses it
	morphed bool
}

// parts returns what h draws, which is nothing if it is not alive.
func (c *cache) parts(h library.Model) []part {
	data := c.assets.Model(h)
	if data == nil {
		return nil
	}
	if c.models[h] == nil {
		c.models[h] = c.upload(h, data)
	}
	return c.models[h].parts
}

func (c *cache) upload(h library.Model, data *asset.Model) *model {
	materials := map[*asset.Material]library.Material{nil: c.assets.ModelMaterial(h, -1)}
	for i, surface := range data.Materials {
		materials[surface] = c.assets.ModelMaterial(h, i)
	}
	m := &model{handle: h, data: data, version: c.assets.Version(h), meshes: map[*asset.Mesh]*render.Mesh{}}
	for node := range data.Walk() {
		leader := 0
		for p, instance := range data.Nodes[node].Parts() {
			if m.meshes[p.Mesh] == nil {
				mesh, err := c.renderer.NewMesh(p.Mesh)
				if c.Fail(h, "a model", err); err == nil {
					m.meshes[p.Mesh] = mesh
				}
			}
			if mesh := m.meshes[p.Mesh]; mesh != nil {
				made := newPart(data, node, p, mesh)
				made.material, made.instance = materials[p.Material], instance
				if instance == nil || instance == &data.Nodes[node].Instances[0] {
					leader = len(m.parts)
				} else if leader < len(m.parts) && m.parts[leader].mesh == mesh {
					made.copies = nil
					m.parts[leader].followers++
				}
				m.parts = append(m.parts, made)
			}
		}
	}
	c.poseAtRest(m)
	return m
}

func (m *model) close() {
	for i := range m.parts {
		if p := &m.parts[i]; p.copies != nil {
			p.copies.close()
			p.mesh.Close()
		}
	}
	for _, mesh := range m.meshes {
		mesh.Close()
	}
}

// sweep closes the copies of assets that were freed or reloaded since the last call.
func (c *cache) sweep() {
	c.dropEditedPanoramas()
	if c.changes == changes(c.assets) {
		return
	}
	c.changes = changes(c.assets)
	for h, m := range c.models {
		if c.assets.Model(h) == nil || c.assets.Version(h) != m.version {
			m.close()
			delete(c.models, h)
		}
	}
	c.sweepPanoramas()
	c.sweepColorTables()
}
