package geometry

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/graph"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/vk"
)

//go:generate go run ../../cmd/ingot-shader deform.glsl
//go:embed deform.shader
var deformShader []byte

var deformKernel = program.NewKernel(deformShader, program.Mirrored[deformBlock]("Deformation"), program.Named("Rig"), program.Named("Posture"),
	program.Named("Positions"), program.Named("Normals"), program.Named("Tangents"))

// deformation is the state of a mesh that NewDeformable made.
type deformation struct {
	rig     *rig
	block   deformBlock
	posture []float32
	queued  bool
}

// deformBlock mirrors Deformation.
type deformBlock struct{ vertexCount, targetCount, skinned, hasNormals, hasTangents uint32 }

// NewDeformable returns a copy of a mesh that has joints or morph targets.
func (s *Store) NewDeformable(source *Mesh) (*Mesh, error) {
	if source.rig == nil {
		return nil, errors.New("the mesh has no joints or morph targets to deform it by; draw it as it is")
	}
	m := s.NewMesh()
	m.bounds, m.deformation = source.bounds, &deformation{rig: source.rig, block: deformBlock{vertexCount: uint32(source.rig.vertices)}}
	if source.isEmpty() {
		return m, nil
	}
	from, last := source.block, source.levels[len(source.levels)-1]
	want, indices := from.layout, uint64(last.first+last.count)
	want.deformable = true
	if err := m.makeRoom(want, source.count, indices); err != nil {
		return nil, err
	}
	s.dev.Barrier(gpu.TransferWrite, gpu.TransferRead)
	s.dev.Copy(&m.block.indices.columns[0].Buffer, int(4*m.indices.Offset), from.indices.columns[0].part(source.indices.Offset, indices))
	for a := range from.vertices.columns {
		if c := &from.vertices.columns[a]; c.stride != 0 {
			s.dev.Copy(&m.block.vertices.columns[a].Buffer, int(m.vertices.Offset*c.stride), c.part(source.vertices.Offset, source.count))
		}
	}
	m.count, m.levels = source.count, slices.Clone(source.levels)
	m.deformation.block.hasNormals, m.deformation.block.hasTangents = vk.Bool(!want.absent.Has(host.Normal)), vk.Bool(!want.absent.Has(host.Tangent))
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
		d.queued, m.store.deforming = true, append(m.store.deforming, m)
	}
	m.SetBounds(d.rig.bounds(joints, weights))
	return nil
}

// deformStep runs the deformations since the last frame.
type deformStep Store

func (step *deformStep) Record(*graph.Graph) error {
	s := (*Store)(step)
	for n := len(s.deforming); n > 0; n-- {
		m := s.deforming[n-1]
		if d := m.deformation; d != nil {
			if err := s.deform(m, d); err != nil {
				return err
			}
			d.queued = false
		}
		s.deforming[n-1], s.deforming = nil, s.deforming[:n-1]
	}
	return nil
}

func (s *Store) deform(m *Mesh, d *deformation) error {
	if d.rig.data.Handle == 0 || m.isEmpty() {
		return nil
	}
	posture, err := s.dev.Stage(gpu.Bytes(d.posture))
	if err != nil {
		return err
	}
	block, err := gpu.StageBlock(s.dev, &d.block)
	if err != nil {
		return err
	}
	written := func(a host.Attribute) gpu.Resource {
		if m.block.absent.Has(a) {
			a = host.Position // something must be bound
		}
		return m.block.vertices.columns[a].part(m.vertices.Offset, m.count)
	}
	return s.programs.Dispatch(deformKernel, groupsFor(d.rig.vertices), block, d.rig.data.Whole(), posture,
		written(host.Position), written(host.Normal), written(host.Tangent))
}
