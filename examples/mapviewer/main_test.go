package main

import (
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/internal/need"
)

func open(t *testing.T, path string) image.Image {
	file, err := os.Open(path)
	require.NoError(t, err)
	defer file.Close()
	picture, err := png.Decode(file)
	require.NoError(t, err)
	return picture
}

// Each reference is what tmxrasterizer 1.8.2 draws with --no-smoothing, on black.
func TestMapsAreDrawnAsTiledDrawsThem(t *testing.T) {
	maps, err := filepath.Glob("testdata/*.tmx")
	require.NoError(t, err)
	require.NotEmpty(t, maps)
	for _, name := range maps {
		var out strings.Builder
		shot := filepath.Join(t.TempDir(), "map.png")
		if status := program().Run([]string{"-headless", "-validate", "-screenshot", shot, name}, &out, &out); status != 0 && strings.Contains(out.String(), "Vulkan") {
			need.Missing(t, "%s", out.String())
		} else {
			require.Zero(t, status, out.String())
		}
		got, want := open(t, shot), open(t, strings.TrimSuffix(name, ".tmx")+".png")
		require.Equal(t, want.Bounds(), got.Bounds(), name)
		wrong := 0
		for i := range want.Bounds().Dx() * want.Bounds().Dy() {
			if x, y := i%want.Bounds().Dx(), i/want.Bounds().Dx(); got.At(x, y) != want.At(x, y) {
				wrong++
			}
		}
		assert.Zero(t, wrong, name)
	}
}
