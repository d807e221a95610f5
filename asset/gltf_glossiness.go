package asset

import (
	"cmp"
	"fmt"

	"github.com/ingot3d/ingot/asset/internal/gltf"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

// A specular-glossiness material becomes a dielectric of IOR 0, as KHR_materials_ior provides: its
// reflectance head on is then the specular colour itself.

func readGlossinessFactors(from *gltf.SpecularGlossiness, m *Material) error {
	diffuse, errDiffuse := numbers("diffuseFactor", from.DiffuseFactor, 1, 1, 1, 1)
	specular, errSpecular := givenColor("specularFactor", from.SpecularFactor)
	m.BaseColor = opt.Of(math32.RGBA(diffuse[0], diffuse[1], diffuse[2], diffuse[3]))
	m.Metallic, m.Roughness = 0, opt.Of(1-valueOr(from.GlossinessFactor, 1))
	m.IOR, m.SpecularColor = opt.Float(0), specular
	return cmp.Or(errDiffuse, errSpecular)
}

func glossinessSlots(from *gltf.SpecularGlossiness, m *Material) []textureSlot {
	return []textureSlot{
		{"diffuseTexture", from.DiffuseTexture, &m.BaseColorTexture},
		{"specularGlossinessTexture", from.SpecularGlossinessTexture, &m.SpecularColorTexture},
	}
}

// glossinessMap is the alpha of an image, times a factor.
type glossinessMap struct {
	image  *Image
	factor float32
}

// convertGlossinessMaps makes roughness maps of them, once the images are decoded.
func (l *gltfLoader) convertGlossinessMaps() error {
	made := map[glossinessMap]*Image{}
	for i, m := range l.model.Materials {
		from := l.file.Materials[i].Extensions.SpecularGlossiness
		if from == nil || m.SpecularColorTexture.Image == nil {
			continue
		}
		gloss := glossinessMap{m.SpecularColorTexture.Image, valueOr(from.GlossinessFactor, 1)}
		if made[gloss] == nil {
			w, h := int64(gloss.image.Width), int64(gloss.image.Height)
			if err := l.budget.SpendImage(w, h, 4*w*h, 0); err != nil {
				return fmt.Errorf("%s: its roughness map: %w", place("material", i, m.Name), err)
			}
			made[gloss] = l.cache.sharePacked(gloss.roughness())
		}
		m.Roughness, m.MetallicRoughnessTexture = opt.Float(1), m.SpecularColorTexture
		m.MetallicRoughnessTexture.Image = made[gloss]
	}
	return nil
}

// roughness returns a metallic-roughness map.
func (g glossinessMap) roughness() *Image {
	from := g.image
	to := &Image{Name: from.Name, Width: from.Width, Height: from.Height, Pix: make([]byte, 0, 4*from.Width*from.Height)}
	for y := range from.Height {
		for x := range from.Width {
			gloss := min(max(g.factor*from.At(x, y).A, 0), 1)
			to.Pix = append(to.Pix, 255, 255-byte(math32.Round(255*gloss)), 255, 255)
		}
	}
	return to
}
