package models

import (
	"slices"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// posed is a model in a pose: at rest, for all that share it, or an entity's own.
type posed struct {
	handle library.Model
	data   *asset.Model
	parts  []part
}

// newPosed copies parts, and gives each that deforms a mesh of its own.
func (c *cache) newPosed(h library.Model, data *asset.Model, parts []part) *posed {
	f := &posed{handle: h, data: data, parts: slices.Clone(parts)}
	for i := range f.parts {
		if p := &f.parts[i]; p.source != nil {
			var err error
			if p.mesh, err = c.renderer.NewDeformable(p.source); err != nil {
				c.Fail(h, "a model", err)
				p.mesh, p.source = p.source, nil
			}
		}
	}
	return f
}

// apply brings a posed model's matrices and meshes to its pose.
func (c *cache) apply(f *posed, world []math32.Matrix4, weightsOf func(node int) []float32) {
	for i := range f.parts {
		p := &f.parts[i]
		p.matrix, c.joints = world[p.node], c.joints[:0]
		if p.source != nil {
			if p.skinned {
				p.matrix, c.joints = math32.Mat4Identity(), f.data.Nodes[p.node].Skin.AppendMatrices(c.joints, world)
				if world[p.node].Determinant() < 0 { // render takes the winding from the instance's matrix
					p.matrix[0] = -1
					for j := range c.joints {
						c.joints[j] = p.matrix.Mul(c.joints[j])
					}
				}
			}
			var weights []float32
			if p.morphed {
				weights = weightsOf(p.node)
			}
			c.Fail(f.handle, "a model", p.mesh.Deform(c.joints, weights))
		}
		p.centered = p.matrix == math32.Mat4Identity()
	}
}

func (f *posed) close() {
	for _, p := range f.parts {
		if p.source != nil {
			p.mesh.Close()
		}
	}
}

// newPart returns one primitive of a node, undeformed.
func newPart(data *asset.Model, node int, p asset.Primitive, mesh *render.Mesh) part {
	n := &data.Nodes[node]
	made := part{mesh: mesh, node: node, skinned: n.Skinned(p.Mesh), morphed: len(p.Mesh.Targets) > 0 && len(n.Weights) > 0}
	if made.skinned || made.morphed {
		made.source = mesh
	}
	return made
}

// posedFor returns e's own model in its present pose, or nil if it is not animated.
func (m *extractor) posedFor(e ecs.Entity, h library.Model, parts []part) *posed {
	if !m.scene.Tools().Posed(e, scene.PoseClips) || len(parts) == 0 {
		return nil
	}
	m.reposed = append(m.reposed, e)
	return m.cache.newPosed(h, m.scene.Assets().Model(h), parts)
}

// animate poses the entities whose pose came, changed or went, or moves between steps.
func (m *extractor) animate() {
	m.reposed = m.poseChanges(m.reposed)
	slices.Sort(m.reposed)
	m.reposed = slices.Compact(m.reposed)
	for _, e := range m.reposed {
		if s := m.drawables.Get(e); s.entity == e && m.models.Has(e) && (s.posed() != nil) != m.scene.Tools().Posed(e, scene.PoseClips) {
			m.add(e, m.models.Read(e))
		}
	}
	m.reposed = slices.DeleteFunc(m.reposed, func(e ecs.Entity) bool {
		s := m.drawables.Get(e)
		if s.entity != e || s.posed() == nil {
			return true
		}
		if pose := m.scene.DrawnPose(e); pose != nil {
			m.cache.apply(s.posed(), pose.Matrices(), pose.Weights)
		}
		m.Queue(e)
		return !m.scene.Tools().PoseMoves(e)
	})
}
