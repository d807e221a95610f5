package gpu_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"log/slog"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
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

func TestAnImageOfTheWrongShapeIsOneErrorInItsMaterialFile(t *testing.T) {
	files := fstest.MapFS{
		"r.png": pixelFile(red), "tv.target": text(`{"format": "ingot.target", "version": 1, "width": 6, "height": 1}`),
		"look.glsl": text(`#pragma stage fragment
			#include "ingot/standard_fragment.glsl"
			uniform samplerCube sky;
			uniform sampler2DArray ground;
			uniform sampler2D paint;
			const vec3 corner = vec3(0.2, 0.05, 0); // of a lit square of the placeholder
			void main() { ingotOutput(textureLod(sky, vec3(1, 0.9, -0.6), 0).rgb * textureLod(ground, corner, 0).rgb * texture(paint, corner.xy).rgb); }`),
	}
	var odd bytes.Buffer
	require.NoError(t, png.Encode(&odd, image.NewRGBA(image.Rect(0, 0, 5, 3))))
	files["odd.png"] = &fstest.MapFile{Data: odd.Bytes()}
	var log bytes.Buffer
	g := enginetest.New(t, engine.Options{
		Width: 32, Height: 32, Samples: 1, Offscreen: true, Validate: true, Files: files, HotReload: true,
		Logger: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelWarn})),
	}, nil)
	s := g.Engine().Scene()
	s.Spawn(scene.Environment{ToneMap: render.ToneMapNone}, scene.Sun{NoShadow: true})
	box := s.Spawn(scene.Model{Asset: library.Box})
	magenta, white := color.RGBA{255, 0, 255, 255}, color.RGBA{255, 255, 255, 255}
	for i, c := range []struct {
		value, want string
		shows       color.RGBA
	}{
		{`"sky": ["r.png", "r.png", "r.png", "r.png", "r.png"]`, `.material:2: "sky" has 5 images; a cube needs 6`, white},
		{`"paint": ["r.png", "r.png"]`, `.material:2: "paint" has 2 images; a sampler2D takes one`, white},
		{`"sky": "nope.png"`, "nope.png", magenta},
		{`"ground": "nope.png"`, "nope.png", magenta},
		{`"sky": "tv.target"`, `.material:2: "sky": tv.target: a target is only for a sampler2D`, magenta},
		{`"ground": "odd.png"`, `.material:2: "ground": odd.png: 5 x 3 pixels cannot be cut into layers`, magenta},
		{`"sky": "odd.png"`, `.material:2: "sky": odd.png: 5 x 3 pixels are no cube`, magenta},
	} {
		name := strconv.Itoa(i) + ".material"
		files[name] = text(`{"version": 1, "shader": "look.glsl", "values": {` + "\n" + c.value + "}}")
		log.Reset()
		look := loadMaterial(t, g, name)
		scene.Edit[scene.Model](s, box).Material = look
		assert.Equal(t, c.shows, g.Screenshot().RGBAAt(16, 16), c.value)
		assert.ErrorContains(t, s.Assets().MaterialError(look), c.want)
		assert.Equal(t, 1, strings.Count(log.String(), "\n"), log.String())
	}
	files["odd.png"] = pixelFile(green)
	g.Run(8)
	assert.Equal(t, green, g.Screenshot().RGBAAt(16, 16), "mended")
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
