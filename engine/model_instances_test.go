package engine_test

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

func TestANodesInstancesAreDrawnMorphedAndPickedAsSeparateNodesAre(t *testing.T) {
	box := asset.NewBox(asset.BoxOptions{})
	box.Targets = []asset.MorphTarget{{Positions: box.Positions}}
	places := []math32.Vector3{{X: -2}, {X: 2, Y: 1}}
	show := func(instanced bool) (pictures []*image.RGBA) {
		data := asset.NewModel(asset.Primitive{Mesh: box})
		data.Nodes[0].Weights = []float32{0.2}
		data.Animations = []*asset.Animation{{Name: "grow", Duration: 1}}
		grow := func(node int) {
			clip := data.Animations[0]
			clip.Channels = append(clip.Channels, asset.Channel{Node: node, Property: asset.PropertyWeights, Times: []float32{0, 1}, Values: []float32{1, 1}})
		}
		if grow(0); instanced {
			data.Nodes[0].Instances = []math32.Matrix4{math32.Mat4Translation(places[0]), math32.Mat4Translation(places[1])}
		} else {
			data.Nodes, data.Scenes[0].Roots = append(data.Nodes, data.Nodes[0]), []int{0, 1}
			data.Nodes[0].Position, data.Nodes[1].Position = places[0], places[1]
			grow(1)
		}
		var s *scene.Scene
		var shown scene.Model
		game := enginetest.New(t, engine.Options{Width: 48, Height: 32, Samples: 1}, func(e *engine.Engine) (err error) {
			s = e.Scene()
			shown.Asset, err = e.Assets().AddModel(data)
			return err
		})
		s.Spawn(scene.Sun{NoShadow: true})
		model := s.Spawn(shown)
		for _, halfSize := range []float32{0.6, 1} {
			game.Run(2)
			pictures = append(pictures, game.Screenshot())
			hit, found := s.Pick(math32.Ray{Origin: math32.Vec3(2.1, 1.2, 5), Direction: math32.Vec3(0, 0, -1)})
			require.True(t, found)
			assert.InDelta(t, halfSize, hit.Position.Z, 1e-4)
			_, found = s.Pick(math32.Ray{Origin: math32.Vec3(0, 0, 5), Direction: math32.Vec3(0, 0, -1)})
			assert.False(t, found, "nothing is at the node's own origin")
			s.World().Add(model, scene.Animator{Playback: scene.Playback{Clip: "grow"}})
		}
		return pictures
	}
	got := show(true)
	assert.True(t, assert.ObjectsAreEqual(show(false), got))
	assert.False(t, assert.ObjectsAreEqual(got[0], got[1]))
}
