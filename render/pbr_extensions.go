package render

import (
	"errors"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
)

const defaultIOR = 1.5

var untinted = math32.RGB(1, 1, 1)

// isExtended reports whether the extensions for opaque surfaces change how a material looks.
func isExtended(m *asset.Material) bool {
	return m.IOR.Or(defaultIOR) != defaultIOR || m.Clearcoat > 0 || m.SheenColor != math32.Color{} ||
		m.Specular.Or(1) != 1 || m.SpecularColor.Or(untinted) != untinted || m.SpecularTexture.Image != nil || m.SpecularColorTexture.Image != nil
}

func setExtensions(v *material.Values, m *asset.Material, o PBROptions) error {
	return errors.Join(
		material.Set(v, "ior", m.IOR.Or(defaultIOR)),
		material.Set(v, "specular", m.Specular.Or(1)),
		material.Set(v, "specularColor", m.SpecularColor.Or(untinted)),
		material.Set(v, "clearcoat", m.Clearcoat),
		material.Set(v, "clearcoatRoughness", m.ClearcoatRoughness),
		material.Set(v, "clearcoatNormalScale", m.ClearcoatNormalScale.Or(1)),
		material.Set(v, "sheenColor", m.SheenColor),
		material.Set(v, "sheenRoughness", m.SheenRoughness),
		setTexture(v, "specularTexture", m.SpecularTexture, o.Texture),
		setTexture(v, "specularColorTexture", m.SpecularColorTexture, o.Texture),
		setTexture(v, "clearcoatTexture", m.ClearcoatTexture, o.Texture),
		setTexture(v, "clearcoatRoughnessTexture", m.ClearcoatRoughnessTexture, o.Texture),
		setTexture(v, "clearcoatNormalTexture", m.ClearcoatNormalTexture, o.Texture),
		setTexture(v, "sheenColorTexture", m.SheenColorTexture, o.Texture),
		setTexture(v, "sheenRoughnessTexture", m.SheenRoughnessTexture, o.Texture),
		setSampler(v, "specularSampler", m.SpecularColorTexture, m.SpecularTexture),
		setSampler(v, "clearcoatSampler", m.ClearcoatTexture, m.ClearcoatRoughnessTexture),
		setSampler(v, "clearcoatNormalSampler", m.ClearcoatNormalTexture),
		setSampler(v, "sheenSampler", m.SheenColorTexture, m.SheenRoughnessTexture),
	)
}

func setTransmission(v *material.Values, m *asset.Material, o PBROptions) error {
	return errors.Join(
		material.Set(v, "transmission", m.Transmission),
		material.Set(v, "thickness", m.Thickness),
		material.Set(v, "attenuationColor", m.AttenuationColor.Or(untinted)),
		material.Set(v, "attenuationDistance", m.AttenuationDistance),
		setTexture(v, "transmissionTexture", m.TransmissionTexture, o.Texture),
		setTexture(v, "thicknessTexture", m.ThicknessTexture, o.Texture),
		setSampler(v, "transmissionSampler", m.TransmissionTexture, m.ThicknessTexture),
	)
}

// setSampler gives textures that share a sampler that of the first which has an image.
func setSampler(v *material.Values, name string, sharers ...asset.TextureRef) error {
	for _, ref := range sharers {
		switch {
		case ref.Image == nil:
		case ref.Sampler == asset.Sampler{}: // the default, and a material file could not store it
			return nil
		default:
			return v.SetTexture(name, ref.Sampler)
		}
	}
	return nil
}
