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

// figure is a model in a pose: at rest, for all that share it, or an entity's own.
type figure struct {
	handle      library.Model
	data        *asset.Model
	pose, spare *asset.Pose
	parts       []part
	shown       scene.Animator
}

// newFigure copies parts, and gives each that deforms a mesh of its own.
func (c *meshes) newFigure(h library.Model, data *asset.Model, parts []part) *figure {
	f := &figure{handle: h, data: data, pose: asset.NewPose(data), spare: asset.NewPose(data), parts: slices.Clone(parts)}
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

// apply brings a figure's matrices and meshes to its pose.
func (c *meshes) apply(f *figure) {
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

func (f *figure) close() {
	if f == nil {
		return
	}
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

// figureFor returns e's own figure in its present pose, or nil if it is not animated.
func (m *mirror) figureFor(e ecs.Entity, h library.Model, parts []part) *figure {
	a := m.animators.Read(e)
	if a == nil || len(parts) == 0 {
		return nil
	}
	f := m.cache.newFigure(h, m.scene.Assets().Model(h), parts)
	m.pose(f, a)
	return f
}

func (m *mirror) pose(f *figure, a *scene.Animator) {
	f.shown = *a
	a.Pose(f.data, f.pose, f.spare)
	m.cache.apply(f)
}

// animate poses the entities whose Animator came or changed.
func (m *mirror) animate() {
	for e, a := range m.animated.All() {
		switch s, model := m.shown.Get(e).several, m.models.Read(e); {
		case model == nil:
		case s == nil || s.figure == nil:
			m.add(e, model)
		case s.figure.shown != *a || math.Signbit(float64(s.figure.shown.Time)) != math.Signbit(float64(a.Time)): // see Playback.Time
			m.pose(s.figure, a)
			m.Queue(e)
		}
	}
}
