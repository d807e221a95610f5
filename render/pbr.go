package render

import (
	"errors"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render/internal/builtin"
)

// PBROptions are the settings of [PBR].
type PBROptions struct {
	// Texture is called for each map that the material has, and returns the reference to store for
	// it, which [MaterialOptions.Texture] later resolves. If it is nil, the renderer uploads the images.
	Texture func(asset.TextureRef) material.Reference
}

// PBR returns the values of the built-in metallic-roughness shader for m. It needs no device.
//
// The shader is the cheapest that can show m. It has the parameters of glTF's extensions only if m
// uses one of them, and those of transmission and volume only if m.Transmission is above 0.
func PBR(m asset.Material, o PBROptions) *material.Values {
	glass := !m.Unlit && m.Transmission > 0
	extended := glass || !m.Unlit && isExtended(&m)
	shader, cutoff := builtin.PBR, m.AlphaCutoff.Or(0.5)
	switch masked := m.AlphaMode == asset.AlphaMask; {
	case glass && masked:
		shader = builtin.PBRGlass
	case glass:
		shader, cutoff = builtin.PBRGlass, 0
	case extended && masked:
		shader = builtin.PBRExtendedMask
	case extended:
		shader = builtin.PBRExtended
	case masked:
		shader = builtin.PBRMask
	}
	v := material.NewValues(shader())
	var state material.StateOverride
	if m.AlphaMode == asset.AlphaBlend {
		state.Blend = opt.Of(material.BlendAlpha)
	}
	if m.DoubleSided {
		state.Cull = opt.Of(material.CullNone)
	}
	v.SetStateOverride(state)
	err := errors.Join(
		material.Set(v, "baseColor", m.BaseColor.Or(math32.RGBA(1, 1, 1, 1))),
		material.Set(v, "emissive", m.Emissive),
		material.Set(v, "metallic", m.Metallic),
		material.Set(v, "roughness", m.Roughness.Or(1)),
		material.Set(v, "normalScale", m.NormalScale.Or(1)),
		material.Set(v, "occlusionStrength", m.OcclusionStrength.Or(1)),
		material.Set(v, "alphaCutoff", cutoff),
		material.Set(v, "unlit", m.Unlit),
		setTexture(v, "baseColorTexture", m.BaseColorTexture, o.Texture),
		setTexture(v, "metallicRoughnessTexture", m.MetallicRoughnessTexture, o.Texture),
		setTexture(v, "normalTexture", m.NormalTexture, o.Texture),
		setTexture(v, "occlusionTexture", m.OcclusionTexture, o.Texture),
		setTexture(v, "emissiveTexture", m.EmissiveTexture, o.Texture),
	)
	if extended {
		err = errors.Join(err, setExtensions(v, &m, o))
	}
	if glass {
		err = errors.Join(err, setTransmission(v, &m, o))
	}
	if err != nil {
		panic("render: PBR: " + err.Error()) // only a reference that is not comparable can cause it
	}
	return v
}

func setTexture(v *material.Values, name string, ref asset.TextureRef, texture func(asset.TextureRef) material.Reference) error {
	if ref.Image == nil {
		return nil
	}
	var stored material.Reference = ref
	if texture != nil {
		stored = texture(ref)
	}
	return errors.Join(
		v.SetTexture(name, stored),
		material.Set(v, name+"Transform", ref.Transform.Matrix()),
		material.Set(v, name+"UVSet", int32(ref.UVSet)),
	)
}
