package models_test

import (
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/render"
)

func TestAPictureHasOnlyTheModelsListedForIt(t *testing.T) {
	s := newStudio(t)
	var list []plugin.Model
	require.NoError(t, s.Engine().Use(plugin.Plugin{Name: "lister", Before: []string{plugin.Models}, Subsystem: func(*scene.Scene) (plugin.Subsystem, error) {
		return plugin.Subsystem{Extract: func(f *plugin.Frame) { f.Models = append(f.Models, list...) }}, nil
	}}))
	pair := plugin.Model{Asset: s.pair(), Matrix: math32.Mat4Translation(math32.Vec3(2, 0, 0))}
	box := plugin.Model{Asset: library.Box, Material: s.unlit, Matrix: math32.Mat4Translation(math32.Vec3(-3, 0, 0)), Look: render.Look{Tint: tint(blue)}}

	list = []plugin.Model{pair, box}
	assert.Equal(t, []color.RGBA{blue, red, green}, s.row(-3, 1, 3))
	list = []plugin.Model{box, pair}
	assert.Equal(t, []color.RGBA{blue, red, green}, s.row(-3, 1, 3), "each instance has become another")
	s.assets.Release(pair.Asset)
	assert.Equal(t, []color.RGBA{blue, black, black}, s.row(-3, 1, 3))
	list = nil
	assert.Equal(t, []color.RGBA{black}, s.row(-3))
}
