package asset

import (
	"cmp"

	"github.com/ingot3d/ingot/asset/internal/gltf"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// readExtensionFactors leaves unset what the file does not give.
func readExtensionFactors(from *gltf.MaterialExtensions, m *Material) error {
	m.IOR, m.Specular = givenNumber(from.IOR.IOR), givenNumber(from.Specular.SpecularFactor)
	m.Clearcoat, m.ClearcoatRoughness = from.Clearcoat.ClearcoatFactor, from.Clearcoat.ClearcoatRoughnessFactor
	if normal := from.Clearcoat.ClearcoatNormalTexture; normal != nil {
		m.ClearcoatNormalScale = givenNumber(normal.Scale)
	}
	m.Transmission, m.Thickness = from.Transmission.TransmissionFactor, from.Volume.ThicknessFactor
	m.AttenuationDistance = max(from.Volume.AttenuationDistance.Or(0), 0)

	specular, errSpecular := givenColor("specularColorFactor", from.Specular.SpecularColorFactor)
	sheen, errSheen := givenColor("sheenColorFactor", from.Sheen.SheenColorFactor)
	attenuation, errAttenuation := givenColor("attenuationColor", from.Volume.AttenuationColor)
	m.SpecularColor, m.AttenuationColor = specular, attenuation
	m.SheenColor, m.SheenRoughness = sheen.Or(math32.Color{}), from.Sheen.SheenRoughnessFactor
	return cmp.Or(errSpecular, errSheen, errAttenuation)
}

// extensionSlots lists the extensions' textures, the most important first.
func extensionSlots(from *gltf.MaterialExtensions, m *Material) []textureSlot {
	return []textureSlot{
		{"transmissionTexture", from.Transmission.TransmissionTexture, &m.TransmissionTexture},
		{"specularColorTexture", from.Specular.SpecularColorTexture, &m.SpecularColorTexture},
		{"specularTexture", from.Specular.SpecularTexture, &m.SpecularTexture},
		{"clearcoatTexture", from.Clearcoat.ClearcoatTexture, &m.ClearcoatTexture},
		{"clearcoatRoughnessTexture", from.Clearcoat.ClearcoatRoughnessTexture, &m.ClearcoatRoughnessTexture},
		{"clearcoatNormalTexture", from.Clearcoat.ClearcoatNormalTexture, &m.ClearcoatNormalTexture},
		{"sheenColorTexture", from.Sheen.SheenColorTexture, &m.SheenColorTexture},
		{"sheenRoughnessTexture", from.Sheen.SheenRoughnessTexture, &m.SheenRoughnessTexture},
		{"thicknessTexture", from.Volume.ThicknessTexture, &m.ThicknessTexture},
	}
}

func givenNumber(p *float32) (v opt.Value[float32]) {
	if p != nil {
		v = opt.Of(*p)
	}
	return v
}

func givenColor(property string, given []float32) (v opt.Value[math32.Color], err error) {
	c, err := numbers(property, given, 0, 0, 0)
	if len(given) > 0 {
		v = opt.Of(math32.RGB(c[0], c[1], c[2]))
	}
	return v, err
}
