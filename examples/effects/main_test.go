package main

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/enginetest"
)

func TestTheCampIsDrawnWithNoComplaint(t *testing.T) {
	p := program()
	p.Options.Width, p.Options.Height, p.Options.Validate = 128, 72, true
	game := enginetest.New(t, p.Options, p.Setup)
	game.Run(2)
	picture := game.Screenshot()
	assert.Empty(t, game.Engine().Scene().Warnings())
	sand, lake := picture.RGBAAt(32, 68), picture.RGBAAt(118, 52)
	assert.Greater(t, sand.R, sand.B)
	assert.Greater(t, lake.B, lake.R)
}

func TestCompiledShadersAreFresh(t *testing.T) {
	sources, err := filepath.Glob("shaders/*.glsl")
	require.NoError(t, err)
	check := exec.Command("go", append([]string{"run", "github.com/ingot3d/ingot/render/cmd/ingot-shader", "-check"}, sources...)...)
	output, err := check.CombinedOutput()
	assert.NoError(t, err, "%s", output)
}
