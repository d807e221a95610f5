package render

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/render/internal/builtin"
	"github.com/ingot3d/ingot/render/internal/crew"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

const (
	spriteBatch  = 256  // sprites to an instance
	smoothMargin = 4    // pixels, more than anti-aliasing adds to a sprite
	sharedSort   = 4096 // sprites that are worth a goroutine to sort
)

// layerPass is the part of a renderer that draws layers.
type layerPass struct {
	copies  map[*layerLife]*layerCopy
	atlas   atlas
	plain   *Material
	indices gpu.Buffer // of one batch
	crew    crew.Crew

	// For the frame being recorded.
	shown    []*Layer
	unsorted layerSorts
	plan     uploadPlan
}

type layerSorts []*Layer

// Do sorts one layer.
func (s *layerSorts) Do(i int) { (*s)[i].sort() }

func (p *layerPass) free(d *gpu.Device) {
	for _, c := range p.copies {
		c.free(&p.atlas, d)
	}
	d.FreeImage(p.atlas.pages)
	d.Free(&p.indices)
	p.crew.Close()
	p.copies, p.atlas = nil, atlas{}
}

// endFrame lets go of the frame's layers, so that they can be collected.
func (p *layerPass) endFrame() {
	clear(p.shown)
	p.shown = p.shown[:0]
	p.plan.reset()
}

func (p *layerPass) material(l *Layer) *Material {
	if m := l.options.Material; m != nil {
		return m
	}
	return p.plain
}

func layerError(l *Layer, err error) error { return fmt.Errorf("layer %d: %w", l.options.Order, err) }

// chooseLayers finds the layers to draw, and brings their materials up to date.
func (r *Renderer) chooseLayers(f *Frame) error {
	p := &r.layers
	for life, c := range p.copies {
		if life.ended.Load() {
			c.free(&p.atlas, r.dev)
			delete(p.copies, life)
		}
	}
	for _, l := range f.Layers {
		if l != nil && l.count == 0 && p.copies[l.life] != nil { // it has nothing to upload, but may have images to give up
			p.copies[l.life].catchUp(l)
			p.copies[l.life].releaseImages(l, &p.atlas)
		}
	}
	p.atlas.beginFrame(r.dev)
	if p.shown = appendShown(p.shown, f.Layers); len(p.shown) == 0 {
		return nil
	}
	if err := r.startLayers(); err != nil {
		return err
	}
	for _, l := range p.shown {
		if err := r.refreshLayerMaterial(p.material(l)); err != nil {
			return layerError(l, err)
		}
	}
	return p.checkTarget(f.Target)
}

// startLayers makes what every layer needs, for the first frame that has one.
func (r *Renderer) startLayers() (err error) {
	p := &r.layers
	if p.plain != nil {
		return nil
	}
	var indices []uint16
	for i := uint16(0); i < 4*spriteBatch; i += 4 {
		indices = append(indices, i, i+1, i+2, i+2, i+1, i+3)
	}
	p.copies, p.indices.Usage = map[*layerLife]*layerCopy{}, vk.BUFFER_USAGE_INDEX_BUFFER_BIT
	if err := replace(r.dev, &p.indices, gpu.Bytes(indices)); err != nil {
		return err
	}
	p.plain, err = r.NewMaterial(material.NewValues(builtin.Shader("sprite")), MaterialOptions{})
	return err
}

func (r *Renderer) refreshLayerMaterial(m *Material) error {
	if m.r != r {
		return errors.New("its material belongs to another renderer")
	}
	if err := m.refresh(); err != nil || m.program == nil {
		return err
	}
	if !m.program.sprites {
		return fmt.Errorf("%s does not draw sprites; %s", m.program.shader.Name(), spriteIncludes)
	}
	m.drawn = true
	return nil
}

// uploadLayers sends what has changed. After an error, the changes are still marked for the next frame.
func (r *Renderer) uploadLayers(camera Camera2D) error {
	d, p := r.dev, &r.layers
	if len(p.shown) == 0 {
		return nil
	}
	p.sort()
	for _, l := range p.shown {
		if p.copies[l.identity()] == nil {
			p.copies[l.life] = newLayerCopy()
		}
		p.copies[l.life].catchUp(l)
		p.copies[l.life].block.set(0, r.layerBlock(l, camera))
	}
	err := errAtlasReset
	for errors.Is(err, errAtlasReset) {
		err = p.placeImages(d)
	}
	if err != nil {
		return err
	}
	for _, l := range p.shown {
		c := p.copies[l.life]
		for i, source := range c.sources(l) {
			if err := p.plan.add(d, &c.buffers[i], source); err != nil {
				return layerError(l, err)
			}
		}
	}
	if err := p.plan.send(d, &p.crew); err != nil {
		return err
	}
	for _, l := range p.shown {
		p.copies[l.life].settle(l)
	}
	return nil
}

