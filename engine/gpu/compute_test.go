package gpu_test

import (
	"errors"
	"image/color"
	"log/slog"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/internal/vktest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

var (
	black            = color.RGBA{0, 0, 0, 255}
	red, green, blue = color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}, color.RGBA{0, 0, 255, 255}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func solid(c color.RGBA) *asset.Image {
	return &asset.Image{Width: 1, Height: 1, Pix: []byte{c.R, c.G, c.B, c.A}}
}

func text(s string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(s)} }

// newGame has a picture 32 pixels square, and no tone map.
func newGame(t *testing.T, files fstest.MapFS) *enginetest.Game {
	t.Helper()
	g := enginetest.New(t, engine.Options{
		Width: 32, Height: 32, Samples: 1, Offscreen: true, Validate: true, Files: files, HotReload: true, Logger: slog.New(slog.DiscardHandler),
	}, nil)
	g.Engine().Scene().Spawn(scene.Environment{ToneMap: render.ToneMapNone}, scene.Sun{NoShadow: true})
	return g
}

func loadMaterial(t *testing.T, g *enginetest.Game, path string) library.Material {
	t.Helper()
	h, err := g.Engine().Assets().LoadMaterial(path)
	if errors.Is(err, material.ErrNoCompiler) {
		need.NoError(t, err)
	}
	require.NoError(t, err)
	return h
}

const copyShader = `#pragma stage compute
layout(local_size_x = 1) in;
uniform sampler2D source;
layout(std430) buffer Colors { vec4 colors[]; };
void main() { colors[0] = texelFetch(source, ivec2(0), 0).rgba; }
`

const showShader = `#pragma stage fragment
#include "ingot/standard_fragment.glsl"
layout(std430) readonly buffer Colors { vec4 colors[]; };
uniform sampler2D own, shared_;
void main() { ingotOutput(colors[0].rgb + texture(own, vec2(0)).rgb + texture(shared_, vec2(0)).rgb); }
`

func TestAGameComputesWhatItsMaterialShows(t *testing.T) {
	files := fstest.MapFS{"copy.glsl": text(copyShader), "show.glsl": text(showShader)}
	g := newGame(t, files)
	e, assets := g.Engine(), g.Engine().Assets()
	step, show := loadMaterial(t, g, "copy.glsl"), loadMaterial(t, g, "show.glsl")
	require.NoError(t, assets.EditMaterial(step).SetTexture("source", must(assets.AddTexture(solid(red), asset.Sampler{}))))
	dark := must(assets.AddTexture(solid(black), asset.Sampler{}))
	e.Scene().Spawn(scene.Model{Asset: library.Box, Material: show})

	var renderer *render.Renderer
	require.NoError(t, e.Use(plugin.Plugin{Name: "game", Extract: func(f *plugin.Frame) {
		if renderer != f.Renderer {
			renderer = f.Renderer
			colors := must(render.NewBuffer[math32.Vector4](renderer, 1))
			e.Fail(assets.EditMaterial(step).SetBuffer("Colors", colors))
			e.Fail(assets.EditMaterial(show).SetBuffer("Colors", colors))
			e.Fail(assets.EditMaterial(show).SetTexture("own", must(renderer.NewTexture(solid(blue), render.TextureOptions{}))))
		}
		e.Fail(assets.EditMaterial(show).SetTexture("shared_", f.Assets.Texture(dark)))
		e.Fail(f.Assets.Compute(step).Dispatch(1, 1, 1))
	}}))
	middle := func() color.RGBA {
		g.Run(8) // long enough for a reload
		return g.Screenshot().RGBAAt(16, 16)
	}
	magenta, cyan := color.RGBA{255, 0, 255, 255}, color.RGBA{0, 255, 255, 255}
	assert.Equal(t, magenta, middle())

	files["copy.glsl"] = text(strings.Replace(copyShader, ".rgba;", ".grba ;", 1))
	assert.Equal(t, cyan, middle())
	files["copy.glsl"] = text(strings.Replace(copyShader, "local_size_x = 1", "local_size_x = 1024, local_size_y = 1024", 1))
	assert.Equal(t, cyan, middle(), "the last that the device could run")
	require.Error(t, assets.MaterialError(step))

	vktest.LoseDevice(renderer)
	assert.Equal(t, cyan, middle())
}

func TestAShaderOfTheWrongKindIsNamed(t *testing.T) {
	g := newGame(t, fstest.MapFS{"copy.glsl": text(copyShader), "show.glsl": text(showShader)})
	e, show := g.Engine(), loadMaterial(t, g, "show.glsl")
	step := loadMaterial(t, g, "copy.glsl")
	require.NoError(t, e.Use(plugin.Plugin{Name: "draws", Extract: func(f *plugin.Frame) { f.Assets.Material(step) }}))
	require.ErrorContains(t, e.Frame(), "copy.glsl: cannot be drawn: it is a compute shader")
	require.NoError(t, e.Use(plugin.Plugin{Name: "game", Extract: func(f *plugin.Frame) {
		assert.Nil(t, f.Assets.Compute(show))
		assert.Nil(t, f.Assets.Compute(0))
		assert.Nil(t, f.Assets.Texture(0))
	}}))
	require.ErrorContains(t, e.Frame(), "show.glsl: cannot be drawn: it is no compute shader")
	require.NoError(t, e.Frame(), "once")
}
