package models

import (
	"slices"

	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// newPart returns one primitive of a node, undeformed.
func newPart(data *asset.Model, node int, p asset.Primitive, mesh *render.Mesh) part {
	n := &data.Nodes[node]
	made := part{mesh: mesh, node: node, morphed: len(p.Mesh.Targets) > 0 && len(n.Weights) > 0}
	if n.Skinned(p.Mesh) {
		made.skin = n.Skin
	}
	if made.skin != nil || made.morphed {
		made.copies = &copies{source: mesh}
	}
	return made
}

// poseAtRest gives a new model's parts the matrices and meshes that all share until they are posed.
func (c *cache) poseAtRest(m *model) {
	world := asset.NewPose(m.data).World()
	for i := range m.parts {
		p := &m.parts[i]
		p.matrix = p.matrixIn(world)
		if p.centered = p.matrix == math32.Mat4Identity(); p.copies == nil {
			continue
		}
		mesh, err := c.renderer.NewDeformable(p.mesh)
		if c.Fail(m.handle, "a model", err); err != nil {
			p.copies = nil
			continue
		}
		if p.mesh, c.joints = mesh, c.joints[:0]; p.skin != nil {
			c.joints = p.skin.AppendMatrices(c.joints, world)
			unmirror(c.joints, &p.matrix)
		}
		c.deform(m, p, mesh, m.data.Nodes[p.node].Weights)
		for n := range p.followers {
			m.parts[i+1+n].mesh = mesh
		}
	}
}

// deform shapes a copy of a part's mesh, by the cache's joints if it is skinned.
func (c *cache) deform(m *model, p *part, mesh *render.Mesh, weights []float32) {
	joints := c.joints
	if p.skin == nil {
		joints = nil
	}
	if !p.morphed {
		weights = nil
	}
	c.Fail(m.handle, "a model", mesh.Deform(joints, weights))
}

// matrixIn returns the part's, given its model's nodes'. A skin ignores its node's, but render takes the winding from it.
func (p *part) matrixIn(nodes []math32.Matrix4) math32.Matrix4 {
	if p.skin == nil {
		return asset.Placed(nodes[p.node], p.instance)
	}
	m := math32.Mat4Identity()
	if nodes[p.node].Matrix3().Determinant() < 0 {
		m[0] = -1
	}
	return m
}

// unmirror has joints undo the matrix of their skinned part.
func unmirror(joints []math32.Matrix4, matrix *math32.Matrix4) {
	if matrix[0] < 0 {
		for j := range joints {
			joints[j] = matrix.Mul(joints[j])
		}
	}
}

// readyToPose is given the skeleton of any scene's rig for the model.
func (c *cache) readyToPose(m *model, skeleton *anim.Skeleton) {
	if m.rest != nil {
		return
	}
	m.rest = skeleton.NewPose().Matrices()
	made := map[*asset.Skin]*anim.Skin{}
	for i := range m.parts {
		p := &m.parts[i]
		if p.skin != nil && made[p.skin] == nil {
			var err error
			made[p.skin], err = skeleton.NewSkin(p.skin)
			c.Fail(m.handle, "a model", err)
		}
		p.joints = made[p.skin]
	}
}

// isAtRest reports whether a part has the shape of the copy that all share.
func (m *model) isAtRest(p *part, nodes []math32.Matrix4, weights []float32) bool {
	moved := func(node int) bool { return nodes[node] != m.rest[node] }
	return (p.skin == nil || !moved(p.node) && !slices.ContainsFunc(p.skin.Joints, moved)) &&
		(!p.morphed || slices.Equal(weights, m.data.Nodes[p.node].Weights))
}
