package geometry

import (
	"fmt"
	"math"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/program"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Mesh is geometry on the GPU.
type Mesh struct {
	store  *Store
	serial int
	lease          // zero if it draws nothing
	levels []level // of detail, from the finest
	count  uint64  // of vertices
	bounds math32.Box3
	// batches counts those that have it. Scenes need not hear of changes to a mesh that none has.
	batches int
	changed int // the store's boundsRevision when they were last told of it
	edits   int // of its vertices or bounds

	rig         *rig         // nil without joints or morph targets
	deformation *deformation // nil unless NewDeformable made it
}

// level is a run of the mesh's indices, and how far its surface strays from the finest.
type level struct {
	first, count uint32
	err          float32
}

var topologies = map[asset.Topology]vk.PrimitiveTopology{
	asset.Triangles: vk.PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
	asset.Lines:     vk.PRIMITIVE_TOPOLOGY_LINE_LIST,
	asset.Points:    vk.PRIMITIVE_TOPOLOGY_POINT_LIST,
}

// NewMesh returns an empty mesh.
func (s *Store) NewMesh() *Mesh { return &Mesh{store: s, serial: s.nextSerial()} }

// Update replaces the geometry and the bounds. Data that is refused leaves the mesh as it was.
func (m *Mesh) Update(data *asset.Mesh) error {
	if err := data.Validate(); err != nil {
		return err
	}
	d := m.store.dev
	g, err := newRig(d, data)
	if err == nil {
		err = m.upload(data)
	}
	if err != nil {
		g.free(d)
		return fmt.Errorf("mesh %q: %w", data.Name, err)
	}
	m.rig.free(d)
	m.rig, m.deformation = g, nil
	m.SetBounds(data.Bounds())
	return nil
}

func (m *Mesh) upload(data *asset.Mesh) error {
	d, vertices := m.store.dev, uint64(len(data.Positions))
	if most := min(uint64(d.Limits.MaxDrawIndexedIndexValue)+1, math.MaxInt32); vertices > most {
		return fmt.Errorf("%d vertices are over the %d that %s can index; split the mesh", vertices, most, d.Name)
	}
	defer m.reorder(m.block, len(m.levels))
	if len(data.Indices) == 0 {
		m.move(lease{})
		return nil
	}
	columns := [host.AttributeCount][]byte{
		host.Position: gpu.Bytes(data.Positions), host.Normal: gpu.Bytes(data.Normals), host.Tangent: gpu.Bytes(data.Tangents),
		host.UV: gpu.Bytes(data.UVs), host.UV2: gpu.Bytes(data.UVs2), host.VertexColor: gpu.Bytes(data.Colors),
	}
	want, indices, size := layout{topology: topologies[data.Topology]}, len(data.Indices), 0
	for a, bytes := range columns {
		if size += len(bytes); len(bytes) == 0 {
			want.absent |= 1 << a
		}
	}
	for _, lod := range data.LODs {
		indices += len(lod.Indices)
	}
	memory, staged, err := d.Scratch(size + 4*indices)
	if err == nil {
		err = m.makeRoom(want, vertices, uint64(indices))
	}
	if err != nil {
		return err
	}
	send := func(to *column, row uint64, bytes []byte) {
		if staged.Size = uint64(len(bytes)); len(bytes) > 0 {
			memory = memory[copy(memory, bytes):]
			d.Copy(&to.Buffer, int(row*to.stride), staged)
			staged.Offset += staged.Size
		}
	}
	for a, bytes := range columns {
		send(&m.block.vertices.columns[a], m.vertices.Offset, bytes)
	}
	first := uint32(0)
	m.count, m.store.uploaded = vertices, true
	for i := -1; i < len(data.LODs); i++ {
		lod := asset.LOD{Indices: data.Indices}
		if i >= 0 {
			lod = data.LODs[i]
		}
		send(&m.block.indices.columns[0], m.indices.Offset+uint64(first), gpu.Bytes(lod.Indices))
		m.levels = append(m.levels, level{first, uint32(len(lod.Indices)), lod.Error})
		first += uint32(len(lod.Indices))
	}
	return nil
}

// makeRoom keeps the mesh where it is if it still fits. One that has outgrown its place gets room to spare.
func (m *Mesh) makeRoom(want layout, vertices, indices uint64) error {
	l := m.lease
	if l.block != nil && l.block.layout == want {
		if vertices <= l.vertices.Size && indices <= l.indices.Size {
			m.store.dev.Barrier(gpu.Anything, gpu.TransferWrite)
			m.levels = m.levels[:0]
			return nil
		}
		vertices, indices = vertices+vertices/2, indices+indices/2
	}
	l, err := m.store.place(want, vertices, indices)
	if err == nil {
		m.store.beforeWrite()
		m.move(l)
	}
	return err
}

func (m *Mesh) move(to lease) {
	m.store.release(m.lease)
	m.lease, m.levels = to, m.levels[:0]
}

// reorder has scenes rebuild their draw lists, unless the mesh still has that block and so many levels.
func (m *Mesh) reorder(was *block, levels int) {
	if m.batches > 0 && (m.block != was || len(m.levels) != levels) {
		m.store.revision++
	}
}

// SetBounds replaces the box, in the mesh's own space, by which its instances are culled.
func (m *Mesh) SetBounds(b math32.Box3) {
	const huge = 1e18 // an infinite side would make the centre NaN
	limit := math32.Vec3(huge, huge, huge)
	m.bounds = math32.Box3{Min: b.Min.Max(limit.Neg()).Min(limit), Max: b.Max.Max(limit.Neg()).Min(limit)}
	if m.edits++; m.batches > 0 {
		m.store.boundsRevision++
		m.changed = m.store.boundsRevision
	}
}

// Bounds returns the box that was last set.
func (m *Mesh) Bounds() math32.Box3 { return m.bounds }

// Close releases the mesh, which then draws nothing.
func (m *Mesh) Close() {
	defer m.reorder(m.block, len(m.levels))
	m.move(lease{})
	m.rig.free(m.store.dev)
	m.rig, m.deformation = nil, nil
}

func (m *Mesh) isEmpty() bool { return m == nil || m.block == nil }

// Key returns that of the pipeline which draws the mesh, which may be nil.
func (m *Mesh) Key(t program.Target, state material.State) program.Key {
	key := program.Triangles(t, state)
	if !m.isEmpty() {
		key.Topology, key.Absent = m.block.topology, m.block.absent
	}
	return key
}

// levelFor returns the coarsest level that strays no farther than tolerance.
func (m *Mesh) levelFor(tolerance float32) (i int) {
	for i+1 < len(m.levels) && m.levels[i+1].err <= tolerance {
		i++
	}
	return i
}
