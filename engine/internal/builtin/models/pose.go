package models

import (
	"math"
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
	handle      library.Model
	data        *asset.Model
	pose, spare *asset.Pose
	parts       []part
	animator    scene.Animator // that it was last posed by
}

// newPosed copies parts, and gives each that deforms a mesh of its own.
func (c *cache) newPosed(h library.Model, data *asset.Model, parts []part) *posed {
	f := &posed{handle: h, data: data, pose: asset.NewPose(data), spare: asset.NewPose(data), parts: slices.Clone(parts)}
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
func (c *cache) apply(f *posed) {
	world := f.pose.World()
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
				weights = f.pose.Nodes[p.node].Weights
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
	a := m.animators.Read(e)
	if a == nil || len(parts) == 0 {
		return nil
	}
	f := m.cache.newPosed(h, m.scene.Assets().Model(h), parts)
	m.pose(f, a)
	return f
}

func (m *extractor) pose(f *posed, a *scene.Animator) {
	f.animator = *a
	a.Pose(f.data, f.pose, f.spare)
	m.cache.apply(f)
}

// animate poses the entities whose Animator came, changed or went.
func (m *extractor) animate() {
	for e := range m.animated.Removed() {
		if s := m.drawables.Get(e); s.entity == e && s.posed() != nil && !m.animators.Has(e) {
			m.add(e, m.models.Read(e))
		}
	}
	for e, a := range m.animated.All() {
		switch f, model := m.drawables.Get(e).posed(), m.models.Read(e); {
		case model == nil:
		case f == nil:
			m.add(e, model)
		case f.animator != *a || math.Signbit(float64(f.animator.Time)) != math.Signbit(float64(a.Time)): // see Playback.Time
			m.pose(f, a)
			m.Queue(e)
		}
	}
}
