package models_test

import (
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/physics"
)

// puppet is a box on one joint, which rests at x = -1. In a second, "right" takes the
// joint from 0 to 4, and the nameless clip morphs the box 3 to the left. "left" holds it at -4.
func (s *studio) puppet() scene.Model {
	mesh := asset.NewBox(asset.BoxOptions{})
	n := len(mesh.Positions)
	mesh.Joints, mesh.Weights = make([][4]uint16, n), slices.Repeat([]math32.Vector4{{X: 1}}, n)
	mesh.Targets = []asset.MorphTarget{{Positions: slices.Repeat([]math32.Vector3{{X: -3}}, n)}}
	model := asset.NewModel(asset.Primitive{Mesh: mesh})
	model.Skins = []*asset.Skin{{Joints: []int{1}, InverseBind: []math32.Matrix4{math32.Mat4Identity()}}}
	model.Nodes[0].Skin, model.Nodes[0].Weights = model.Skins[0], []float32{0}
	model.Nodes[0].Position.Y = 3 // which a skinned mesh ignores
	model.Nodes, model.Scenes[0].Roots = append(model.Nodes, asset.Node{Position: vec(-1, 0, 0)}), []int{0, 1}
	clip := func(name string, node int, p asset.Property, values ...float32) *asset.Animation {
		return &asset.Animation{Name: name, Duration: 1, Channels: []asset.Channel{{Node: node, Property: p, Times: []float32{0, 1}, Values: values}}}
	}
	model.Animations = []*asset.Animation{
		clip("right", 1, asset.PropertyPosition, 0, 0, 0, 4, 0, 0), clip("left", 1, asset.PropertyPosition, -4, 0, 0, -4, 0, 0),
		clip("", 0, asset.PropertyWeights, 0, 1),
	}
	return scene.Model{Asset: must(s.assets.AddModel(model)), Material: s.unlit}
}

// after advances, and checks that e is drawn and picked at x, and at no other whole metre.
func (s *studio) after(seconds float64, e ecs.Entity, x float32) {
	s.t.Helper()
	require.NoError(s.t, s.Engine().Advance(seconds))
	places := []float32{-4, -3, -2, -1, 0, 1, 2, 3, 4}
	for i, c := range s.row(places...) {
		picked, _ := s.Engine().Pick(math32.Vec2(side/2+10*places[i], side/2+1))
		assert.Equal(s.t, places[i] == x, c == white, "drawn at %v, wanted at %v", places[i], x)
		assert.Equal(s.t, places[i] == x, picked.Entity == e, "picked at %v, wanted at %v", places[i], x)
	}
}

func TestClipsPlayLoopFadeAndEnd(t *testing.T) {
	s := newStudio(t)
	e := s.scene.Spawn(s.puppet())
	s.after(0, e, -1)

	// A sum of steps is rounded, so the clip starts a little way in, and no check falls on the very end of its loop.
	s.scene.World().Add(e, scene.Animator{Playback: scene.Playback{Clip: "right", Time: 0.001}})
	s.after(0.75, e, 3)
	s.after(0.5, e, 1)

	animator := func() *scene.Animator { return scene.Edit[scene.Animator](s.scene, e) }
	animator().Play(scene.Playback{Clip: "left"}, 1)
	s.after(0, e, 1)
	s.after(0.75, e, -3) // a quarter of 0, where "right" has looped to, and the rest of -4
	animator().Play(scene.Playback{Clip: "right", Speed: opt.Float(0)}, 1)
	s.after(0, e, -3)
	s.after(0.25, e, -2)
	s.after(2, e, 0)

	animator().Play(scene.Playback{Clip: "2", Once: true}, 0)
	model, _ := scene.Get[scene.Model](s.scene, e)
	assert.False(t, animator().Finished(s.assets.Model(model.Asset)))
	s.after(1.5, e, -4)
	assert.True(t, animator().Finished(s.assets.Model(model.Asset)))

	ecs.StoreOf[scene.Animator](s.scene.World()).Remove(e)
	s.after(0, e, -1)
}

func TestEachEntityHasItsOwnPose(t *testing.T) {
	s := newStudio(t)
	model := s.puppet()
	s.scene.Spawn(model)
	s.scene.Spawn(model, scene.Animator{Playback: scene.Playback{Clip: "left"}})
	moving := s.scene.Spawn(scene.At(1, 0, 0), model, scene.Animator{Playback: scene.Playback{Clip: "right", Time: 0.5}})
	assert.Equal(t, []color.RGBA{white, white, black, white}, s.row(-4, -1, 1, 3))
	s.scene.Destroy(moving)
	assert.Equal(t, []color.RGBA{white, white, black}, s.row(-4, -1, 3))
	s.assets.Release(model.Asset)
	assert.Equal(t, []color.RGBA{black, black}, s.row(-4, -1))
}

