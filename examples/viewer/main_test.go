package main

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/internal/need"
)

func corpus(t *testing.T, name string) string {
	return need.Shared(t, "corpus/"+name)
}

func show(t *testing.T, v viewer, width, height int) *image.RGBA {
	game := enginetest.New(t, engine.Options{Width: width, Height: height, Samples: 1, Validate: true}, v.setup)
	game.Run(1)
	return game.Screenshot()
}

func TestTheModelFillsThePictureAndStaysInsideIt(t *testing.T) {
	for name, size := range map[string]image.Point{"Fox.glb": {96, 48}, "RiggedFigure.glb": {48, 96}, "MeshPrimitiveModes.gltf": {64, 64}} {
		picture := show(t, viewer{file: corpus(t, "gltf/"+name)}, size.X, size.Y)
		var drawn image.Rectangle
		for y := range size.Y {
			for x := range size.X {
				if picture.At(x, y) != picture.At(0, 0) {
					drawn = drawn.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		assert.True(t, drawn.In(picture.Rect.Inset(1)), "%s: %v", name, drawn)
		assert.True(t, 2*drawn.Dx() > size.X || 2*drawn.Dy() > size.Y, "%s: %v", name, drawn)
	}
}

func TestAPanoramaIsShownBehindTheModel(t *testing.T) {
	picture := show(t, viewer{file: corpus(t, "gltf/Fox.glb"), env: corpus(t, "hdr/spiaggia_di_mondello_1k.hdr"), clip: "Walk"}, 64, 48)
	sky, sand := picture.RGBAAt(0, 0), picture.RGBAAt(0, 47)
	assert.Greater(t, int(sky.B), int(sky.R)+20)
	assert.Greater(t, int(sand.R), int(sand.B)+20)
}

func TestAModelsOwnLightsShine(t *testing.T) {
	// A grey triangle, made from (0, 0, 0), (1, 0, 0) and (0, 1, 0), with a red lamp in front of it.
	const file = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}], "extensionsUsed": ["KHR_lights_punctual"],
		"extensions": {"KHR_lights_punctual": {"lights": [{"type": "%s", "color": [1, 0, 0], "intensity": 4, "spot": {}}]}},
		"nodes": [{"mesh": 0}, {"translation": [0.4, 0.4, 1], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
		"materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "baseColorFactor": [0.3, 0.3, 0.3, 1]}}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}],
		"buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}`
	for _, kind := range []string{"point", "spot", "directional"} {
		path := filepath.Join(t.TempDir(), "lamp.gltf")
		require.NoError(t, os.WriteFile(path, fmt.Appendf(nil, file, kind), 0o600))
		c := show(t, viewer{file: path}, 32, 32).RGBAAt(13, 18)
		assert.Greater(t, int(c.R), int(c.G)+50, kind)
	}
}

func TestAuthoredShowsTheFilesOwnLightThroughItsCamera(t *testing.T) {
	// A matt triangle with a red and a green light, seen square on through the file's second node that has a camera.
	const file = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 2, 3, 4]}],
		"extensions": {"KHR_lights_punctual": {"lights": [
			{"type": "%s", "color": [1, 0, 0], "intensity": %g, "spot": {}}, {"type": "directional", "color": [0, 1, 0], "intensity": %g}]}},
		"nodes": [{"mesh": 0}, {"camera": 1}, {"camera": 0, "translation": [0.3, 0.3, 2]},
			{"translation": [0.3, 0.3, 20], "scale": [3, 3, 3], "extensions": {"KHR_lights_punctual": {"light": 0}}},
			{"extensions": {"KHR_lights_punctual": {"light": 1}}}],
		"cameras": [{"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1, "znear": 0, "zfar": 9}},
			{"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}],
		"materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
		"bufferViews": [{"buffer": 0, "byteLength": 36}],
		"buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}`
	for kind, intensity := range map[string]float64{"point": 400, "spot": 400, "directional": 1} {
		path := filepath.Join(t.TempDir(), "lamp.gltf")
		require.NoError(t, os.WriteFile(path, fmt.Appendf(nil, file, kind, intensity, 2.0), 0o600))
		picture := show(t, viewer{file: path, authored: true}, 32, 32)
		// White under 1 and 2 lux gives 1/pi and 2/pi, which are 153 and 209 in sRGB.
		c := picture.RGBAAt(16, 16)
		assert.InDeltaSlice(t, []uint8{153, 209, 0}, []uint8{c.R, c.G, c.B}, 4, kind)
		assert.Equal(t, color.RGBA{A: 255}, picture.RGBAAt(2, 2), kind)
	}

	// The same lights a thousand times as bright draw a warning, until the exposure makes up for it.
	path := filepath.Join(t.TempDir(), "noon.gltf")
	require.NoError(t, os.WriteFile(path, fmt.Appendf(nil, file, "directional", 1000.0, 2000.0), 0o600))
	for exposure, warnings := range map[float64]int{0: 1, 0.001: 0} {
		v := viewer{file: path, authored: true, exposure: exposure}
		assert.Len(t, enginetest.New(t, engine.Options{}, v.setup).Engine().Scene().Warnings(), warnings)
	}
	c := show(t, viewer{file: path, authored: true, exposure: 0.001}, 32, 32).RGBAAt(16, 16)
	assert.InDeltaSlice(t, []uint8{153, 209, 0}, []uint8{c.R, c.G, c.B}, 4)
}

func TestAFailureIsOneLine(t *testing.T) {
	for args, want := range map[string]string{"": "name one model file", "absent.glb": "absent.glb", "-authored -env a.hdr b.glb": "leave out -env"} {
		var out, complaint strings.Builder
		require.NotZero(t, program().Run(strings.Fields("-headless "+args), &out, &complaint))
		assert.Contains(t, complaint.String(), want)
		assert.Equal(t, 1, strings.Count(complaint.String(), "\n"))
	}
}
