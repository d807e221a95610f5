package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/internal/platform"
)

// Only a main package may open a real window, so examples/sandbox tests the rest.
func TestTheWindowGetsItsOptionsAndItsErrorIsReturned(t *testing.T) {
	var got platform.Options
	system := platform.NewDriver(func(o platform.Options, _ *input.Queue) (platform.Window, error) {
		got = o
		return nil, platform.ErrNoDisplay
	})
	_, err := engine.New(engine.Options{
		Window: system, Title: "Maze", Width: 3, Height: 4, FixedSize: true, Mode: engine.Exclusive, Monitor: 2, NoVSync: true,
	})
	assert.ErrorIs(t, err, engine.ErrNoDisplay)
	assert.Equal(t, platform.Options{
		Title: "Maze", Width: 3, Height: 4, FixedSize: true, Mode: platform.Exclusive, Monitor: 2, NoVSync: true,
	}, got)
}

func TestThePictureHasADefaultSize(t *testing.T) {
	width, height := enginetest.New(t, engine.Options{}, nil).Engine().Size()
	assert.Equal(t, []int{1280, 720}, []int{width, height})
}
