package draw_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine/internal/draw"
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
	mirror := draw.NewMirror(draw.NewCache(r, s.assets), s.scene)

	mirror.Frame(0).Scene.Close()
	scene.Edit[scene.Transform](s.scene, e).Position.X = 3
	require.Error(t, r.Render(mirror.Frame(0)))
	mirror.Restart()
	require.NoError(t, r.Render(mirror.Frame(0)))
	assert.Equal(t, s.Screenshot().Pix, must(r.ReadImage()).Pix)
}
