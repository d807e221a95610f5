package render

import (
	"cmp"
	"fmt"
	"image"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

const (
	// screenFormat holds sRGB without the device knowing, so that it blends the numbers as they are.
	screenFormat = vk.FORMAT_R8G8B8A8_UNORM
	// overlayImageLife is how many frames the copy of an image outlasts its use.
	overlayImageLife = 120
)

// screen is where a frame with a viewport or an overlay is put together.
type screen struct {
	image  *gpu.Image // nil if the last frame needed none
	drawn  bool
	images map[*asset.Image]*overlayImage
	frames int
}

type overlayImage struct {
	texture        *Texture
	revision, used int
}

// overlayBlock mirrors Overlay.
type overlayBlock struct{ size math32.Vector2 }

func (f *Frame) needsScreen() bool {
	return f.Viewport != image.Rectangle{} || len(f.Overlay.Batches) > 0
}

// drawWhole draws a frame's picture, and puts it in its viewport and under its overlay.
func (r *Renderer) drawWhole(f *Frame) error {
	s, whole := &r.screen, image.Rect(0, 0, r.width, r.height)
	if whole.Empty() || f.Target != nil {
		return r.draw(f)
	}
	s.age()
	if !f.needsScreen() {
		s.free(r.dev)
		return r.draw(f)
	}
	if err := cmp.Or(s.resize(r.dev, whole.Max), r.uploadOverlay(&f.Overlay)); err != nil {
		return err
	}
	view := cmp.Or(f.Viewport, whole).Intersect(whole)
	r.width, r.height = view.Dx(), view.Dy()
	err := r.draw(f)
	if r.width, r.height = whole.Dx(), whole.Dy(); err != nil {
		return err
	}
	r.dev.Mark("overlay")
	if view != whole {
		r.dev.BeginPass(gpu.Pass{Color: s.image, Clear: [4]float32{3: 1}})
		r.dev.EndPass()
	}
	if !view.Empty() {
		r.dev.CopyImage(r.targets.picture, s.image, view.Min.X, view.Min.Y)
	}
	s.drawn = true
	return r.drawOverlay(&f.Overlay, whole)
}

func (s *screen) resize(d *gpu.Device, size image.Point) (err error) {
	if s.image == nil || s.image.Width != size.X || s.image.Height != size.Y {
		s.free(d)
		s.image, err = d.NewImage(gpu.ImageOptions{
			Width: size.X, Height: size.Y, Format: screenFormat,
			Usage: vk.IMAGE_USAGE_COLOR_ATTACHMENT_BIT | vk.IMAGE_USAGE_SAMPLED_BIT | vk.IMAGE_USAGE_TRANSFER_SRC_BIT | vk.IMAGE_USAGE_TRANSFER_DST_BIT,
		})
	}
	return err
}

func (s *screen) free(d *gpu.Device) {
	d.FreeImage(s.image)
	s.image, s.drawn = nil, false
}

func (s *screen) age() {
	s.frames++
	for img, held := range s.images {
		if s.frames-held.used > overlayImageLife {
			held.texture.Close()
			delete(s.images, img)
		}
	}
}

func (b *OverlayBatch) image() *asset.Image { return cmp.Or(b.Image, neutralImages["white"]) }

func (r *Renderer) uploadOverlay(o *Overlay) (err error) {
	s := &r.screen
	for i := range o.Batches {
		b := &o.Batches[i]
		held := s.images[b.image()]
		switch {
		case held == nil:
			held = new(overlayImage)
			sampler := asset.Sampler{NoMipmaps: true, WrapU: asset.WrapClamp, WrapV: asset.WrapClamp}
			held.texture, err = r.NewTexture(b.image(), TextureOptions{Linear: true, Sampler: sampler})
		case held.used == s.frames:
			continue
		case held.revision != b.Revision:
			err = held.texture.Update(b.image())
		}
		if err != nil {
			return fmt.Errorf("overlay: batch %d: %w", i, err)
		}
		held.revision, held.used, s.images[b.image()] = b.Revision, s.frames, held
	}
	return nil
}

func (r *Renderer) drawOverlay(o *Overlay, whole image.Rectangle) (err error) {
	d, p := r.dev, r.kernels.overlay
	if len(o.Indices) == 0 {
		return nil
	}
	indices, err := d.Stage(gpu.Bytes(o.Indices))
	if err != nil {
		return err
	}
	if r.supplies.vertices, err = d.Stage(gpu.Bytes(o.Vertices)); err != nil {
		return err
	}
	if err := supply(r, &r.supplies.post, &overlayBlock{math32.Vec2(float32(whole.Dx()), float32(whole.Dy()))}); err != nil {
		return err
	}
	d.VK.CmdBindIndexBuffer(d.Cmd, indices.Buffer, indices.Offset, vk.INDEX_TYPE_UINT32)
	d.BeginPass(gpu.Pass{Color: r.screen.image, Over: true})
	defer d.EndPass()
	key := pipelineKey{topology: vk.PRIMITIVE_TOPOLOGY_TRIANGLE_LIST, color: screenFormat, state: material.State{Blend: material.BlendPremultiplied}}
	var bound *asset.Image
	first := 0
	for i := range o.Batches {
		b := &o.Batches[i]
		if clip := b.Clip.Or(whole).Intersect(whole); b.Count > 0 && !clip.Empty() {
			if b.image() != bound {
				bound, r.supplies.source = b.image(), r.screen.images[b.image()].texture.resource()
				if err := r.bindKernel(p, key); err != nil {
					return err
				}
			}
			d.Clip(clip)
			d.VK.CmdDrawIndexed(d.Cmd, uint32(b.Count), 1, uint32(first), 0, 0)
			r.stats.DrawCalls++
		}
		first += b.Count
	}
	return nil
}

// finished returns the image that is presented and read back, and whether it holds a frame.
func (r *Renderer) finished() (*gpu.Image, bool) {
	if s := &r.screen; s.image != nil {
		return s.image, s.drawn
	}
	return r.targets.picture, r.targets.drawn
}
