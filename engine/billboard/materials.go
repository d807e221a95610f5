package billboard

import (
	_ "embed"
	"sync"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

//go:generate go run github.com/ingot3d/ingot/render/cmd/ingot-shader shaders/picture.glsl shaders/text.glsl

var (
	//go:embed shaders/picture.shader
	compiledPicture []byte
	//go:embed shaders/text.shader
	compiledText []byte

	pictureShader = sync.OnceValues(func() (*material.Shader, error) { return render.ParseShader(compiledPicture) })
	textShader    = sync.OnceValues(func() (*material.Shader, error) { return render.ParseShader(compiledText) })
)

// materialKey is all that keeps cards from sharing draw calls, but for their meshes.
type materialKey struct {
	text, cutout bool
	image        *asset.Image
	sampler      asset.Sampler
}

type sharedMaterial struct {
	*render.Material
	key   materialKey
	users int
}

// useMaterial gives a card the material for a key, and reports whether there is one.
func (d *drawing) useMaterial(c *card, key materialKey) bool {
	if c.material != nil && c.material.key == key {
		return true
	}
	m := d.materials[key]
	if m == nil {
		made, err := key.newMaterial(d.renderer)
		if d.fail(err); err != nil {
			return false
		}
		m = &sharedMaterial{Material: made, key: key}
		d.materials[key] = m
		d.bindTables(m)
	}
	m.users++
	d.instances.SetMaterial(c.instance, m.Material)
	d.releaseMaterial(c.material)
	c.material = m
	return true
}

func (d *drawing) releaseMaterial(m *sharedMaterial) {
	if m == nil {
		return
	}
	if m.users--; m.users == 0 {
		m.Close()
		delete(d.materials, m.key)
	}
}

func (d *drawing) bindTables(m *sharedMaterial) {
	if d.fail(d.rows.bind(m.Values())); m.key.text {
		d.fail(d.glyphs.curves.bind(m.Values()))
	}
}

func (k materialKey) newMaterial(r *render.Renderer) (*render.Material, error) {
	load := pictureShader
	if k.text {
		load = textShader
	}
	shader, err := load()
	if err != nil {
		return nil, err
	}
	values := material.NewValues(shader)
	if k.image != nil {
		if err := values.SetTexture("picture", asset.TextureRef{Image: k.image, Sampler: k.sampler}); err != nil {
			return nil, err
		}
	}
	if k.cutout {
		values.SetStateOverride(material.StateOverride{Blend: opt.Of(material.BlendOff)})
		if err := material.Set(values, "cutout", true); err != nil {
			return nil, err
		}
	}
	return r.NewMaterial(values, render.MaterialOptions{})
}
