package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
)

func output(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, run(args, &out))
	return out.String()
}

func TestJSONMatchesExpected(t *testing.T) {
	for _, kind := range []string{"gltf", "obj"} {
		dir := need.Shared(t, "corpus/"+kind)
		text, err := os.ReadFile(filepath.Join(dir, "expected.json"))
		require.NoError(t, err)
		var expected map[string]map[string]any
		require.NoError(t, json.Unmarshal(text, &expected))
		require.NotEmpty(t, expected)
		for name, want := range expected {
			t.Run(name, func(t *testing.T) {
				var got map[string]any
				require.NoError(t, json.Unmarshal([]byte(output(t, "-json", filepath.Join(dir, name))), &got))
				longest := 0.0
				for i, high := range want["max"].([]any) {
					longest = max(longest, high.(float64)-want["min"].([]any)[i].(float64))
				}
				for key, value := range want {
					if key == "min" || key == "max" {
						assert.InDeltaSlice(t, value, got[key], 1e-4*longest, key)
					} else {
						assert.Equal(t, value, got[key], key)
					}
				}
			})
		}
	}
}

func TestTextAndImages(t *testing.T) {
	assert.Contains(t, output(t, "../../testdata/sails.gltf"), "triangles   2\n  bounds      [0 1 0] to [3 3 0]\n")
	assert.Contains(t, output(t, "-h"), "-root folder")
	sky := filepath.Join(t.TempDir(), "Sky.HDR")
	require.NoError(t, os.WriteFile(sky, []byte("#?RGBE\n\n-Y 1 +X 2\n12345678"), 0o600))
	assert.JSONEq(t, `{"name": "Sky.HDR", "width": 2, "height": 1, "format": "RGBA32F"}`, output(t, sky, "-json"))
}

func TestLevelsOfDetailAreListed(t *testing.T) {
	file := filepath.Join(t.TempDir(), "strip.obj")
	text := "o strip\nv 0 0 0\nv 0 1 0\n"
	for x := 1; x <= 20; x++ {
		text += fmt.Sprintf("v %d 0 0\nv %[1]d 1 0\nf -4 -2 -1 -3\n", x)
	}
	require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
	assert.Contains(t, output(t, "-json", file), `"lods": []`)
	assert.Regexp(t, `triangles   40\n(?s:.*)levels      "strip": 40 triangles, (19|20) within 0\.000`, output(t, "-lods", file))
	var got modelSummary
	require.NoError(t, json.Unmarshal([]byte(output(t, "-json", "-lods", file)), &got))
	require.Len(t, got.LODs, 1)
	assert.InDelta(t, 20, got.LODs[0].Levels[0].Triangles, 1)
}

func TestAModelStaysInItsRoot(t *testing.T) {
	dir := t.TempDir()
	model := filepath.Join(dir, "models", "a.obj")
	write := func(library string) {
		require.NoError(t, os.WriteFile(model, []byte("mtllib "+library+"\nv 0 0 0\nusemtl m\np 1\n"), 0o600))
	}
	require.NoError(t, os.Mkdir(filepath.Dir(model), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "a.mtl"), []byte("newmtl m\n"), 0o600))
	write("../a.mtl")
	require.ErrorContains(t, run([]string{model}, io.Discard), "outside the root")
	assert.Contains(t, output(t, "-json", "-root", dir, model), `"warnings": []`)

	if err := os.Symlink(filepath.Join("..", "a.mtl"), filepath.Join(dir, "models", "link.mtl")); err != nil {
		t.Skipf("no symbolic links: %v", err)
	}
	write("link.mtl")
	require.ErrorContains(t, run([]string{model}, io.Discard), "escapes")
}

func TestBadCommandLines(t *testing.T) {
	for cause, args := range map[string][]string{
		"name one file":                   {},
		"usage: assetinfo":                {"a.glb", "b.glb"},
		"not defined: -xml":               {"-xml", "a.glb"},
		"absent.glb: file does not exist": {"absent.glb"},
		"it is a folder":                  {"."},
		"not a glTF or GLB file":          {"main.go"},
	} {
		assert.ErrorContains(t, run(args, io.Discard), cause)
	}
}
