package device

import (
	"errors"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

// Style is what billboards must have in common to share a material.
type Style struct {
	Texture            library.Texture // zero for none
	Lit, Soft, Nearest bool
}

func (s Style) shader() string {
	name := "billboard"
	if s.Lit {
		name += "_lit"
	}
	if s.Soft {
		name += "_soft"
	}
	return name
}

// bound is a material that reads the device's buffers.
type bound struct {
	parameters
	material *render.Material
	image    *asset.Image
}

// AppendBillboards appends the draw of a system that was in the last update, if it has particles and its texture
// is alive. The draw is like base but for its material, its count and its look.
func (d *Device) AppendBillboards(draws []render.Draw, s *System, style Style, base render.Draw) ([]render.Draw, error) {
	m, err := d.billboardMaterial(style)
	if m == nil || s.Births.Len() == 0 {
		return draws, err
	}
	base.Material, base.Vertices, base.Look = m.material, 6*s.Births.Len(), s.look()
	return append(draws, base), d.bind(&m.parameters)
}

// look tells a shader which emitter it draws.
func (s *System) look() render.Look {
	return render.Look{User: math32.Vector4{X: float32(s.held.index)}}
}

func (d *Device) billboardMaterial(style Style) (*bound, error) {
	if m := d.materials[style]; m != nil {
		return m, nil
	}
	image, sampler := d.assets.Texture(style.Texture)
	if image == nil && style.Texture != 0 {
		return nil, nil
	}
	p, err := newParameters(style.shader())
	if err == nil && image != nil {
		if style.Nearest {
			sampler.MagFilter = asset.FilterNearest
		}
		err = errors.Join(
			p.values.SetTexture("image", asset.TextureRef{Image: image, Sampler: sampler}),
			material.Set(p.values, "aspect", float32(image.Height)/float32(image.Width)),
		)
	}
	if err != nil {
		return nil, err
	}
	m, err := d.newMaterial(p, nil)
	if err == nil {
		m.image, d.materials[style] = image, m
	}
	return m, err
}

// newMaterial starts on the pipelines too, so that an emitter which waits for its first burst does not stall that.
func (d *Device) newMaterial(p parameters, mesh *render.Mesh) (*bound, error) {
	if err := d.bind(&p); err != nil {
		return nil, err
	}
	m, err := d.renderer.NewMaterial(p.values, render.MaterialOptions{})
	if err != nil {
		return nil, err
	}
	d.renderer.Warm(mesh, m)
	return &bound{parameters: p, material: m}, nil
}

// sweep closes the copies of assets that were freed or reloaded since the last call.
func (d *Device) sweep() {
	changes := d.assets.Freed() + d.assets.Reloaded()
	if d.changes == changes {
		return
	}
	d.changes = changes
	for style, m := range d.materials {
		if image, _ := d.assets.Texture(style.Texture); image != m.image {
			m.material.Close()
			delete(d.materials, style)
		}
	}
	for h, m := range d.models {
		if d.assets.Model(h) == nil || d.assets.Version(h) != m.version {
			m.close()
			delete(d.models, h)
		}
	}
}
