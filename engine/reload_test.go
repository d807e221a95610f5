package engine_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

const flatShader = `#pragma stage fragment
#include "ingot/standard_fragment.glsl"
uniform P {
	vec3 ink; // @default(1, 1, 1)
};
uniform sampler2D paint;
void main() { ingotOutput(ink * texture(paint, ingotUV()).rgb); }
`

// atelier fills the picture with one material, from the operating system's files.
type atelier struct {
	*enginetest.Game
	t      *testing.T
	dir    string
	log    strings.Builder
	assets *library.Library
}

func newAtelier(t *testing.T) *atelier {
	a := &atelier{t: t, dir: t.TempDir()}
	a.Game = enginetest.New(t, engine.Options{
		HotReload: true, Width: 16, Height: 16, Samples: 1, Validate: true, Logger: slog.New(slog.NewTextHandler(&a.log, nil)),
	}, nil)
	a.assets = a.Engine().Assets()
	a.save("flat.glsl", flatShader)
	return a
}

func (a *atelier) path(name string) string { return filepath.Join(a.dir, name) }

// save writes by rename, and runs frames until the engine has looked.
func (a *atelier) save(name, text string) {
	require.NoError(a.t, os.MkdirAll(filepath.Dir(a.path(name)), 0o700))
	require.NoError(a.t, os.WriteFile(a.path("swap"), []byte(text), 0o600))
	require.NoError(a.t, os.Rename(a.path("swap"), a.path(name)))
	a.Run(8)
}

func (a *atelier) load(name string) library.Material {
	h, err := a.assets.LoadMaterial(a.path(name))
	if errors.Is(err, material.ErrNoCompiler) {
		need.NoError(a.t, err)
	}
	require.NoError(a.t, err)
	return h
}

func (a *atelier) show(h library.Material) library.Material {
	s := a.Engine().Scene()
	s.Spawn(scene.At(0, 0, 1), scene.Camera{}, scene.Environment{ToneMap: render.ToneMapNone})
	s.Spawn(scene.Transform{}, scene.Model{Asset: library.Box, Material: h})
	return h
}

func (a *atelier) sees(r, g, b uint8) {
	a.t.Helper()
	assert.Equal(a.t, color.RGBA{r, g, b, 255}, a.Screenshot().RGBAAt(8, 8))
}

func TestAShaderSavedHalfWrittenAndThenWhole(t *testing.T) {
	a := newAtelier(t)
	h := a.show(a.load("flat.glsl"))
	ink, err := material.Find[math32.Color](a.assets.EditMaterial(h), "ink")
	require.NoError(t, err)
	ink.Set(math32.RGB(1, 0, 0))
	a.sees(255, 0, 0)

	next := strings.NewReplacer("P {", "Q { mat4 first;", "ink *", "ink.bgr *").Replace(flatShader)
	a.save("flat.glsl", next[:len(next)-20])
	a.Run(30)
	a.sees(255, 0, 0)
	assert.ErrorContains(t, a.assets.MaterialError(h), a.path("flat.glsl")+":7: ")
	assert.Equal(t, 1, strings.Count(a.log.String(), "flat.glsl:7: "), "logged once")

	a.save("flat.glsl", next)
	a.sees(0, 0, 255)
	require.NoError(t, a.assets.MaterialError(h))
	ink.Set(math32.RGB(0, 1, 0))
	a.sees(0, 255, 0)

	require.NoError(t, os.Remove(a.path("flat.glsl")))
	a.Run(8)
	assert.ErrorIs(t, a.assets.MaterialError(h), os.ErrNotExist)
	a.sees(0, 255, 0)

	a.save("flat.glsl", "#pragma stage vertex\nin vec4 bogus;\nvoid main() { gl_Position = bogus; }\n#pragma stage fragment\nvoid main() {}")
	assert.ErrorContains(t, a.assets.MaterialError(h), "bogus", "it compiles, but cannot be drawn")
	a.sees(0, 255, 0)
	a.save("flat.glsl", "#pragma blend alpha\n"+flatShader)
	a.sees(0, 255, 0)
	require.NoError(t, a.assets.MaterialError(h))
}

func TestIncludesAreWatchedBeforeTheyExist(t *testing.T) {
	a := newAtelier(t)
	h := a.show(a.load("flat.glsl"))
	a.save("flat.glsl", "#include \"lib/k.glsl\"\n"+strings.Replace(flatShader, "ink *", "K *", 1))
	assert.ErrorContains(t, a.assets.MaterialError(h), "flat.glsl:1: cannot include")
	a.save("lib/k.glsl", "\nconst vec3 K = oops;")
	fault, ok := errors.AsType[*material.Error](a.assets.MaterialError(h))
	require.True(t, ok)
	assert.Equal(t, []any{filepath.ToSlash(a.path("lib/k.glsl")), 2}, []any{fault.File, fault.Line})
	a.sees(255, 255, 255)
	a.save("lib/k.glsl", "const vec3 K = vec3(0, 1, 0);")
	a.sees(0, 255, 0)

	info, err := os.Stat(a.path("lib/k.glsl"))
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(a.path("lib/k.glsl"), []byte("const vec3 K = vec3(0, 0, 1);"), 0o600))
	require.NoError(t, os.Chtimes(a.path("lib/k.glsl"), time.Time{}, info.ModTime().Add(time.Second)))
	for strings.Count(a.log.String(), "reloaded a material") < 2 && a.assets.MaterialError(h) == nil {
		a.assets.Host().Reload(true, nil)
		time.Sleep(time.Millisecond)
	}
	a.sees(0, 0, 255)
}

