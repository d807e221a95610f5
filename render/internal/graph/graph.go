// Package graph runs a frame's passes. Each declares what it reads and writes, and from that the graph
// places every barrier, and lends each transient image from a pool for just as long as it is used.
//
// A frame is declared afresh each time, which allocates nothing and costs far less than recording it.
package graph

import (
	"cmp"
	"image"
	"math/bits"

	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

// Graph gathers passes until [Graph.Execute].
type Graph struct {
	Device *gpu.Device

	passes   []Pass
	images   []imageState // from 1
	memories []memoryState
	steps    steps
	err      error

	pool                     pool
	linear, nearest, compare vk.Sampler
}

// Image names an image until the graph is executed. Zero is none.
type Image int32

// Memory likewise names any buffers that passes hand on to one another.
type Memory int32

type imageState struct {
	gpu.ImageOptions
	held     *gpu.Image
	imported bool
	last     int // the pass that uses it last
}

type memoryState struct{ written, read gpu.Use }

// New returns an empty graph.
func New(d *gpu.Device) (*Graph, error) {
	g := &Graph{Device: d, images: make([]imageState, 1)}
	const clamp = vk.SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE
	sampler := func(filter vk.Filter, shadow bool) vk.Sampler {
		s, err := d.Sampler(gpu.SamplerOptions{Mag: filter, Min: filter, WrapU: clamp, WrapV: clamp, Shadow: shadow})
		g.Fail(err)
		return s
	}
	// A comparison may be filtered even where its format cannot be.
	g.linear, g.nearest, g.compare = sampler(vk.FILTER_LINEAR, false), sampler(vk.FILTER_NEAREST, false), sampler(vk.FILTER_LINEAR, true)
	return g, g.err
}

// Fail has Execute run nothing and return err, unless that is nil.
func (g *Graph) Fail(err error) { g.err = cmp.Or(g.err, err) }

// Stage puts a block in this frame's upload memory.
func Stage[T any](g *Graph, block *T) gpu.Resource {
	r, err := gpu.StageBlock(g.Device, block)
	g.Fail(err)
	return r
}

// Transient returns an image whose contents last from the first pass that uses it to the last.
func (g *Graph) Transient(size image.Point, format vk.Format, samples uint32) Image {
	g.images = append(g.images, imageState{ImageOptions: gpu.ImageOptions{Width: size.X, Height: size.Y, Format: format, Samples: samples}})
	return Image(len(g.images) - 1)
}

// Mipmapped is Transient for an image with a full mip chain, which its first pass must make.
// The format must be one that every device can filter and blit.
func (g *Graph) Mipmapped(size image.Point, format vk.Format) Image {
	im := g.Transient(size, format, 1)
	g.images[im].Levels, g.images[im].Usage = uint32(bits.Len(uint(max(size.X, size.Y)))), vk.IMAGE_USAGE_TRANSFER_SRC_BIT
	return im
}

// Import names an image that outlasts the frame. Between passes it is ready for any material to sample.
func (g *Graph) Import(im *gpu.Image) Image {
	g.images = append(g.images, imageState{ImageOptions: im.ImageOptions, held: im, imported: true})
	return Image(len(g.images) - 1)
}

// NewMemory returns a name that no pass has used.
func (g *Graph) NewMemory() Memory {
	g.memories = append(g.memories, memoryState{})
	return Memory(len(g.memories) - 1)
}

// Size returns an image's, in pixels.
func (g *Graph) Size(im Image) image.Point { return image.Pt(g.images[im].Width, g.images[im].Height) }

// Format returns an image's.
func (g *Graph) Format(im Image) vk.Format { return g.images[im].Format }

// Held returns the image itself, to a step whose pass has declared it.
func (g *Graph) Held(im Image) *gpu.Image { return g.images[im].held }

// Filtered returns an image for such a step to bind, with linear filtering. Nearest has none, and Compared is for a shadow map.
func (g *Graph) Filtered(im Image) gpu.Resource {
	return gpu.Resource{View: g.Held(im).View, Sampler: g.linear}
}

// Nearest is described at [Graph.Filtered].
func (g *Graph) Nearest(im Image) gpu.Resource {
	return gpu.Resource{View: g.Held(im).View, Sampler: g.nearest}
}

// Compared is described at [Graph.Filtered].
func (g *Graph) Compared(im Image) gpu.Resource {
	return gpu.Resource{View: g.Held(im).View, Sampler: g.compare}
}

// Stored returns an image for a step to bind, whose pass has declared it with [Pass.Store].
func (g *Graph) Stored(im Image) gpu.Resource {
	return gpu.Resource{View: g.Held(im).View, Storage: true}
}

// BeginUploads lets copies be recorded into anything that earlier commands use. Execute waits for them.
func (g *Graph) BeginUploads() { g.Device.Barrier(gpu.Anything, gpu.Anything) }

// Execute records the passes in their order, after all that has been recorded, and empties the graph.
func (g *Graph) Execute() error {
	defer g.Reset()
	if g.err != nil || len(g.passes) == 0 {
		return g.err
	}
	g.survey()
	g.Device.Barrier(gpu.Anything, gpu.Anything)
	for i := range g.passes {
		if err := g.run(i); err != nil {
			return err
		}
	}
	return nil
}

// Reset drops all that was declared.
func (g *Graph) Reset() {
	clear(g.passes)
	clear(g.images)
	g.passes, g.images, g.memories, g.err = g.passes[:0], g.images[:1], g.memories[:0], nil
	g.steps.reset()
	g.pool.takeAllBack()
}

// survey finds the life of each image, and what it must be made for.
func (g *Graph) survey() {
	for i := range g.passes {
		p := &g.passes[i]
		p.declareAttachments()
		for _, u := range p.images[:p.imageCount] {
			g.images[u.image].last = i
			g.images[u.image].Usage |= usageFor(u.use.Layout)
		}
	}
}

func usageFor(layout vk.ImageLayout) uint32 {
	switch layout {
	case gpu.ColorTarget.Layout:
		return vk.IMAGE_USAGE_COLOR_ATTACHMENT_BIT
	case gpu.DepthTarget.Layout:
		return vk.IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
	case gpu.Compute.Layout:
		return vk.IMAGE_USAGE_STORAGE_BIT
	case gpu.TransferRead.Layout:
		return vk.IMAGE_USAGE_TRANSFER_SRC_BIT
	case gpu.TransferWrite.Layout:
		return vk.IMAGE_USAGE_TRANSFER_DST_BIT
	}
	return vk.IMAGE_USAGE_SAMPLED_BIT
}

func (g *Graph) run(i int) error {
	d, p := g.Device, &g.passes[i]
	d.Mark(p.name)
	defer g.finishImages(i)
	if err := g.readyImages(p); err != nil {
		return err
	}
	g.readyMemory(p)
	if p.Color.Image != 0 || p.Depth.Image != 0 {
		color, depth := g.attachment(&p.Color, i), g.attachment(&p.Depth, i)
		if err := d.BeginPass(&color, &depth); err != nil {
			return err
		}
		defer d.EndPass()
	}
	if p.step == nil {
		return nil
	}
	return p.step.Record(g)
}

func (g *Graph) attachment(a *Attachment, pass int) gpu.Attachment {
	im := &g.images[a.Image]
	return gpu.Attachment{
		Image: im.held, Level: a.Level, Layer: a.Layer, Load: a.Load, Clear: a.Clear,
		Drop: !im.imported && im.last == pass, Resolve: g.images[a.Resolve].held,
	}
}

func (g *Graph) readyImages(p *Pass) (err error) {
	for _, u := range p.images[:p.imageCount] {
		im := &g.images[u.image]
		fresh := im.held == nil
		if fresh {
			if im.held, err = g.pool.lend(g.Device, im.ImageOptions); err != nil {
				return err
			}
		}
		if fresh || u.replaces && im.held.IsSingle() {
			g.Device.Discard(im.held, u.use)
		} else {
			g.Device.Transition(im.held, u.use)
		}
	}
	return nil
}

func (g *Graph) finishImages(pass int) {
	p := &g.passes[pass]
	for _, u := range p.images[:p.imageCount] {
		if im := &g.images[u.image]; im.imported {
			g.Device.Rest(im.held)
		} else if im.last == pass {
			g.pool.takeBack(im.held)
		}
	}
}

// readyMemory places one barrier for all that the pass reads after a write, or writes after any use.
func (g *Graph) readyMemory(p *Pass) {
	var from, to gpu.Use
	for _, u := range p.memories[:p.memoryCount] {
		m := &g.memories[u.memory]
		switch seen := m.read.Stages&u.use.Stages == u.use.Stages && m.read.Access&u.use.Access == u.use.Access; {
		case u.writes:
			if *m != (memoryState{}) {
				from, to = joined(from, joined(m.written, m.read)), joined(to, u.use)
			}
			*m = memoryState{written: u.use}
		case !seen:
			if m.written != (gpu.Use{}) {
				from, to = joined(from, m.written), joined(to, u.use)
			}
			m.read = joined(m.read, u.use)
		}
	}
	if from != (gpu.Use{}) {
		g.Device.Barrier(from, to)
	}
}

func joined(a, b gpu.Use) gpu.Use {
	return gpu.Use{Stages: a.Stages | b.Stages, Access: a.Access | b.Access}
}
