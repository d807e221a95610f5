package render

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Mesh is geometry on the GPU.
type Mesh struct {
	r          *Renderer
	serial     int
	buffer     gpu.Buffer // the indices, then each attribute
	streams    [len(attributes)]vertexStream
	indexCount uint32
	topology   vk.PrimitiveTopology
	bounds     math32.Box3

	rig         *rig         // nil without joints or morph targets
	deformation *deformation // nil unless NewDeformable made it
}

// vertexStream says where an attribute is. A stride of 0 repeats one value for every vertex.
type vertexStream struct{ offset, stride uint64 }

// attribute is something of a mesh that a vertex stage can ask for by name.
type attribute struct {
	name     string
	format   vk.Format
	data     func(*asset.Mesh) (bytes []byte, stride uintptr)
	fallback math32.Vector4
}

func column[T any](values []T) ([]byte, uintptr) { return gpu.Bytes(values), unsafe.Sizeof(values[0]) }

var attributes = [...]attribute{
	{name: "position", format: vk.FORMAT_R32G32B32_SFLOAT, data: func(m *asset.Mesh) ([]byte, uintptr) { return column(m.Positions) }},
	{name: "normal", format: vk.FORMAT_R32G32B32_SFLOAT, data: func(m *asset.Mesh) ([]byte, uintptr) { return column(m.Normals) }},
	{name: "tangent", format: vk.FORMAT_R32G32B32A32_SFLOAT, data: tangents},
	{name: "uv", format: vk.FORMAT_R32G32_SFLOAT, data: func(m *asset.Mesh) ([]byte, uintptr) { return column(m.UVs) }},
	{name: "uv2", format: vk.FORMAT_R32G32_SFLOAT, data: func(m *asset.Mesh) ([]byte, uintptr) { return column(m.UVs2) }},
	{
		name: "color", format: vk.FORMAT_R32G32B32A32_SFLOAT, data: func(m *asset.Mesh) ([]byte, uintptr) { return column(m.Colors) },
		fallback: math32.Vec4(1, 1, 1, 1),
	},
}

// noSurface is the tangent by which ingot/standard_fragment.glsl knows points and lines without normals.
var noSurface = []math32.Vector4{{W: 2}}

func tangents(m *asset.Mesh) (bytes []byte, stride uintptr) {
	if m.Topology != asset.Triangles && len(m.Normals) == 0 && len(m.Tangents) == 0 {
		return gpu.Bytes(noSurface), 0
	}
	return column(m.Tangents)
}

var topologies = map[asset.Topology]vk.PrimitiveTopology{
	asset.Triangles: vk.PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
	asset.Lines:     vk.PRIMITIVE_TOPOLOGY_LINE_LIST,
	asset.Points:    vk.PRIMITIVE_TOPOLOGY_POINT_LIST,
}

// NewMesh copies geometry to the GPU. It keeps no reference to data.
func (r *Renderer) NewMesh(data *asset.Mesh) (*Mesh, error) {
	if err := r.usable(); err != nil {
		return nil, err
	}
	m := &Mesh{r: r, serial: r.nextSerial(), buffer: gpu.Buffer{Usage: vk.BUFFER_USAGE_VERTEX_BUFFER_BIT | vk.BUFFER_USAGE_INDEX_BUFFER_BIT}}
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
	if err := data.Validate(); err != nil {
		return err
	}
	g, err := newRig(m.r.dev, data)
	if err == nil {
		err = m.upload(data)
	}
	if err != nil {
		g.free(m.r.dev)
		return fmt.Errorf("mesh %q: %w", data.Name, err)
	}
	m.rig.free(m.r.dev)
	m.rig, m.deformation = g, nil
	m.indexCount, m.topology = uint32(len(data.Indices)), topologies[data.Topology]
	m.SetBounds(data.Bounds())
	return m.r.dev.SubmitIfFull()
}

func (m *Mesh) upload(data *asset.Mesh) error {
	d := m.r.dev
	if most := uint64(d.Limits.MaxDrawIndexedIndexValue) + 1; uint64(len(data.Positions)) > most {
		return fmt.Errorf("%d vertices are over the %d that %s can index; split the mesh", len(data.Positions), most, d.Name)
	}
	parts := [1 + len(attributes)][]byte{gpu.Bytes(data.Indices)}
	var streams [len(attributes)]vertexStream
	size := len(parts[0])
	for i := range attributes {
		bytes, stride := attributes[i].data(data)
		if len(bytes) == 0 {
			bytes, stride = gpu.Bytes(unsafe.Slice(&attributes[i].fallback, 1)), 0
		}
		parts[1+i], streams[i] = bytes, vertexStream{uint64(size), uint64(stride)}
		size += len(bytes)
	}
	memory, from, err := d.Scratch(size)
	if err != nil {
		return err
	}
	for _, part := range parts {
		memory = memory[copy(memory, part):]
	}
	if m.buffer.Handle == 0 {
		err = d.Allocate(&m.buffer, size) // most meshes never change, so leave no room
	} else if err = d.Reserve(&m.buffer, size); err == nil {
		d.Barrier(gpu.Anything, gpu.TransferWrite)
	}
	if err == nil {
		d.Copy(&m.buffer, 0, from)
		d.NameBuffer(&m.buffer, data.Name)
		m.streams = streams
	}
	return err
}

// SetBounds replaces the box, in the mesh's own space, by which its instances are culled.
// A mesh needs a larger one if a shader moves its vertices outside their box.
func (m *Mesh) SetBounds(b math32.Box3) {
	const huge = 1e18 // an infinite side would make the centre NaN
	limit := math32.Vec3(huge, huge, huge)
	m.bounds = math32.Box3{Min: b.Min.Max(limit.Neg()).Min(limit), Max: b.Max.Max(limit.Neg()).Min(limit)}
	m.r.revision++
}

// Close releases the mesh. Instances that still have it draw nothing.
func (m *Mesh) Close() {
	if m.r.disown(m) {
		m.r.dev.Free(&m.buffer)
		m.rig.free(m.r.dev)
		m.indexCount, m.rig, m.deformation = 0, nil, nil
		m.r.revision++
	}
}
