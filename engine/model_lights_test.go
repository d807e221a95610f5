package engine_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

func TestAModelsLightsAndCamerasFollowItsEntityAndItsClips(t *testing.T) {
	white := math32.RGB(1, 1, 1)
	lamp := &asset.Light{Kind: asset.LightPoint, Color: white, Intensity: 5, Range: math32.Inf(1)}
	dim, bright := &asset.Light{Kind: asset.LightDirectional, Color: white, Intensity: 1}, &asset.Light{Kind: asset.LightDirectional, Color: white, Intensity: 2}
	lens := &asset.Camera{FieldOfView: 1, Near: 0.2, Far: math32.Inf(1)}
	data := &asset.Model{
		Nodes: []asset.Node{
			{Name: "arm", Children: []int{1}}, {Name: "arm", Position: math32.Vec3(0, 1, 0), Light: lamp},
			{Light: dim}, {Light: bright}, {Name: "eye", Position: math32.Vec3(0, 0, 4), Camera: lens},
		},
		Scenes: []asset.Scene{{Roots: []int{4, 3, 2, 0}}}, Lights: []*asset.Light{lamp, dim, bright}, Cameras: []*asset.Camera{lens},
		Animations: []*asset.Animation{{Name: "out", Duration: 1, Channels: []asset.Channel{{Times: []float32{0, 1}, Values: []float32{0, 0, 7, 0, 0, 7}}}}},
	}
	var s *scene.Scene
	var shown scene.Model
	game := enginetest.New(t, engine.Options{Width: 16, Height: 16, Samples: 1}, func(e *engine.Engine) (err error) {
		s = e.Scene()
		shown.Asset, err = e.Assets().AddModel(data)
		return err
	})
	model := s.Spawn(shown, scene.Animator{Playback: scene.Playback{Clip: "out"}})
	lights, cameras := s.SpawnLights(model, scene.LightOptions{}), s.SpawnCameras(model)
	require.Len(t, lights, 3)
	require.Len(t, cameras, 1)
	scene.Edit[scene.Transform](s, model).Position.X = 10
	game.Run(3)
	assert.Equal(t, math32.Vec3(10, 1, 7), s.WorldMatrix(lights[0]).Translation())
	assert.Equal(t, math32.Vec3(10, 0, 4), s.Camera().Position)

	second := s.SpawnLights(s.Spawn(shown), scene.LightOptions{})
	assert.True(t, scene.Edit[scene.Sun](s, lights[1]).Fill)
	assert.False(t, scene.Edit[scene.Sun](s, lights[2]).Fill, "the brightest is the sun")
	assert.True(t, scene.Edit[scene.Sun](s, second[2]).Fill, "the scene has a sun already")
	assert.Empty(t, s.SpawnLights(s.Spawn(), scene.LightOptions{}))
}
