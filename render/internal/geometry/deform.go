package geometry

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
)

// deformation is the state of a mesh that NewDeformable made.
type deformation struct {
	rig     *rig
	posture []math32.Vector4 // its part of Postures in deform.glsl
	targets int              // that have a weight
	queued  bool
}

// NewDeformable returns a copy of a mesh that has joints or morph targets.
func (s *Store) NewDeformable(source *Mesh) (*Mesh, error) {
	if source.rig == nil {
		return nil, errors.New("the mesh has no joints or morph targets to deform it by; draw it as it is")
	}
	m := s.NewMesh()
	m.bounds, m.deformation = source.bounds, &deformation{rig: source.rig}
	if source.isEmpty() {
		return m, nil
	}
	from, last := source.block, source.levels[len(source.levels)-1]
	want, indices := from.layout, uint64(last.first+last.count)
	want.deformable = true
	if err := m.makeRoom(want, source.count, indices); err != nil {
		return nil, err
	}
	if s.uploaded {
		s.dev.Barrier(gpu.TransferWrite, gpu.TransferRead)
		s.uploaded = false
	}
	s.dev.Copy(&m.block.indices.columns[0].Buffer, int(4*m.indices.Offset), from.indices.columns[0].part(source.indices.Offset, indices))
	for a := range from.vertices.columns {
		if c := &from.vertices.columns[a]; c.stride != 0 {
			s.dev.Copy(&m.block.vertices.columns[a].Buffer, int(m.vertices.Offset*c.stride), c.part(source.vertices.Offset, source.count))
		}
	}
	m.count, m.levels = source.count, slices.Clone(source.levels)
	return m, nil
}

// Deform has the next frame morph and skin a mesh from NewDeformable.
func (m *Mesh) Deform(joints []math32.Matrix4, weights []float32) error {
	d := m.deformation
	switch {
	case d == nil:
		return errors.New("the mesh cannot be deformed; make one that can with NewDeformable")
	case d.rig.data.Handle == 0:
		return errors.New("the mesh's source was updated or closed; make another with NewDeformable")
	case len(joints) > 0 && len(d.rig.joints) == 0:
		return fmt.Errorf("%d joints for a mesh that has none; pass nil", len(joints))
	case len(joints) > 0 && len(joints) < d.rig.jointCount:
		return fmt.Errorf("%d joints for a mesh that uses %d; give a matrix for each", len(joints), d.rig.jointCount)
	case len(weights) > 0 && len(weights) != len(d.rig.targets):
		return fmt.Errorf("%d weights for %d morph targets; give one for each, or none", len(weights), len(d.rig.targets))
	}
	d.posture = slices.Grow(d.posture[:0], len(d.rig.targets)+jointRows*len(d.rig.joints))
	for i, w := range weights {
		if w != 0 {
			d.posture = append(d.posture, math32.Vector4{X: float32(i), Y: w})
		}
	}
	d.targets = len(d.posture)
	if morphs := d.rig.morphs(weights); len(joints) == 0 {
		m.SetBounds(math32.Box3{Min: d.rig.rest.Min.Add(morphs.Min), Max: d.rig.rest.Max.Add(morphs.Max)})
	} else {
		d.posture = d.posture[:d.targets+jointRows*len(d.rig.joints)]
		m.SetBounds(d.rig.skin(d.posture[d.targets:], joints, morphs))
	}
	if !d.queued && !m.isEmpty() {
		m.store.deformer.queue(m)
	}
	return nil
}
