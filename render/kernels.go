package render

import (
	"github.com/ingot3d/ingot/render/internal/builtin"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/host"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// kernels are the programs that no material owns. The renderer fills all of their sets.
type kernels struct {
	scatter, cullTest, cullSum, cullPack *program
	deform                               *program
	prefilter, backdrop, bloom           *program
	toneMap, overlay, present            *program

	groupSize, tallySize int
}

func (r *Renderer) loadKernels() (err error) {
	load := func(name string) (p *program) {
		if err == nil {
			p, err = r.newProgram(builtin.Shader(name), len(host.Host.Sets))
		}
		return p
	}
	k := kernels{
		scatter: load("scatter"), cullTest: load("cull_test"), cullSum: load("cull_sum"), cullPack: load("cull_pack"),
		deform:    load("deform"),
		prefilter: load("prefilter"), backdrop: load("backdrop"), bloom: load("bloom"),
		toneMap: load("tonemap"), overlay: load("overlay"), present: load("present"),
	}
	if err == nil {
		k.groupSize = k.cullTest.variants[colorVariant].Workgroup[0]
		tallies, _ := k.cullTest.shader.Binding("Tallies")
		k.tallySize = itemSize(&tallies)
		r.kernels = k
	}
	return err
}

func (r *Renderer) bindKernel(p *program, key pipelineKey) error {
	pipeline, err := r.pipeline(p, key)
	if err != nil {
		return err
	}
	r.dev.VK.CmdBindPipeline(r.dev.Cmd, p.layout.BindPoint, pipeline)
	return r.bindSupplied(p)
}

// dispatch runs at least the given number of workgroups, in rows if there are many.
func (r *Renderer) dispatch(p *program, groups int) error {
	const rowLength = 4096
	err := r.bindKernel(p, pipelineKey{})
	if err == nil {
		rows := (groups + rowLength - 1) / rowLength
		r.dev.VK.CmdDispatch(r.dev.Cmd, uint32((groups+rows-1)/rows), uint32(rows), 1)
	}
	return err
}

// fullScreen draws one image over the whole of another, with the block in supplies.post.
func (r *Renderer) fullScreen(p *program, from, to *gpu.Image) error {
	r.supplies.source = r.sampled(from)
	return r.cover(p, to)
}

// sampled readies an image to be read by the next pass.
func (r *Renderer) sampled(im *gpu.Image) gpu.Resource {
	r.dev.Transition(im, gpu.Sampled)
	return gpu.Resource{View: im.View, Sampler: r.targets.sampler}
}

// cover runs a program for every pixel of an image.
func (r *Renderer) cover(p *program, to *gpu.Image) error {
	d := r.dev
	if err := r.bindKernel(p, pipelineKey{topology: vk.PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, color: to.Format}); err != nil {
		return err
	}
	d.BeginPass(gpu.Pass{Color: to})
	d.VK.CmdDraw(d.Cmd, 3, 1, 0, 0)
	d.EndPass()
	r.stats.DrawCalls++
	return nil
}
