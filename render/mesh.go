package render

import (
	"errors"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/geometry"
)

// Mesh is geometry on the GPU. Meshes with the same attributes share buffers, and so share draw calls.
type Mesh struct {
	r   *Renderer
	gpu *geometry.Mesh
}

func (m *Mesh) inner() *geometry.Mesh {
	if m == nil {
		return nil
	}
	return m.gpu
}

// NewMesh copies geometry to the GPU, with its levels of detail. It keeps no reference to data.
func (r *Renderer) NewMesh(data *asset.Mesh) (*Mesh, error) {
	if err := r.usable(); err != nil {
		return nil, err
	}
	m := &Mesh{r, r.meshes.NewMesh()}
	r.open[m] = struct{}{}
	if err := m.Update(data); err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}

// Update replaces the geometry, and with it the bounds, for every instance of the mesh.
// Data that is refused leaves the mesh as it was.
func (m *Mesh) Update(data *asset.Mesh) error {
	if err := m.r.owns(m, "mesh"); err != nil {
		return err
	}
	if data == nil {
		return errors.New("the mesh data is nil")
	}
	if err := m.gpu.Update(data); err != nil {
		return err
	}
	return m.r.dev.SubmitIfFull()
}

// SetBounds replaces the box, in the mesh's own space, by which its instances are culled.
// A mesh needs a larger one if a shader moves its vertices outside their box.
func (m *Mesh) SetBounds(b math32.Box3) { m.gpu.SetBounds(b) }

// Close releases the mesh. Instances that still have it draw nothing.
func (m *Mesh) Close() {
	if m.r.disown(m) {
		m.gpu.Close()
	}
}

// NewDeformable returns a copy of a mesh that has joints or morph targets, for [Mesh.Deform].
// Make one for each pose that is shown at once. It is drawn like any mesh, with any material.
// The copies of a mesh are deformed together, and share draw calls.
//
// Once source is updated or closed, the copy keeps its last shape and cannot be deformed.
func (r *Renderer) NewDeformable(source *Mesh) (*Mesh, error) {
	if err := r.owns(source, "mesh"); err != nil {
		return nil, err
	}
	made, err := r.meshes.NewDeformable(source.gpu)
	if err != nil {
		return nil, err
	}
	m := &Mesh{r, made}
	r.open[m] = struct{}{}
	return m, nil
}

// Deform shapes a mesh from [Renderer.NewDeformable], on the GPU, in the next frame. It adds each
// morph target times its weight, and then skins by joints, as from [asset.Skin.AppendMatrices].
// Either may be empty, to leave that step out. The bounds follow. It keeps neither slice.
func (m *Mesh) Deform(joints []math32.Matrix4, weights []float32) error {
	if err := m.r.owns(m, "mesh"); err != nil {
		return err
	}
	return m.gpu.Deform(joints, weights)
}
