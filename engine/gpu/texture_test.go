package gpu_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/internal/vktest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

func pixelFile(c color.RGBA) *fstest.MapFile {
	var file bytes.Buffer
	_ = png.Encode(&file, &image.RGBA{Pix: solid(c).Pix, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
	return &fstest.MapFile{Data: file.Bytes()}
}

func TestAListOfFilesIsACubeOrAnArray(t *testing.T) {
	g := newGame(t, fstest.MapFS{
		"r.png": pixelFile(red), "g.png": pixelFile(green), "b.png": pixelFile(blue), "k.png": pixelFile(black),
		"look.glsl": text(`#pragma stage fragment
			#include "ingot/standard_fragment.glsl"
			uniform samplerCube sky;
			uniform sampler2DArray ground;
			uniform Look { vec3 towards; float layer; };
			void main() { ingotOutput(texture(sky, towards).rgb + texture(ground, vec3(0.5, 0.5, layer)).rgb); }`),
		"look.material": text(`{"version": 1, "shader": "look.glsl", "values": {
			"sky": {"file": ["r.png", "k.png", "k.png", "g.png", "k.png", "k.png"], "filter": "nearest"}, "ground": ["k.png", "b.png"]}}`),
	})
	look := loadMaterial(t, g, "look.material")
	g.Engine().Scene().Spawn(scene.Model{Asset: library.Box, Material: look})
	seen := func(towards math32.Vector3, layer float32) color.RGBA {
		values := g.Engine().Assets().EditMaterial(look)
		require.NoError(t, material.Set(values, "towards", towards))
		require.NoError(t, material.Set(values, "layer", layer))
		return g.Screenshot().RGBAAt(16, 16)
	}
	assert.Equal(t, []color.RGBA{red, green, blue}, []color.RGBA{seen(math32.Vec3(1, 0, 0), 0), seen(math32.Vec3(0, -1, 0), 0), seen(math32.Vec3(0, 0, 1), 1)})
}

func TestATargetNamedByFilesFollowsAReloadAndALostDevice(t *testing.T) {
	files := fstest.MapFS{
		"tv.target":   text(`{"format": "ingot.target", "version": 1, "width": 4, "height": 4}`),
		"tv.material": text(`{"version": 1, "values": {"baseColor": [0, 0, 0, 1], "metallic": 1, "emissive": [1, 1, 1], "emissiveTexture": "tv.target"}}`),
		"g.png":       pixelFile(green),
		"tv.prefab": text(`{"format": "ingot.scene", "version": 2, "entities": [{"id": "tv", "components": {
			"ingot.Model": {"Material": "tv.material"}, "ingot.Camera2D": {"Target": "tv.target"}, "ingot.Sprite": {"Texture": "g.png", "Size": [9, 9]}}}]}`),
	}
	g := newGame(t, files)
	e := g.Engine()
	var renderer *render.Renderer
	require.NoError(t, e.Use(plugin.Plugin{Name: "watch", Extract: func(f *plugin.Frame) { renderer = f.Renderer }}))
	tv := must(e.Scene().Instantiate("tv.prefab", scene.InstanceOptions{}))
	scene.Edit[scene.Model](e.Scene(), tv).Asset = library.Box
	require.NoError(t, e.Assets().MaterialError(scene.Edit[scene.Model](e.Scene(), tv).Material))
	isGreen := func() {
		t.Helper()
		g.Run(8)
		c := g.Screenshot().RGBAAt(16, 17)
		assert.True(t, c.G == 255 && c.R < 60, c)
	}
	isGreen()
	files["tv.target"] = text(`{"format": "ingot.target", "version": 1, "width": 2, "height": 2, "hdr": false}`)
	isGreen()
	vktest.LoseDevice(renderer)
	isGreen()

	e.Assets().EditTexture(scene.Edit[scene.Sprite](e.Scene(), tv).Texture).Pix[0] = 255
	assert.EqualValues(t, 255, g.Screenshot().RGBAAt(16, 17).R, "a file's image, edited")
}
