package main

import (
	"errors"
	"image"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
)

func read(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// strongest returns, for the picture's left and right halves, the channel that most vivid pixels have most of.
func strongest(picture *image.RGBA) string {
	var counts [2][3]int
	for i := 0; i < len(picture.Pix); i += 4 {
		p := picture.Pix[i:]
		for c := range 3 {
			if int(p[c]) > int(max(p[(c+1)%3], p[(c+2)%3]))+40 {
				counts[2*(i%picture.Stride)/picture.Stride][c]++
			}
		}
	}
	var names []string
	for _, half := range counts {
		name, most := "none", 20
		for c, n := range half {
			if n > most {
				name, most = []string{"red", "green", "blue"}[c], n
			}
		}
		names = append(names, name)
	}
	return strings.Join(names, " ")
}

func TestTheMaterialMovesAndFollowsItsFiles(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("assets")))
	var log strings.Builder
	game := enginetest.New(t, engine.Options{
		Files: os.DirFS(dir), HotReload: true, Width: 160, Height: 90, Samples: 1, Validate: true, Logger: slog.New(slog.NewTextHandler(&log, nil)),
	}, nil)
	err := setup(game.Engine())
	if errors.Is(err, material.ErrNoCompiler) {
		need.NoError(t, err)
	}
	require.NoError(t, err)
	edit := func(name, from, to string) string {
		path := filepath.Join(dir, name)
		require.Contains(t, read(t, path), from)
		require.NoError(t, os.WriteFile(path, []byte(strings.Replace(read(t, path), from, to, 1)), 0o600))
		game.Run(10)
		return strongest(game.Screenshot())
	}

	game.Run(1)
	first := game.Screenshot()
	assert.Equal(t, "red blue", strongest(first))
	game.Run(60)
	assert.NotEqual(t, first.Pix, game.Screenshot().Pix, "it is animated")
	assert.Empty(t, log.String())

	game.Hold(30, input.KeyUp)
	assert.Equal(t, "green blue", edit("lava.glsl", "@default(1, 0.2, 0.02)", "@default(0, 1, 0)"))
	assert.InDelta(t, 2, engine.Resource[heat](game.Engine()).Get(), 0.01)

	assert.Equal(t, "green blue", edit("noise.glsl", "return sum;", "return some;"))
	assert.Contains(t, log.String(), "noise.glsl:15: ")
	assert.Equal(t, "green blue", edit("noise.glsl", "return some;", "return sum;"))
	assert.Equal(t, "green red", edit("frost.material", "[0.05, 0.45, 1]", "[1, 0, 0]"))

	game.Hold(70, input.KeyDown)
	assert.Equal(t, "none red", strongest(game.Screenshot()), "the kept handle still works")
}

func TestTheManualShowsTheseFiles(t *testing.T) {
	manual := read(t, "../../docs/shaders.md")
	for _, name := range []string{"lava.glsl", "frost.material"} {
		assert.Contains(t, manual, read(t, "assets/"+name))
	}
}