func TestAMaterialFileInAScene(t *testing.T) {
	a := newAtelier(t)
	a.load("flat.glsl")
	a.save("looks/a.material", "\ufeff{\"version\": 1,\r\n\"shader\": \"..\\\\FLAT.glsl\",\r\n\"values\": {\"inc\": 1,\r\n"+
		`"paint": {"file": "größe.png", "wrap": "clamp"}}}`)
	h := a.show(a.load("looks/a.material"))
	assert.ErrorContains(t, a.assets.MaterialError(h), `a.material:3: no parameter "inc" in set 2; did you mean "ink"?`)
	assert.ErrorContains(t, a.assets.MaterialError(h), "größe.png")

	cyan := image.NewRGBA(image.Rect(0, 0, 1, 1))
	cyan.SetRGBA(0, 0, color.RGBA{0, 255, 255, 255})
	var encoded bytes.Buffer
	require.NoError(t, png.Encode(&encoded, cyan))
	a.save("looks/größe.png", encoded.String())
	a.sees(0, 255, 255)

	require.NoError(t, material.Set(a.assets.EditMaterial(h), "ink", math32.RGB(1, 1, 0)))
	require.NoError(t, a.assets.SaveMaterial(h, a.path("b.material")))
	saved, err := os.ReadFile(a.path("b.material"))
	require.NoError(t, err)
	assert.JSONEq(t, `{"format": "ingot.material", "version": 1, "shader": "FLAT.glsl",
		"values": {"inc": 1, "ink": [1, 1, 0], "paint": {"file": "looks/größe.png", "wrap": "clamp"}}}`, string(saved))

	require.NoError(t, a.Engine().Scene().Save(a.path("a.scene")))
	a.Engine().Close()
	b := newAtelier(t)
	b.dir = a.dir
	b.save("looks/a.material", "{")
	s, err := b.Engine().LoadScene(b.path("a.scene"))
	require.NoError(t, err)
	b.Engine().SetScene(s)
	b.Run(8)
	b.sees(255, 0, 255)
	b.save("looks/a.material", `{"version": 1, "values": {"unlit": true, "baseColor": [0, 1, 0, 1]}}`)
	b.sees(0, 255, 0)
}

func TestStopUndoesAScriptsWritesButNotAReload(t *testing.T) {
	a := newAtelier(t)
	h := a.show(a.load("flat.glsl"))
	require.NoError(t, material.Set(a.assets.EditMaterial(h), "ink", math32.RGB(1, 0, 0)))
	require.NoError(t, a.Engine().Host().Play())
	require.NoError(t, material.Set(a.assets.EditMaterial(h), "ink", math32.RGB(0, 1, 0)))
	a.save("flat.glsl", strings.Replace(flatShader, "ink *", "ink.bgr *", 1))
	a.sees(0, 255, 0)
	a.Engine().Host().Stop()
	a.sees(0, 0, 255)
}

func TestAShaderSeesTheLengthOfARuntimeArray(t *testing.T) {
	a := newAtelier(t)
	a.save("list.glsl", `#pragma stage fragment
		#include "ingot/standard_fragment.glsl"
		readonly buffer B { float levels[]; };
		void main() { ingotOutput(vec3(levels.length() == 3, levels.length() == 5, levels[2])); }`)
	a.save("list.material", `{"version": 1, "shader": "list.glsl", "values": {"levels": [0, 0, 1]}}`)
	h := a.show(a.load("list.material"))
	a.sees(255, 0, 255)
	require.NoError(t, a.assets.EditMaterial(h).SetLength("levels", 5))
	a.sees(0, 255, 255)
}

func TestAnImageIsRedrawnWhenItsFileChanges(t *testing.T) {
	a := newAtelier(t)
	solid := func(side int, c color.RGBA) string {
		var data bytes.Buffer
		picture := image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{c})
		require.NoError(t, png.Encode(&data, picture))
		return data.String()
	}
	paint := a.assets.Host().Placeholder(library.Texture(0), library.Source{Path: filepath.ToSlash(a.path("a.png"))})
	h, err := a.assets.AddPBR(asset.Material{Unlit: true})
	require.NoError(t, err)
	require.NoError(t, a.assets.EditMaterial(a.show(h)).SetTexture("baseColorTexture", paint))
	assert.Zero(t, a.Screenshot().RGBAAt(8, 8).G, "magenta and black")

	a.save("a.png", solid(1, color.RGBA{0, 255, 0, 255}))
	a.sees(0, 255, 0)
	blue := solid(4, color.RGBA{0, 0, 255, 255})
	a.save("a.png", blue[:len(blue)/2])
	a.sees(0, 255, 0)
	a.save("a.png", blue)
	a.sees(0, 0, 255)
}
