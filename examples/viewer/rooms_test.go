package main

import (
	"image"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/baked"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/math32"
)

// levels shrinks a picture of 160 x 90 to half, in linear light, and returns its sRGB levels.
func levels(picture image.Image) (all []float64) {
	for i := range 80 * 45 {
		var sum math32.Color
		for n := range 4 {
			r, g, b, _ := picture.At(i%80*2+n%2, i/80*2+n/2).RGBA()
			sum = sum.Add(math32.SRGB(float32(r)/65535, float32(g)/65535, float32(b)/65535))
		}
		r, g, b := sum.Scale(0.25).SRGB()
		all = append(all, 255*float64(r), 255*float64(g), 255*float64(b))
	}
	return all
}

// The bake is far coarser than the viewer's own, to be quick.
func TestBakedRoomsLookAsAPathTracerHasThem(t *testing.T) {
	need.Program(t, "python3")
	for _, room := range []string{"lamp", "window"} {
		model, err := exec.CommandContext(t.Context(), "python3", need.Shared(t, "lighting/rooms.py"), room).Output()
		require.NoError(t, err)
		v := viewer{file: filepath.Join(t.TempDir(), "room.gltf"), authored: true}
		require.NoError(t, os.WriteFile(v.file, model, 0o600))
		game := enginetest.New(t, engine.Options{Width: 160, Height: 90, Validate: true}, v.setup)
		s := game.Engine().Scene()
		require.NoError(t, baked.Bake(t.Context(), s, s.Spawn(baked.Volume{Spacing: 0.6, Rays: 256}), baked.Options{}))
		game.Run(1)

		file, err := os.Open(need.Shared(t, "lighting/"+room+".png"))
		require.NoError(t, err)
		reference, err := png.Decode(file)
		require.NoError(t, err)
		require.NoError(t, file.Close())
		gaps, sum := levels(game.Screenshot()), 0.0
		for i, want := range levels(reference) {
			gaps[i] = math.Abs(gaps[i] - want)
			sum += gaps[i]
		}
		slices.Sort(gaps)
		assert.Less(t, sum/float64(len(gaps)), 5.0, room)
		assert.Less(t, gaps[len(gaps)*95/100], 15.0, room)
	}
}
