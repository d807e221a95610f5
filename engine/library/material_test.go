package library_test

import (
	"errors"
	"log/slog"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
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
