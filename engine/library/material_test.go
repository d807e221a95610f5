package library_test

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

func TestAMaterialDrawsOrComputesAndKeepsToThat(t *testing.T) {
	disk := fstest.MapFS{
		"step.glsl":     {Data: []byte("#pragma stage compute\nlayout(local_size_x = 1) in;\nvoid main() {}\n")},
		"corner.glsl":   {Data: []byte("#pragma stage vertex\nvoid main() { gl_Position = vec4(0); }\n")},
		"step.material": {Data: []byte(`{"format": "ingot.material", "version": 1, "shader": "step.glsl"}`)},
		"rock.material": {Data: []byte(`{"format": "ingot.material", "version": 1}`)},
	}
	shader, err := render.CompileShader(disk, "step.glsl", render.ShaderOptions{})
	if errors.Is(err, material.ErrNoCompiler) {
		need.NoError(t, err)
	}
	require.NoError(t, err)
	disk["step.shader"] = &fstest.MapFile{Data: must(shader.MarshalBinary())}
	l := library.New(library.Options{Files: disk, HotReload: true, Logger: slog.New(slog.DiscardHandler)})
	for _, path := range []string{"step.glsl", "step.shader", "step.material"} {
		assert.Equal(t, "step.glsl", l.Material(must(l.LoadMaterial(path))).Shader().Name(), path)
	}
	assert.NotZero(t, must(l.AddMaterial(material.NewValues(shader))))
	_, err = l.LoadMaterial("corner.glsl")
	require.ErrorContains(t, err, `corner.glsl: a material needs a "#pragma stage fragment"`)

	rock := must(l.LoadMaterial("rock.material"))
	before := l.Material(rock).Shader()
	disk["rock.material"] = disk["step.material"]
	l.Host().Reload(false, nil)
	require.ErrorContains(t, l.MaterialError(rock), "step.glsl: a loaded material cannot change between a compute shader")
	assert.Same(t, before, l.Material(rock).Shader())
}

func TestDefinesForABuiltInShaderAreReported(t *testing.T) {
	disk := fstest.MapFS{"leaf.material": {Data: []byte(`{"format": "ingot.material", "version": 1, "defines": {"MASK": 1}}`)}}
	l := library.New(library.Options{Files: disk, Logger: slog.New(slog.DiscardHandler)})
	require.ErrorContains(t, l.MaterialError(must(l.LoadMaterial("leaf.material"))), "leaf.material: ingot/pbr is compiled already")
}

func TestEachBuiltInShaderIsSavedByItsName(t *testing.T) {
	folder := t.TempDir()
	l := library.New(library.Options{})
	for name, surface := range map[string]asset.Material{
		"pbr": {}, "pbr_mask": {AlphaMode: asset.AlphaMask}, "pbr_extended": {Clearcoat: 0.25},
		"pbr_extended_mask": {SheenColor: math32.RGB(1, 0, 0), AlphaMode: asset.AlphaMask}, "pbr_glass": {Transmission: 0.5, Thickness: 2},
	} {
		made, path := must(l.AddPBR(surface)), filepath.Join(folder, name+".material")
		require.NoError(t, l.SaveMaterial(made, path))
		assert.Contains(t, string(must(os.ReadFile(path))), `"ingot/`+name+`"`)
		loaded := must(l.LoadMaterial(path))
		require.NoError(t, l.MaterialError(loaded))
		require.Same(t, l.Material(made).Shader(), l.Material(loaded).Shader())
		if surface.Transmission > 0 {
			assert.Equal(t, float32(2), must(material.Get[float32](l.Material(loaded), "thickness")))
		}
	}
}

func TestAMaterialFileGivesTheExtensionsTexturesAndSamplers(t *testing.T) {
	var encoded bytes.Buffer
	require.NoError(t, png.Encode(&encoded, image.NewGray(image.Rect(0, 0, 3, 1))))
	l := library.New(library.Options{Files: fstest.MapFS{"lead.png": {Data: encoded.Bytes()}, "pane.material": {Data: []byte(`{
		"format": "ingot.material", "version": 1, "shader": "ingot/pbr_glass",
		"values": {"transmissionTexture": "lead.png", "transmissionSampler": {"file": "lead.png", "wrap": "clamp"}}}`)}}})
	pane := must(l.LoadMaterial("pane.material"))
	require.NoError(t, l.MaterialError(pane))
	texture := func(name string) (*asset.Image, asset.Sampler) {
		ref, _ := l.Material(pane).Texture(name)
		return l.Texture(ref.(library.Texture))
	}
	img, _ := texture("transmissionTexture")
	_, sampler := texture("transmissionSampler")
	assert.Equal(t, 3, img.Width)
	assert.Equal(t, asset.WrapClamp, sampler.WrapU)
}
