package asset_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
)

func TestMaterialDefaultsAreGLTFs(t *testing.T) {
	one := opt.Float(1)
	assert.Equal(t, &asset.Material{
		BaseColor: opt.Of(math32.RGBA(1, 1, 1, 1)), Metallic: 1, Roughness: one,
		NormalScale: one, OcclusionStrength: one, AlphaCutoff: opt.Float(0.5),
	}, newFixture(t).set("materials.0", "{}").model().Materials[0])
}

func TestEveryMaterialProperty(t *testing.T) {
	model := newFixture(t).set("materials.0", `{
		"name": "all",
		"pbrMetallicRoughness": {
			"baseColorFactor": [0.1, 0.2, 0.3, 0], "metallicFactor": 0, "roughnessFactor": 0,
			"baseColorTexture": {"index": 0},
			"metallicRoughnessTexture": {"index": 0, "texCoord": 1}
		},
		"normalTexture": {"index": 0, "scale": 0, "extensions": {"KHR_texture_transform": {"rotation": 2, "texCoord": 1}}},
		"occlusionTexture": {"index": 0, "strength": 0.25, "extensions": {"KHR_texture_transform": {"offset": [1, 2], "scale": [3, 4]}}},
		"emissiveTexture": {"index": 0, "texCoord": -1}, "emissiveFactor": [1, 0.5, 0],
		"alphaMode": "MASK", "alphaCutoff": 0, "doubleSided": true,
		"extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 4}, "OTHER": 1}
	}`).model()
	require.Len(t, model.Images, 1)
	img, zero := model.Images[0], opt.Float(0)
	assert.Equal(t, &asset.Material{
		Name: "all", BaseColor: opt.Of(math32.RGBA(0.1, 0.2, 0.3, 0)), Roughness: zero,
		BaseColorTexture:         asset.TextureRef{Image: img},
		MetallicRoughnessTexture: asset.TextureRef{Image: img, UVSet: 1},
		NormalTexture:            asset.TextureRef{Image: img, UVSet: 1, Transform: asset.UVTransform{Rotation: 2}},
		OcclusionTexture:         asset.TextureRef{Image: img, Transform: asset.UVTransform{Offset: math32.Vec2(1, 2), Scale: math32.Vec2(3, 4)}},
		EmissiveTexture:          asset.TextureRef{Image: img},
		NormalScale:              zero, OcclusionStrength: opt.Float(0.25), Emissive: math32.RGB(4, 2, 0),
		AlphaMode: asset.AlphaMask, AlphaCutoff: zero, DoubleSided: true, Unlit: true,
	}, model.Materials[0])
}

// KHR_texture_transform gives these values as picking the lower left quarter.
func TestUVTransform(t *testing.T) {
	m := asset.UVTransform{Offset: math32.Vec2(0, 1), Rotation: math32.Pi / 2, Scale: math32.Vec2(0.5, 0.5)}.Matrix()
	assertNear(t, vec3(0, 0.5, 1), m.MulVector3(vec3(1, 0, 1)), 1e-6)
	assertNear(t, vec3(0.5, 1, 1), m.MulVector3(vec3(0, 1, 1)), 1e-6)
	assert.Equal(t, math32.Mat3Identity(), asset.UVTransform{}.Matrix())
}

func TestSamplers(t *testing.T) {
	const nearest = asset.FilterNearest
	for text, want := range map[string]asset.Sampler{
		`{"magFilter": 9729, "minFilter": 9987, "wrapS": 10497}`: {},
		`{"magFilter": 9728, "wrapS": 33071, "wrapT": 33648}`:    {MagFilter: nearest, WrapU: asset.WrapClamp, WrapV: asset.WrapMirror},
		`{"minFilter": 9728}`: {MinFilter: nearest, NoMipmaps: true},
		`{"minFilter": 9729}`: {NoMipmaps: true},
		`{"minFilter": 9984}`: {MinFilter: nearest, MipFilter: nearest},
		`{"minFilter": 9985}`: {MipFilter: nearest},
		`{"minFilter": 9986}`: {MinFilter: nearest},
	} {
		model := newFixture(t).set("samplers", "["+text+"]", "textures.0.sampler", "0").model()
		assert.Equal(t, want, model.Materials[0].BaseColorTexture.Sampler, text)
	}
}

