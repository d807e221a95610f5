package render

import (
	"unsafe"

	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

const commandSize = int(unsafe.Sizeof(vk.DrawIndexedIndirectCommand{}))

// pass is one view of a scene, with what culling found in it.
type pass struct {
	variant int
	block   passBlock
	culling frustumBlock

	frustum                    gpu.Resource
	tallies, visible, commands gpu.Buffer
}

func newPass(variant int, skipped uint32) pass {
	return pass{
		variant: variant, culling: frustumBlock{skipped: skipped, rowMask: rowMask},
		tallies: storageBuffer(gpu.OnDevice), visible: storageBuffer(gpu.OnDevice),
		commands: gpu.Buffer{Usage: vk.BUFFER_USAGE_STORAGE_BUFFER_BIT | vk.BUFFER_USAGE_INDIRECT_BUFFER_BIT},
	}
}

func (p *pass) free(d *gpu.Device) {
	d.Free(&p.tallies)
	d.Free(&p.visible)
	d.Free(&p.commands)
}

// aim sets the view, and takes the frustum's planes from it by Gribb and Hartmann's method.
func (p *pass) aim(m math32.Matrix4, cull bool) {
	p.block.viewProjection = m
	x, y, z, w := m.Row(0), m.Row(1), m.Row(2), m.Row(3)
	near := w.Sub(z)
	if p.variant == shadowVariant {
		near = math32.Vector4{} // what is nearer the sun than the map still shades it
	}
	p.culling.planes = [...]math32.Vector4{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y), z, near}
	if !cull {
		clear(p.culling.planes[:])
	}
}

func (p *pass) reserve(r *Renderer, s *Scene) error {
	d := r.dev
	if err := d.Reserve(&p.tallies, len(s.chunks)*r.kernels.tallySize); err != nil {
		return err
	}
	if err := d.Reserve(&p.visible, s.inUse()*int(unsafe.Sizeof(s.members[0]))); err != nil {
		return err
	}
	if err := d.Reserve(&p.commands, len(s.draws)*commandSize); err != nil {
		return err
	}
	return supply(r, &p.frustum, &p.culling)
}

// cull fills the visible list and the indirect commands of each pass. The passes share barriers.
func (r *Renderer) cull(s *Scene, passes []pass) error {
	if len(s.chunks) == 0 {
		return nil
	}
	for i := range passes {
		if err := passes[i].reserve(r, s); err != nil {
			return err
		}
	}
	k, to := &r.kernels, &r.supplies
	to.members, to.draws = s.memberData.Whole(), s.drawData.Whole()
	to.chunks = gpu.Resource{Buffer: s.chunkData.Handle, Size: uint64(len(gpu.Bytes(s.chunks)))}
	for _, step := range [...]struct {
		kernel *program
		groups int
		next   gpu.Use
	}{
		{k.cullTest, len(s.chunks), gpu.Compute},
		{k.cullSum, 1, gpu.Compute},
		{k.cullPack, len(s.chunks), gpu.Anything},
	} {
		for i := range passes {
			p := &passes[i]
			to.frustum, to.tallies, to.visible, to.commands = p.frustum, p.tallies.Whole(), p.visible.Whole(), p.commands.Whole()
			if err := r.dispatch(step.kernel, step.groups); err != nil {
				return err
			}
		}
		r.dev.Barrier(gpu.Compute, step.next)
	}
	return nil
}

// drawOpaque makes one indirect draw for each mesh and material.
func (r *Renderer) drawOpaque(s *Scene, p *pass) error {
	if err := supply(r, &r.supplies.pass, &p.block); err != nil {
		return err
	}
	r.supplies.visible = p.visible.Whole()
	r.bound = bound{}
	for n, i := range s.opaque {
		if err := r.bindBatch(&s.list[i], p.variant); err != nil {
			return err
		}
		r.dev.VK.CmdDrawIndexedIndirect(r.dev.Cmd, p.commands.Handle, uint64(n*commandSize), 1, uint32(commandSize))
		r.stats.DrawCalls++
	}
	return nil
}

// bound is the state of the pass being recorded, and the arrays that set it.
type bound struct {
	program  *program
	material *Material
	pipeline vk.Pipeline

	buffers          [len(attributes)]vk.Buffer
	offsets, strides [len(attributes)]uint64
}

func (r *Renderer) bindBatch(b *batch, variant int) error {
	d, now, p := r.dev, &r.bound, b.material.program
	cull := uint32(vk.CULL_MODE_NONE)
	if variant == colorVariant { // for shadows, a sheet counts from either side
		cull = cullModes[b.material.state.Cull]
	}
	pipeline, err := r.pipeline(p, drawKey(variant, b.mesh.topology, b.material.state))
	if err != nil {
		return err
	}
	if pipeline != now.pipeline {
		d.VK.CmdBindPipeline(d.Cmd, p.layout.BindPoint, pipeline)
	}
	if p != now.program {
		if err := r.bindSupplied(p); err != nil {
			return err
		}
	}
	if b.material != now.material {
		d.BindSet(p.layout, p.shader.MaterialSet(), b.material.set.Handle)
	}
	now.pipeline, now.program, now.material = pipeline, p, b.material

	v := &p.variants[variant]
	front := vk.FrontFace(vk.FRONT_FACE_COUNTER_CLOCKWISE)
	if b.mirrored {
		front = vk.FRONT_FACE_CLOCKWISE
	}
	d.VK.CmdSetCullMode(d.Cmd, cull)
	d.VK.CmdSetFrontFace(d.Cmd, front)

	for i, a := range v.attributes {
		now.buffers[i], now.offsets[i], now.strides[i] = b.mesh.buffer.Handle, b.mesh.streams[a].offset, b.mesh.streams[a].stride
	}
	if n := uint32(len(v.attributes)); n > 0 {
		d.VK.CmdBindVertexBuffers2(d.Cmd, 0, n, &now.buffers[0], &now.offsets[0], nil, &now.strides[0])
	}
	d.VK.CmdBindIndexBuffer(d.Cmd, b.mesh.buffer.Handle, 0, vk.INDEX_TYPE_UINT32)
	return nil
}
