package geometry

import (
	_ "embed"
	"slices"
	"unsafe"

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

var deformKernel = program.NewKernel(deformShader, program.Mirrored[deformBlock]("Deformation"), program.Mirrored[copyRow]("Copies.copies"),
	program.Named("Rig"), program.Named("Postures"), program.Named("Positions"), program.Named("Normals"), program.Named("Tangents"))

// deformBlock mirrors Deformation.
type deformBlock struct{ vertexCount, copyCount, hasNormals, hasTangents uint32 }

// copyRow mirrors an item of Copies.
type copyRow struct{ firstVertex, posture, targetCount, skinned uint32 }

// deformer runs the deformations since the last frame, in one dispatch for all the copies of a mesh that are in a block.
type deformer struct {
	programs *program.Cache
	groups   []copyGroup // past its length, each keeps its room
	postures gpu.Buffer
}

// copyGroup is the meshes of one dispatch.
type copyGroup struct {
	rig    *rig
	block  *block
	meshes []*Mesh
}

func (df *deformer) queue(m *Mesh) {
	g := m.deformation.rig
	at := slices.IndexFunc(g.groups, func(i int) bool { return df.groups[i].block == m.block })
	if at < 0 {
		n := len(df.groups)
		at, g.groups, df.groups = len(g.groups), append(g.groups, n), slices.Grow(df.groups, 1)[:n+1]
		df.groups[n].rig, df.groups[n].block = g, m.block
	}
	group := &df.groups[g.groups[at]]
	group.meshes, m.deformation.queued = append(group.meshes, m), true
}

// addPass sends the postures to the device's own memory, as each is read by many vertices. They stay queued until the pass has run.
func (df *deformer) addPass(g *graph.Graph, vertices graph.Memory) {
	d, size := g.Device, 0
	for i := range df.groups {
		group := &df.groups[i]
		group.meshes = slices.DeleteFunc(group.meshes, func(m *Mesh) bool { return m.deformation == nil || group.rig.data.Handle == 0 })
		for _, m := range group.meshes {
			size += len(m.deformation.posture) * int(unsafe.Sizeof(math32.Vector4{}))
		}
	}
	if df.postures.Oversized(size) {
		d.Free(&df.postures)
	}
	if len(df.groups) > 0 {
		g.Fail(df.send(d, size))
		g.Add("upload", df).Write(vertices)
	}
}

func (df *deformer) send(d *gpu.Device, size int) error {
	if err := d.Reserve(&df.postures, size); err != nil || size == 0 {
		return err
	}
	memory, staged, err := d.Scratch(size)
	if err != nil {
		return err
	}
	for i := range df.groups {
		for _, m := range df.groups[i].meshes {
			memory = memory[copy(memory, gpu.Bytes(m.deformation.posture)):]
		}
	}
	d.Copy(&df.postures, 0, staged)
	return nil
}

func (df *deformer) Record(g *graph.Graph) (err error) {
	posture, spread := 0, false
	for i := range df.groups {
		group := &df.groups[i]
		if len(group.meshes) == 0 {
			continue
		}
		// A dispatch binds all that lies between its copies, which another may write.
		if spread || i > 0 && len(group.meshes) > 1 {
			g.Device.Barrier(gpu.Compute, gpu.Compute)
		}
		if posture, err = df.dispatch(g.Device, group, posture); err != nil {
			return err
		}
		spread = len(group.meshes) > 1
	}
	for i := range df.groups {
		group := &df.groups[i]
		for _, m := range group.meshes {
			m.deformation.queued = false
		}
		clear(group.meshes)
		group.rig.groups = group.rig.groups[:0]
		*group = copyGroup{meshes: group.meshes[:0]}
	}
	df.groups = df.groups[:0]
	return nil
}

// dispatch is given where the group's postures begin, and returns where they end.
func (df *deformer) dispatch(d *gpu.Device, group *copyGroup, posture int) (int, error) {
	first, last := group.meshes[0].vertices.Offset, uint64(0)
	for _, m := range group.meshes {
		first, last = min(first, m.vertices.Offset), max(last, m.vertices.Offset)
	}
	memory, copies, err := d.Scratch(len(group.meshes) * int(unsafe.Sizeof(copyRow{})))
	if err != nil {
		return 0, err
	}
	rows := gpu.View[copyRow](memory)
	for i, m := range group.meshes {
		own := m.deformation
		rows[i] = copyRow{uint32(m.vertices.Offset - first), uint32(posture), uint32(own.targets), vk.Bool(len(own.posture) > own.targets)}
		posture += len(own.posture)
	}
	b, vertices := group.block, group.rig.vertices
	header, err := gpu.StageBlock(d, &deformBlock{uint32(vertices), uint32(len(rows)), vk.Bool(!b.absent.Has(host.Normal)), vk.Bool(!b.absent.Has(host.Tangent))})
	if err != nil {
		return 0, err
	}
	written := func(a host.Attribute) gpu.Resource {
		if b.absent.Has(a) {
			a = host.Position // something must be bound
		}
		return b.vertices.columns[a].part(first, last-first+uint64(vertices))
	}
	return posture, df.programs.Dispatch(deformKernel, len(rows)*groupsFor(vertices), header, copies, group.rig.data.Whole(), df.postures.Whole(),
		written(host.Position), written(host.Normal), written(host.Tangent))
}
