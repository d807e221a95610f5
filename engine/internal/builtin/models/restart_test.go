package models_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/gpu"
	"github.com/ingot3d/ingot/engine/internal/builtin/models"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/render"
)

func TestARestartReplacesARenderSceneThatTakesNoMoreChanges(t *testing.T) {
	s := newStudio(t)
	e := s.scene.Spawn(scene.At(-3, 0, 0), s.box(red))
	s.scene.Spawn(s.puppet(), scene.Animator{Playback: scene.Playback{Clip: "left"}})
	s.Screenshot() // skips without a driver
	r := must(render.New(render.Options{Width: side, Height: side, Samples: 1}))
	defer r.Close()
	extract := extractModels(r, s.scene)

	extract(false).Scene.Close()
	scene.Edit[scene.Transform](s.scene, e).Position.X = 3
	require.Error(t, r.Render(extract(false)))
	require.NoError(t, r.Render(extract(true)))
	assert.Equal(t, s.Screenshot().Pix, must(r.ReadImage()).Pix)
}

// extractModels stands in for the engine, with a renderer of the test's own.
func extractModels(r *render.Renderer, s *scene.Scene) func(outOfMemory bool) render.Frame {
	subsystem, cache := must(models.Plugin().Subsystem(s)), gpu.NewCache(r, s.Assets())
	return func(outOfMemory bool) render.Frame {
		f := plugin.Frame{Frame: render.Frame{Camera: s.Camera()}, Renderer: r, Assets: cache, OutOfMemory: outOfMemory}
		subsystem.Extract(&f)
		cache.Sweep()
		return f.Frame
	}
}
