package render

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

// Model is the default scene of an [asset.Model] on the GPU, shaped as it is when no clip plays.
// Any number of scenes can show it any number of times, with [Scene.AddModel].
type Model struct {
	parts     []modelPart
	meshes    []*Mesh
	materials []*Material
}

type modelPart struct {
	mesh     *Mesh
	material *Material
	matrix   math32.Matrix4
}

// NewModel copies a model's meshes to the GPU, with [PBR] materials. Its lights and cameras are
// left out. Its images are copied when they are first drawn, and must not change.
func (r *Renderer) NewModel(data *asset.Model) (*Model, error) {
	if err := r.usable(); err != nil {
		return nil, err
	}
	if data == nil {
		return nil, errors.New("the model is nil; get one from asset.Load or asset.NewModel")
	}
	b := modelBuilder{
		Model: new(Model), r: r, data: data, world: asset.NewPose(data).World(),
		meshOf: map[*asset.Mesh]*Mesh{}, materialOf: map[*asset.Material]*Material{}, deformed: map[nodeMesh]*Mesh{},
	}
	for i, matrix := range data.Walk() {
		node := &data.Nodes[i]
		for p, instance := range node.Parts() {
			if err := b.add(node, p, asset.Placed(matrix, instance)); err != nil {
				b.Close()
				return nil, fmt.Errorf("node %d %q: %w", i, node.Name, err)
			}
		}
	}
	return b.Model, nil
}

// Close releases the model's meshes and materials. Its instances then draw nothing.
func (m *Model) Close() {
	for _, mesh := range m.meshes {
		mesh.Close()
	}
	for _, material := range m.materials {
		material.Close()
	}
}

type modelBuilder struct {
	*Model
	r          *Renderer
	data       *asset.Model
	world      []math32.Matrix4
	meshOf     map[*asset.Mesh]*Mesh
	materialOf map[*asset.Material]*Material
	deformed   map[nodeMesh]*Mesh // which a node's instances share
}

type nodeMesh struct {
	node *asset.Node
	mesh *asset.Mesh
}

func (b *modelBuilder) add(node *asset.Node, p asset.Primitive, matrix math32.Matrix4) (err error) {
	if b.meshOf[p.Mesh] == nil {
		if b.meshOf[p.Mesh], err = b.r.NewMesh(p.Mesh); err != nil {
			return err
		}
		b.meshes = append(b.meshes, b.meshOf[p.Mesh])
	}
	surface := cmp.Or(p.Material, b.data.DefaultMaterial)
	if surface != nil && b.materialOf[surface] == nil {
		if b.materialOf[surface], err = b.r.NewMaterial(PBR(*surface, PBROptions{}), MaterialOptions{}); err != nil {
			return err
		}
		b.materials = append(b.materials, b.materialOf[surface])
	}
	b.parts = append(b.parts, modelPart{b.meshOf[p.Mesh], b.materialOf[surface], matrix})
	return b.deform(&b.parts[len(b.parts)-1], node, p.Mesh)
}

// deform gives a part a mesh of its own, if a skin or a morph weight moves it.
func (b *modelBuilder) deform(part *modelPart, node *asset.Node, source *asset.Mesh) (err error) {
	var weights []float32
	if len(source.Targets) > 0 && slices.ContainsFunc(node.Weights, func(w float32) bool { return w != 0 }) {
		weights = node.Weights
	}
	var joints []math32.Matrix4
	if node.Skinned(source) {
		// All that counts of the node's transform is whether it reverses the winding.
		mirrored := part.matrix.Determinant() < 0
		part.matrix, joints = math32.Mat4Identity(), node.Skin.AppendMatrices(nil, b.world)
		if mirrored {
			part.matrix[0] = -1
			for i := range joints {
				joints[i] = part.matrix.Mul(joints[i])
			}
		}
	}
	if weights == nil && joints == nil {
		return nil
	}
	key := nodeMesh{node, source}
	if made := b.deformed[key]; made != nil {
		part.mesh = made
		return nil
	}
	if part.mesh, err = b.r.NewDeformable(part.mesh); err != nil {
		return err
	}
	b.meshes, b.deformed[key] = append(b.meshes, part.mesh), part.mesh
	return part.mesh.Deform(joints, weights)
}

// ModelInstance is a [Model] placed in a scene. Once it is removed, its methods do nothing.
type ModelInstance struct {
	scene     *Scene
	model     *Model
	instances []Instance // one for each part
}

// AddModel adds an instance for each mesh that a model draws. It panics if the model is another renderer's.
func (s *Scene) AddModel(m *Model, t Transform) *ModelInstance {
	placed := &ModelInstance{scene: s, model: m, instances: make([]Instance, len(m.parts))}
	for n, p := range m.parts {
		placed.instances[n] = s.Add(InstanceOptions{Mesh: p.mesh, Material: p.material})
	}
	placed.SetTransform(t)
	return placed
}

// SetTransform moves the whole model.
func (m *ModelInstance) SetTransform(t Transform) {
	whole := t.pose().Matrix()
	for n, i := range m.instances {
		m.scene.SetMatrix(i, whole.Mul(m.model.parts[n].matrix))
	}
}

// Instances yields its instances, in the order of [asset.Model.Primitives], for [Scene.SetLook] and the like.
func (m *ModelInstance) Instances() iter.Seq[Instance] { return slices.Values(m.instances) }

// Remove takes it out of its scene.
func (m *ModelInstance) Remove() {
	for _, i := range m.instances {
		m.scene.Remove(i)
	}
	m.instances = nil
}