func (p *layerPass) sort() {
	for _, l := range p.shown {
		if l.count < sharedSort {
			l.sort()
		} else if l.needsSorting() {
			p.unsorted = append(p.unsorted, l)
		}
	}
	p.crew.Run(&p.unsorted, len(p.unsorted))
	clear(p.unsorted)
	p.unsorted = p.unsorted[:0]
}

func (r *Renderer) layerBlock(l *Layer, camera Camera2D) layerBlock {
	v, o := l.view(camera, r.width, r.height), &l.options
	return layerBlock{
		eye: v.eye, middle: v.middle, right: v.right, down: v.down, texel: v.texel, ySign: l.ySign(),
		margin: l.reach.distance(v.texel, l.images.longest)*v.right.Length() + smoothMargin,
		count:  uint32(l.count), batch: spriteBatch, sorted: vk.Bool(l.sorted()),
		nearest:       o.nearest(camera),
		premultiplied: vk.Bool(r.layers.material(l).state.Blend == material.BlendPremultiplied),
	}
}

// nearest says which of a layer's sprites have nearest filtering, as IngotSpriteLayer has it.
func (o *LayerOptions) nearest(camera Camera2D) uint32 {
	const none, all, unshrunk = 0, 1, 2
	switch {
	case o.Filter == asset.FilterNearest || camera.PixelPerfect && !o.Screen:
		return all
	case camera.PixelPerfect:
		return unshrunk
	}
	return none
}

// placeImages has every layer release before any acquires, so that nothing written in a frame is evicted in it.
func (p *layerPass) placeImages(d *gpu.Device) error {
	for _, l := range p.shown {
		p.copies[l.life].releaseImages(l, &p.atlas)
	}
	for _, l := range p.shown {
		if err := p.copies[l.life].acquireImages(l, &p.atlas, d); err != nil {
			if p.atlas.pages != nil {
				d.Transition(p.atlas.pages, gpu.Sampled)
			}
			return layerError(l, err)
		}
	}
	if p.atlas.pages == nil { // the shaders need something bound
		return p.atlas.grow(d, 1, 1)
	}
	return nil
}

// drawLayers runs a pass over the picture, with a draw for each layer.
func (r *Renderer) drawLayers(pass gpu.Pass) error {
	d, p := r.dev, &r.layers
	if len(p.shown) > 0 {
		r.supplies.spritePages = r.sampled(p.atlas.pages)
		d.VK.CmdBindIndexBuffer(d.Cmd, p.indices.Handle, 0, vk.INDEX_TYPE_UINT16)
	}
	d.BeginPass(pass)
	defer d.Transition(pass.Color, gpu.Sampled) // a target's is a texture
	defer d.EndPass()
	for _, l := range p.shown {
		m := p.material(l)
		if m.program == nil {
			continue
		}
		for i := range r.supplies.layer {
			r.supplies.layer[i] = p.copies[l.life].buffers[i].Whole()
		}
		if err := r.bindKernel(m.program, spriteKey(m.state)); err != nil {
			return layerError(l, err)
		}
		d.BindSet(m.program.layout, m.program.shader.MaterialSet(), m.set.Handle)
		d.VK.CmdDrawIndexed(d.Cmd, uint32(6*min(l.count, spriteBatch)), uint32((l.count+spriteBatch-1)/spriteBatch), 0, 0, 0)
		r.stats.DrawCalls++
	}
	return nil
}

// checkTarget refuses a layer whose material samples the texture that the frame is drawn to.
func (p *layerPass) checkTarget(target *Texture) error {
	for _, l := range p.shown {
		if m := p.material(l); target != nil && slices.Contains(m.targets, target) {
			return layerError(l, errors.New("its material shows the frame's own target; draw to two targets in turn"))
		}
	}
	return nil
}