func TestAMissingClipIsReportedOnce(t *testing.T) {
	s := newStudio(t)
	e := s.scene.Spawn(s.puppet(), scene.Animator{Playback: scene.Playback{Clip: "jump"}})
	s.after(0.1, e, -1)
	s.after(0.1, e, -1)
	require.Len(t, s.scene.Warnings(), 1)
	assert.ErrorContains(t, s.scene.Warnings()[0], `no clip "jump"; it has ["right" "left" "2"]`)
}

func TestPickingFindsTheNearestThatIsShown(t *testing.T) {
	s := newStudio(t)
	wall := s.scene.Spawn(scene.Transform{Scale: vec(8, 8, 1)}, s.box(red))
	ball := s.scene.Spawn(scene.Transform{Position: vec(0, 0, 3), Scale: vec(4, 4, 4)}, scene.Model{Asset: library.Sphere})
	s.scene.Spawn(scene.At(0, 0, 9), scene.Model{Asset: library.Box, Hidden: true})
	picked, _ := s.Engine().Pick(math32.Vec2(50.1, 50.2))
	assert.Equal(t, ball, picked.Entity)
	assert.InDelta(t, 5, picked.Position.Z, 0.05)
	picked, _ = s.Engine().Pick(math32.Vec2(68, 67)) // in the ball's box, but not on the ball
	assert.Equal(t, wall, picked.Entity)
	_, found := s.Engine().Pick(math32.Vec2(2, 2))
	assert.False(t, found)
}

func TestPhysicsDrawsItsLinesForOneFrame(t *testing.T) {
	s := newStudio(t)
	s.scene.Spawn(scene.Transform{Scale: vec(4, 4, 4)}, scene.Collider{})
	s.Run(1)
	empty := s.Screenshot()
	s.scene.Physics().Draw(s.scene.Lines().Add, physics.DrawOptions{})
	s.Run(1)
	assert.Greater(t, differences(empty, s.Screenshot()), 150, "a square of 40 pixels a side")
	s.Run(1)
	assert.Zero(t, differences(empty, s.Screenshot()))
}

// flag is a sheet that faces the camera, on a joint 2 to the right of a root with that scale along X.
func flag(scale float32) *asset.Model {
	model := asset.NewModel(asset.Primitive{Mesh: &asset.Mesh{
		Positions: []math32.Vector3{{X: -1, Y: -1}, {X: 1, Y: -1}, {Y: 1}}, Indices: []uint32{0, 1, 2},
		Joints: make([][4]uint16, 3), Weights: slices.Repeat([]math32.Vector4{{X: 1}}, 3),
	}})
	model.Skins = []*asset.Skin{{Joints: []int{1}, InverseBind: []math32.Matrix4{math32.Mat4Identity()}}}
	model.Nodes[0].Skin, model.Nodes[0].Scale, model.Nodes[0].Children = model.Skins[0], vec(scale, 1, 1), []int{1}
	model.Nodes = append(model.Nodes, asset.Node{Position: vec(2, 0, 0)})
	return model
}

func TestASkinnedMeshIsDrawnPickedAndHitOnItsFrontEvenWhenMirrored(t *testing.T) {
	for _, scale := range []float32{1, -1} {
		s := newStudio(t)
		e := s.scene.Spawn(scene.Model{Asset: must(s.assets.AddModel(flag(scale))), Material: s.unlit}, scene.Collider{Shape: scene.ShapeMesh})
		s.after(0.1, e, 2*scale)
		_, hit := s.scene.Physics().CastRay(math32.Ray{Origin: vec(2*scale, 0, 5), Direction: vec(0, 0, -1)}, 9, physics.QueryFilter{})
		assert.True(t, hit, "scale %v", scale)
	}
}

func TestAPrimitiveWithNoMaterialHasTheModelsDefault(t *testing.T) {
	s := newStudio(t)
	model := flag(1)
	model.DefaultMaterial = &asset.Material{Unlit: true, BaseColor: tint(green)}
	s.scene.Spawn(scene.Model{Asset: must(s.assets.AddModel(model))})
	assert.Equal(t, []color.RGBA{green}, s.row(2))
}
