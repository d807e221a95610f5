package gpu_test

import (
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

const paintShader = `#pragma stage compute
layout(local_size_x = 1) in;
layout(rgba16f) uniform image2D canvas;
layout(std430) buffer Colors { vec4 colors[]; };
void main() { colors[0].r = 1; imageStore(canvas, ivec2(0), vec4(0, 1, 0, 1)); }
`

// coverShader fills the picture, with no mesh.
const coverShader = `#pragma cull none
#pragma stage vertex
#include "ingot/vertex.glsl"
void main() { gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0.5, 1); }
#pragma stage fragment
#include "ingot/fragment.glsl"
layout(std430) readonly buffer Colors { vec4 colors[]; };
uniform sampler2D canvas;
void main() { ingotOutput(vec3(colors[0].r, texture(canvas, vec2(0)).g, 0)); }
`

func TestASavedShaderThatNoLongerFitsTheGameIsRefused(t *testing.T) {
	sources := map[string]string{"paint.glsl": paintShader, "cover.glsl": coverShader}
	files := fstest.MapFS{"paint.glsl": text(paintShader), "cover.glsl": text(coverShader)}
	g := newGame(t, files)
	e, assets := g.Engine(), g.Engine().Assets()
	loaded := map[string]library.Material{"paint.glsl": loadMaterial(t, g, "paint.glsl"), "cover.glsl": loadMaterial(t, g, "cover.glsl")}
	paint, cover := loaded["paint.glsl"], loaded["cover.glsl"]
	var colors *render.Buffer[math32.Vector4]
	require.NoError(t, e.Use(plugin.Plugin{Name: "game", Extract: func(f *plugin.Frame) {
		if colors == nil {
			colors = must(render.NewBuffer[math32.Vector4](f.Renderer, 1))
			canvas := must(f.Renderer.NewStorageTexture(assets.Material(paint).Shader(), "canvas", render.StorageOptions{Width: 1, Height: 1}))
			for _, h := range loaded {
				e.Fail(assets.EditMaterial(h).SetBuffer("Colors", colors))
				e.Fail(assets.EditMaterial(h).SetTexture("canvas", canvas))
			}
		}
		e.Fail(f.Assets.Compute(paint).Dispatch(1, 1, 1))
		f.Draws = append(f.Draws, render.Draw{Material: f.Assets.Material(cover), Vertices: 3, NoShadow: true})
	}}))
	middle := func() color.RGBA {
		g.Run(8) // long enough for a reload
		return g.Screenshot().RGBAAt(16, 16)
	}
	yellow := color.RGBA{255, 255, 0, 255}
	require.Equal(t, yellow, middle())

	for _, edit := range []struct{ file, from, to, cause string }{
		{"cover.glsl", "vec4 colors", "vec2 colors", "does not mirror"},
		{"cover.glsl", "buffer Colors", "buffer Colours", `give "Colours" an open *render.Buffer`},
		{"cover.glsl", "void main() { gl_Position = ", "in vec3 position;\nvoid main() { gl_Position = position.x + ", "has no Mesh"},
		{"cover.glsl", coverShader, "#pragma stage fragment\n#include \"ingot/post_fragment.glsl\"\nvoid main() { ingotOutput(vec3(1)); }", "full-screen pass"},
		{"paint.glsl", "vec4 colors", "vec2 colors", "does not mirror"},
		{"paint.glsl", "buffer Colors", "buffer Colours", `give "Colours" an open *render.Buffer`},
		{"paint.glsl", "rgba16f", "rgba8", "holds rgba16f, but the shader has rgba8"},
	} {
		files[edit.file] = text(strings.Replace(sources[edit.file], edit.from, edit.to, 1))
		require.Equal(t, yellow, middle(), edit.to)
		err := assets.MaterialError(loaded[edit.file])
		require.ErrorContains(t, err, edit.cause)
		assert.Equal(t, 1, strings.Count(err.Error(), edit.file), err)
	}

	files["paint.glsl"] = text(strings.Replace(paintShader, "r = 1", "r = 0.0", 1))
	files["cover.glsl"] = text(strings.Replace(coverShader, ".g, 0)", ".g, 1.0)", 1))
	assert.Equal(t, color.RGBA{0, 255, 255, 255}, middle())
}

func TestATextureThatWasWrongAlreadyDoesNotStopAReload(t *testing.T) {
	const source = `#pragma stage fragment
		#include "ingot/standard_fragment.glsl"
		uniform samplerCube sky;
		void main() { ingotOutput(texture(sky, vec3(1)).rgb * vec3(1, 0, 0)); }`
	files := fstest.MapFS{"sky.glsl": text(source)}
	g := newGame(t, files)
	assets, sky := g.Engine().Assets(), loadMaterial(t, g, "sky.glsl")
	noCube := must(assets.AddTexture(&asset.Image{Width: 3, Height: 1, Pix: make([]byte, 12)}, asset.Sampler{}))
	require.NoError(t, assets.EditMaterial(sky).SetTexture("sky", noCube))
	g.Engine().Scene().Spawn(scene.Model{Asset: library.Box, Material: sky})
	g.Run(1)
	files["sky.glsl"] = text(strings.Replace(source, "(1, 0, 0)", "(0, 0, 1.0)", 1))
	g.Run(8)
	assert.Equal(t, blue, g.Screenshot().RGBAAt(16, 16))
}

func TestAComputeShaderInADrawIsNamedOnceByItsWholePath(t *testing.T) {
	path := filepath.ToSlash(filepath.Join(t.TempDir(), "paint.glsl"))
	require.NoError(t, os.WriteFile(path, []byte(paintShader), 0o600))
	g := enginetest.New(t, engine.Options{Width: 32, Height: 32, Samples: 1, Offscreen: true}, nil)
	e, paint := g.Engine(), loadMaterial(t, g, path)
	assert.Equal(t, path, e.Assets().Material(paint).Shader().Name())
	require.NoError(t, e.Use(plugin.Plugin{Name: "game", Extract: func(f *plugin.Frame) {
		f.Draws = append(f.Draws, render.Draw{Material: f.Assets.Material(paint), Vertices: 3})
	}}))
	require.ErrorContains(t, e.Frame(), path+": cannot be drawn: it is a compute shader")
	require.ErrorContains(t, e.Frame(), "no Mesh, and no Material")
}
