package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
)

func TestComponentsAskForLampShadowsAndReflections(t *testing.T) {
	var s *scene.Scene
	var e *engine.Engine
	game := enginetest.New(t, engine.Options{Width: 16, Height: 16, Samples: 1}, func(made *engine.Engine) error {
		e, s = made, made.Scene()
		return nil
	})
	s.Spawn(scene.At(0, 0, 5), scene.Camera{})
	s.Spawn(scene.Model{Asset: library.Box})
	s.Spawn(scene.At(0, 2, 0), scene.PointLight{Shadow: true})
	s.Spawn(scene.At(0, 2, 1), scene.SpotLight{Shadow: true})
	s.Spawn(scene.At(0, 3, 0), scene.PointLight{})
	probe := s.Spawn(scene.At(0, 1, 0), scene.ReflectionProbe{})
	drawn := func() [2]int {
		game.Screenshot()
		stats := e.Stats()
		return [2]int{stats.ShadowFaces, stats.Captures}
	}
	assert.Equal(t, [2]int{6 + 1, 1}, drawn())
	assert.Equal(t, [2]int{}, drawn())
	scene.Edit[scene.ReflectionProbe](s, probe).Revision++
	assert.Equal(t, [2]int{0, 1}, drawn())
}