func TestAnyTwoUVSetsReachTheirTextures(t *testing.T) {
	f := newFixture(t)
	for set := range 4 {
		f.attribute(fmt.Sprint("TEXCOORD_", set), floatVec2+"3", pack([]float32{float32(set), 0, 0, 0, 0, 0}), 0)
	}
	use := func(set int) string { return fmt.Sprintf(`{"index": 0, "texCoord": %d}`, set) }
	for pair := range 16 {
		a, b := pair/4, pair%4
		model := f.set("materials.0.pbrMetallicRoughness.baseColorTexture", use(a), "materials.0.normalTexture", use(b)).model()
		uvs, material := [][]math32.Vector2{model.Meshes[0].UVs, model.Meshes[0].UVs2}, model.Materials[0]
		assert.Equal(t, float32(a), uvs[material.BaseColorTexture.UVSet][0].X)
		assert.Equal(t, float32(b), uvs[material.NormalTexture.UVSet][0].X)
	}

	// "Texture Priority" drops the emissive texture before the occlusion and normal ones.
	model := f.set("materials.0.normalTexture", use(1), "materials.0.occlusionTexture", use(3), "materials.0.emissiveTexture", use(0)).model()
	uvs, material := [][]math32.Vector2{model.Meshes[0].UVs, model.Meshes[0].UVs2}, model.Materials[0]
	assert.Equal(t, float32(1), uvs[material.NormalTexture.UVSet][0].X)
	assert.Equal(t, float32(3), uvs[material.OcclusionTexture.UVSet][0].X)
	assert.Same(t, model.Images[0], material.OcclusionTexture.Image)
	assert.Zero(t, material.EmissiveTexture)
	assert.Equal(t, []string{`material 0 "paint": emissiveTexture is ignored, as it needs a third set of texture coordinates`}, model.Warnings)
}

func TestImagesAreDecodedOnceAndOnlyIfUsed(t *testing.T) {
	model := newFixture(t).set(
		"images.1", `{"uri": "./MAPS/paint.png"}`, "images.2", `{"uri": "absent.webp"}`,
		"textures.1", `{"source": 1, "extensions": {"EXT_texture_webp": {"source": 2}}}`, "textures.2", "{}",
		"materials.0.normalTexture", `{"index": 1}`, "materials.0.emissiveTexture", `{"index": 2}`).model()
	require.Len(t, model.Images, 1)
	assert.Same(t, model.Images[0], model.Materials[0].NormalTexture.Image)
	assert.Zero(t, model.Materials[0].EmissiveTexture)
}

func TestTheFirstBrokenImageIsReported(t *testing.T) {
	f := newFixture(t)
	whole := f.files["models/maps/paint.png"].Data
	for i := 1; i < 20; i++ {
		f.files[fmt.Sprintf("models/%d.png", i)] = &fstest.MapFile{Data: whole[:len(whole)-20*min(i/7, 1)]}
		f.set(fmt.Sprint("images.", i), fmt.Sprintf(`{"uri": "%d.png"}`, i),
			fmt.Sprint("textures.", i), fmt.Sprintf(`{"source": %d}`, i),
			fmt.Sprint("materials.", i), fmt.Sprintf(`{"normalTexture": {"index": %d}}`, i))
	}
	f.files["models/ship.gltf"] = &fstest.MapFile{Data: f.text()}
	for workers := range 9 {
		_, err := asset.Load(f.files, "models/ship.gltf", asset.Options{Workers: workers})
		assertRefused(t, err, `image 7 "models/7.png": unreadable PNG`)
	}
}
