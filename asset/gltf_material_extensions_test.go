package asset_test

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

func TestEveryPropertyOfTheMaterialExtensions(t *testing.T) {
	turned := func(radians string) string {
		return `{"index": 0, "extensions": {"KHR_texture_transform": {"rotation": ` + radians + `}}}`
	}
	model := newFixture(t).set("extensionsRequired", `["KHR_materials_ior", "KHR_materials_specular", "KHR_materials_clearcoat",
		"KHR_materials_sheen", "KHR_materials_transmission", "KHR_materials_volume"]`, "materials.0", `{"extensions": {
		"KHR_materials_ior": {"ior": 1.33},
		"KHR_materials_specular": {"specularFactor": 0, "specularColorFactor": [1, 2, 3], "specularTexture": `+turned("1")+`, "specularColorTexture": `+turned("2")+`},
		"KHR_materials_clearcoat": {"clearcoatFactor": 0.1, "clearcoatRoughnessFactor": 0.2, "clearcoatTexture": `+turned("3")+`,
			"clearcoatRoughnessTexture": `+turned("4")+`, "clearcoatNormalTexture": {"index": 0, "scale": 2}},
		"KHR_materials_sheen": {"sheenColorFactor": [0, 0.5, 1], "sheenRoughnessFactor": 0.3, "sheenColorTexture": `+turned("5")+`, "sheenRoughnessTexture": `+turned("6")+`},
		"KHR_materials_transmission": {"transmissionFactor": 0.4, "transmissionTexture": `+turned("7")+`},
		"KHR_materials_volume": {"thicknessFactor": 5, "attenuationDistance": 6, "attenuationColor": [1, 0.5, 0], "thicknessTexture": {"index": 0, "texCoord": 1}}
	}}`).model()
	require.Len(t, model.Images, 1)
	ref := func(radians float32) asset.TextureRef {
		return asset.TextureRef{Image: model.Images[0], Transform: asset.UVTransform{Rotation: radians}}
	}
	want := *newFixture(t).set("materials.0", "{}").model().Materials[0]
	want.IOR, want.Specular, want.SpecularColor = opt.Float(1.33), opt.Float(0), opt.Of(math32.RGB(1, 2, 3))
	want.Clearcoat, want.ClearcoatRoughness, want.ClearcoatNormalScale = 0.1, 0.2, opt.Float(2)
	want.SheenColor, want.SheenRoughness, want.Transmission = math32.RGB(0, 0.5, 1), 0.3, 0.4
	want.Thickness, want.AttenuationDistance, want.AttenuationColor = 5, 6, opt.Of(math32.RGB(1, 0.5, 0))
	want.SpecularTexture, want.SpecularColorTexture = ref(1), ref(2)
	want.ClearcoatTexture, want.ClearcoatRoughnessTexture, want.ClearcoatNormalTexture = ref(3), ref(4), ref(0)
	want.SheenColorTexture, want.SheenRoughnessTexture, want.TransmissionTexture = ref(5), ref(6), ref(7)
	want.ThicknessTexture = asset.TextureRef{Image: model.Images[0], UVSet: 1}
	assert.Equal(t, &want, model.Materials[0])
	assert.Len(t, slices.Collect(want.Textures()), 9)
}

func TestAnEndlessAttenuationDistanceAbsorbsNothing(t *testing.T) {
	model := newFixture(t).set("materials.0.extensions", `{"KHR_materials_volume": {"attenuationDistance": 1.7976931348623157e308}}`).model()
	assert.Zero(t, model.Materials[0].AttenuationDistance)
}

func TestSpecularGlossinessIsConverted(t *testing.T) {
	var encoded bytes.Buffer
	require.NoError(t, png.Encode(&encoded, &image.NRGBA{Pix: []byte{10, 20, 30, 0, 40, 50, 60, 200}, Stride: 8, Rect: image.Rect(0, 0, 2, 1)}))
	f := newFixture(t)
	f.files["models/gloss.png"] = &fstest.MapFile{Data: encoded.Bytes()}
	const textured = `{"pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0}}, "extensions": {"KHR_materials_pbrSpecularGlossiness":
		{"glossinessFactor": 0.5, "diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1, "texCoord": 1}}}}`
	model := f.set("extensionsRequired", `["KHR_materials_pbrSpecularGlossiness"]`, "images.1", `{"uri": "gloss.png"}`, "textures.1", `{"source": 1}`,
		"materials.0", `{"extensions": {"KHR_materials_pbrSpecularGlossiness":
			{"diffuseFactor": [0.1, 0.2, 0.3, 0.4], "specularFactor": [1, 0.5, 0], "glossinessFactor": 0.75}}}`,
		"materials.1", textured, "materials.2", textured).model()

	plain := model.Materials[0]
	assert.Equal(t, opt.Of(math32.RGBA(0.1, 0.2, 0.3, 0.4)), plain.BaseColor)
	assert.Equal(t, opt.Of(math32.RGB(1, 0.5, 0)), plain.SpecularColor)
	assert.Equal(t, opt.Float(0.25), plain.Roughness)
	assert.Equal(t, opt.Float(0), plain.IOR)
	assert.Zero(t, plain.Metallic)

	m := model.Materials[1]
	roughness := m.MetallicRoughnessTexture
	assert.Equal(t, []*asset.Image{m.BaseColorTexture.Image, roughness.Image, m.SpecularColorTexture.Image}, model.Images)
	assert.Equal(t, []byte{10, 20, 30, 0}, m.SpecularColorTexture.Image.Pix[:4], "a texel with no gloss keeps its colour")
	assert.Equal(t, []byte{255, 255 - 100}, []byte{roughness.Image.Pix[1], roughness.Image.Pix[5]})
	assert.Equal(t, opt.Float(1), m.Roughness)
	assert.Equal(t, 1, roughness.UVSet)
	assert.Same(t, roughness.Image, model.Materials[2].MetallicRoughnessTexture.Image)
}

func TestAMalformedMaterialExtensionIsRefused(t *testing.T) {
	for text, cause := range map[string]string{
		`{"KHR_materials_sheen": {"sheenColorFactor": [1, 1]}}`:           "sheenColorFactor has 2 numbers where 3 are needed",
		`{"KHR_materials_volume": {"thicknessTexture": {"index": 9}}}`:    "thicknessTexture: texture 9 does not exist",
		`{"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1]}}`: "diffuseFactor has 1 numbers where 4 are needed",
	} {
		f := newFixture(t).set("materials.0.extensions", text)
		f.files["models/ship.gltf"] = &fstest.MapFile{Data: f.text()}
		_, err := asset.Load(f.files, "models/ship.gltf", asset.Options{})
		assertRefused(t, err, cause)
	}
}
