package render

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ingot3d/ingot/render/internal/gpu"
	"github.com/ingot3d/ingot/render/internal/vk"
)

func (r *Renderer) checkPost(passes []*Material) error {
	for _, m := range passes {
		if m == nil || m.r != r {
			return errors.New("a full-screen pass is nil, or belongs to another renderer")
		}
	}
	return nil
}

// develop takes the scene's light through the user's passes, bloom and the tone map to the picture.
func (r *Renderer) develop(f *Frame, exposure float32) (err error) {
	t := &r.targets
	for _, m := range f.Post {
		if m.program != nil {
			if err := r.runPost(m); err != nil {
				return fmt.Errorf("%s: %w", m.program.shader.Name(), err)
			}
		}
	}
	block, glow := toneBlock{exposure: exposure, mode: uint32(f.Environment.ToneMap)}, t.light
	if f.Environment.Bloom > 0 {
		block.bloom = min(f.Environment.Bloom, 1)
		if glow, err = r.bloom(); err != nil {
			return err
		}
	}
	r.supplies.second = r.sampled(glow)
	if err = supply(r, &r.supplies.post, &block); err == nil {
		err = r.fullScreen(r.kernels.toneMap, t.light, t.picture)
	}
	r.dev.Transition(t.picture, gpu.Sampled) // a target's is a texture
	t.drawn = t.drawn || err == nil
	return err
}

// runPost draws light to spare, and then swaps the two.
func (r *Renderer) runPost(m *Material) (err error) {
	d, t, p := r.dev, &r.targets, m.program
	if p.sprites {
		return errors.New("it draws sprites; a full-screen pass includes ingot/post_fragment.glsl")
	}
	if len(p.variants[colorVariant].Inputs) > 0 || slices.Contains(p.sources[1], &r.supplies.visible) {
		return errors.New("it draws meshes; a full-screen pass includes ingot/post_fragment.glsl")
	}
	if t.spare == nil {
		if t.spare, err = d.NewImage(t.light.ImageOptions); err != nil {
			return err
		}
	}
	r.supplies.postSource = r.sampled(t.light)
	d.BindSet(p.layout, p.shader.MaterialSet(), m.set.Handle)
	if err = r.cover(p, t.spare); err == nil {
		t.light, t.spare = t.spare, t.light
	}
	return err
}

func newLightImage(d *gpu.Device, width, height int) (*gpu.Image, error) {
	return d.NewImage(gpu.ImageOptions{
		Width: width, Height: height, Format: lightFormat, Usage: vk.IMAGE_USAGE_COLOR_ATTACHMENT_BIT | vk.IMAGE_USAGE_SAMPLED_BIT,
	})
}
