package main

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
)

func corpus(t *testing.T, name string) string {
	path := filepath.Join("../../../shared/corpus", name)
	if _, err := os.Stat(path); err != nil && os.Getenv("CI") != "true" {
		t.Skip("no corpus:", err)
	}
	return path
}

func show(t *testing.T, v viewer, width, height int) *image.RGBA {
	game := enginetest.New(t, engine.Options{Width: width, Height: height, Samples: 1, Validate: true}, v.setup)
	game.Step(1)
	return game.Screenshot()
}

func TestTheModelFillsThePictureAndStaysInsideIt(t *testing.T) {
	for name, size := range map[string]image.Point{"Fox.glb": {96, 48}, "UnlitTest.glb": {48, 96}, "MeshPrimitiveModes.gltf": {64, 64}} {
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

func TestAFailureIsOneLine(t *testing.T) {
	for args, want := range map[string]string{"": "name one model file", "absent.glb": "absent.glb"} {
		var out, complaint strings.Builder
		require.NotZero(t, program().Run(strings.Fields("-headless "+args), &out, &complaint))
		assert.Contains(t, complaint.String(), want)
		assert.Equal(t, 1, strings.Count(complaint.String(), "\n"))
	}
}
