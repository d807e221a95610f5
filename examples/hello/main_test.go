package main

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
)

func TestTheREADMEShowsThisProgram(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		return strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	source := read("main.go")
	assert.Contains(t, read("../../README.md"), "```go\n"+source+"```\n")
	assert.LessOrEqual(t, strings.Count(strings.ReplaceAll(source, "\n\n", "\n"), "\n"), 40, "lines that are not blank")
}

func TestTheIngotHopsTwiceBetweenLandings(t *testing.T) {
	game := enginetest.New(t, engine.Options{Files: files}, setup)
	ingot, _ := enginetest.Find[Hopper](game)
	hops := func() bool {
		game.Tap(input.KeySpace)
		body, _ := scene.Get[scene.Body](game.Engine().Scene(), ingot)
		game.Run(10)
		return body.Velocity.Y > 4.5
	}
	assert.False(t, hops(), "before it has landed")
	for range 2 {
		game.Run(180)
		_, at := enginetest.Find[Hopper](game)
		require.InDelta(t, 0.1+0.15, at.Y, 0.02, "at rest on the floor")
		assert.Equal(t, []bool{true, true, false}, []bool{hops(), hops(), hops()})
	}
}

func TestTheIngotIsSeenInGold(t *testing.T) {
	game := enginetest.New(t, engine.Options{Files: files, Width: 160, Height: 90, Validate: true}, setup)
	game.Run(120)
	_, at := enginetest.Find[Hopper](game)
	pixel, _ := game.Engine().Scene().Camera().WorldToScreen(at, 160, 90)
	c := game.Screenshot().RGBAAt(int(pixel.X), int(pixel.Y))
	assert.True(t, c.R > c.G && int(c.G) > int(c.B)+30, c)
}
