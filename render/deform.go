package render

import (
	"errors"
	"fmt"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// deformation is the state of a mesh that NewDeformable made.
type deformation struct {
	rig     *rig
	block   deformBlock
	posture []float32
	queued  bool
}

// deformBlock mirrors Deformation.
type deformBlock struct {
	vertexCount, targetCount, skinned uint32
	positions, normals, tangents      uint32
}

// NewDeformable returns a copy of a mesh that has joints or morph targets, for [Mesh.Deform].
// Make one for each pose that is shown at once. It is drawn like any mesh, with any material.
//
// Once source is updated or closed, the copy keeps its last shape and cannot be deformed.
func (r *Renderer) NewDeformable(source *Mesh) (*Mesh, error) {
	if err := r.owns(source, "mesh"); err != nil {
		return nil, err
	}
	if source.rig == nil {
		return nil, errors.New("the mesh has no joints or morph targets to deform it by; draw it as it is")
	}
	m := &Mesh{
		r: r, serial: r.nextSerial(), buffer: gpu.Buffer{Usage: source.buffer.Usage | vk.BUFFER_USAGE_STORAGE_BUFFER_BIT},
		streams: source.streams, indexCount: source.indexCount, topology: source.topology, bounds: source.bounds,
	}
	if err := r.dev.Allocate(&m.buffer, source.buffer.Size); err != nil {
		return nil, err
	}
	r.dev.Barrier(gpu.TransferWrite, gpu.TransferRead)
	r.dev.Copy(&m.buffer, 0, source.buffer.Whole())
	m.deformation = &deformation{rig: source.rig, block: deformBlock{
		vertexCount: uint32(source.rig.vertices),
		positions:   m.streams[0].firstWord(), normals: m.streams[1].firstWord(), tangents: m.streams[2].firstWord(),
	}}
	r.open[m] = struct{}{}
	return m, nil
}

// firstWord is 0, where the indices are, for an attribute that the mesh lacks.
func (s vertexStream) firstWord() uint32 { return vk.Bool(s.stride != 0) * uint32(s.offset/4) }

// Deform shapes a mesh from [Renderer.NewDeformable], on the GPU, in the next frame. It adds each
// morph target times its weight, and then skins by joints, as from [asset.Skin.AppendMatrices].
// Either may be empty, to leave that step out. The bounds follow. It keeps neither slice.
func (m *Mesh) Deform(joints []math32.Matrix4, weights []float32) error {
	if err := m.r.owns(m, "mesh"); err != nil {
		return err
	}
	d := m.deformation
	switch {
	case d == nil:
		return errors.New("the mesh cannot be deformed; make one that can with NewDeformable")
	case d.rig.data.Handle == 0:
		return errors.New("the mesh's source was updated or closed; make another with NewDeformable")
	case len(joints) > 0 && len(d.rig.joints) == 0:
		return fmt.Errorf("%d joints for a mesh that has none; pass nil", len(joints))
	case len(joints) > 0 && len(joints) < len(d.rig.joints):
		return fmt.Errorf("%d joints for a mesh that uses %d; give a matrix for each", len(joints), len(d.rig.joints))
	case len(weights) > 0 && len(weights) != len(d.rig.targets):
		return fmt.Errorf("%d weights for %d morph targets; give one for each, or none", len(weights), len(d.rig.targets))
	}
	d.posture = d.posture[:0]
	if size := 2*len(d.rig.targets) + len(math32.Matrix4{})*len(d.rig.joints) + 1; cap(d.posture) < size {
		d.posture = make([]float32, 0, size)
	}
	for i, w := range weights {
		if w != 0 {
			d.posture = append(d.posture, float32(i), w)
		}
	}
	d.block.targetCount, d.block.skinned = uint32(len(d.posture)/2), vk.Bool(len(joints) > 0)
	for i := range min(len(joints), len(d.rig.joints)) {
		d.posture = append(d.posture, joints[i][:]...)
	}
	d.posture = append(d.posture, 0) // a buffer cannot be empty
	if !d.queued {
		d.queued, m.r.deforming = true, append(m.r.deforming, m)
	}
	m.SetBounds(d.rig.bounds(joints, weights))
	return nil
}

// deformMeshes records the deformations since the last frame. The caller places the barriers.
func (r *Renderer) deformMeshes() error {
	for n := len(r.deforming); n > 0; n-- {
		m := r.deforming[n-1]
		if d := m.deformation; d != nil {
			if err := r.deform(m, d); err != nil {
				return err
			}
			d.queued = false
		}
		r.deforming[n-1], r.deforming = nil, r.deforming[:n-1]
	}
	return nil
}

func (r *Renderer) deform(m *Mesh, d *deformation) (err error) {
	if d.rig.data.Handle == 0 {
		return nil
	}
	to := &r.supplies
	to.rig, to.vertices = d.rig.data.Whole(), m.buffer.Whole()
	if to.posture, err = r.dev.Stage(gpu.Bytes(d.posture)); err != nil {
		return err
	}
	if err := supply(r, &to.deformation, &d.block); err != nil {
		return err
	}
	return r.dispatch(r.kernels.deform, (d.rig.vertices+r.kernels.groupSize-1)/r.kernels.groupSize)
}
