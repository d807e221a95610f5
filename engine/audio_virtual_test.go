package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/scene"
)

func TestOfManySourcesTheNearOnesPlayAndAllKeepTime(t *testing.T) {
	s := newStudio(t, engine.Options{})
	ramp := make([]float32, 48000)
	for i := range ramp {
		ramp[i] = float32(i) / 48000
	}
	world, sound := s.e.Scene(), s.add(ramp)
	ear := world.Spawn(scene.At(1, 0, 0), scene.SoundListener{})
	var sources []ecs.Entity
	for i := range 300 {
		sources = append(sources, world.Spawn(scene.At(20*float32(i), 0, 0),
			scene.SoundSource{Sound: sound, Playing: true, Loop: true, Spatial: true, MaxDistance: 10}))
	}
	for n, i := range []float32{0, 299, 150, 0} {
		scene.Edit[scene.Transform](world, ear).Position.X = 20*i + 1
		s.hears(0.05*float64(n+1), 0)
		assert.Equal(t, 1, s.e.Audio().Voices())
	}
	for _, e := range sources {
		assert.True(t, s.source(e).Playing)
	}
}
