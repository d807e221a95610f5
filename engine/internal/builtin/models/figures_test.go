package models_test

import (
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/anim"
	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/plugin"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
	"github.com/ingot3d/ingot/math32/opt"
	"github.com/ingot3d/ingot/render"
)

var playLeft = scene.Animator{Playback: scene.Playback{Clip: "left"}}

// counted has its entity's poses counted.
type counted struct{ _ bool }

// countPoses returns a function that draws a frame, and says how many poses of those entities it took.
func (s *studio) countPoses() func() int {
	var poses int
	scene.AddPoser(s.scene, scene.Poser[counted]{
		Stage: scene.PoseNodes, Pose: func(scene.Posing, *counted) { poses++ },
		Bounds: func(_ ecs.Entity, _ *counted, b anim.Bounds) anim.Bounds { return b },
	})
	return func() int {
		s.Run(1)
		poses = 0
		s.Screenshot()
		return poses
	}
}

func TestACharacterIsPosedOnlyInSightAndIsRightAtOnce(t *testing.T) {
	s := newStudio(t)
	frame := s.countPoses()
	e := s.scene.Spawn(scene.At(50, 0, 0), s.puppet(), playLeft, counted{})
	move := func(x float32) { scene.Edit[scene.Transform](s.scene, e).Position.X = x }
	for _, away := range []int{2, 70} { // the second outlasts its copy of the mesh
		for range away {
			require.Zero(t, frame())
		}
		move(7) // out of view itself, and its clip brings it in
		s.after(1.0/60, e, 3)
		assert.Equal(t, 1, frame())
		move(50)
		s.after(1.0/60, e, 99)
	}
	move(7)
	scene.Edit[scene.Model](s.scene, e).Hidden = true
	assert.Zero(t, frame())
	scene.Edit[scene.Model](s.scene, e).Hidden = false
	s.after(1.0/60, e, 3)
}

func TestACharacterOutOfViewShowsInAMirrorAndCastsItsShadow(t *testing.T) {
	for name, arrange := range map[string]func(*studio) scene.Transform{
		"mirror": func(s *studio) scene.Transform {
			s.scene.Spawn(scene.Mirror{Size: math32.Vec2(9, 9)})
			return scene.At(4, 0, 130)
		},
		"shadow": func(s *studio) scene.Transform {
			for e := range ecs.NewQuery1(s.scene.World(), ecs.Read[scene.Sun]()).All() {
				*scene.Edit[scene.Sun](s.scene, e) = scene.Sun{ShadowDistance: 150, ShadowResolution: 512}
			}
			s.scene.Spawn(scene.Transform{Scale: vec(9, 9, 1)}, scene.Model{Asset: library.Box})
			return scene.At(4, 0, 130)
		},
	} {
		s := newStudio(t)
		at := arrange(s)
		at.Scale = vec(1, 4, 1)
		before := s.row(0)
		s.scene.Spawn(at, s.puppet(), playLeft)
		assert.NotEqual(t, before, s.row(0), name)
	}
}

type flung struct{ _ bool }

func TestWhatAnyPoserBringsIntoViewIsDrawn(t *testing.T) {
	s := newStudio(t)
	scene.AddPoser(s.scene, scene.Poser[flung]{Stage: scene.PosePhysics, Pose: func(to scene.Posing, _ *flung) {
		to.Pose.SetLocal(1, anim.Transform{Position: vec(-100, 0, 0)})
	}})
	for x, component := range map[float32]any{
		100: flung{},
		200: scene.Nodes{Nodes: []scene.Node{{Name: "1", Position: opt.Of(vec(-200, 0, 0))}}},
		304: scene.Nodes{Nodes: []scene.Node{{Name: "0", Weights: []float32{100}}}},
		54:  scene.Nodes{Nodes: []scene.Node{{Name: "1", Scale: opt.Of(vec(100, 1, 1))}}},
	} {
		e := s.scene.Spawn(scene.At(x-0.2, 0, 0), s.puppet(), playLeft, component)
		s.Run(1)
		assert.Equal(t, []color.RGBA{white}, s.row(0), x)
		s.scene.Destroy(e)
	}
}

func TestHiddenNodesAreNotDrawnAndStillOnesCostNothing(t *testing.T) {
	s := newStudio(t)
	frame := s.countPoses()
	s.scene.Spawn(scene.At(0, 3, 0), s.box(blue))
	pair := s.scene.Spawn(scene.Model{Asset: s.pair()}, scene.Hide("0"), counted{})
	puppet := s.scene.Spawn(scene.At(-2, 0, 0), s.puppet(), scene.Hide("0"), counted{})
	s.scene.Spawn(scene.At(90, 0, 0), s.puppet(), scene.Nodes{Nodes: []scene.Node{{Name: "1", Position: opt.Of(vec(2, 0, 0))}}}, counted{})
	assert.Equal(t, []color.RGBA{black, black, green}, s.row(-3, -1, 1))
	frame()
	assert.Zero(t, frame())

	*scene.Edit[scene.Nodes](s.scene, pair) = scene.Hide("1")
	scene.Edit[scene.Model](s.scene, pair).NoShadow = true
	ecs.StoreOf[scene.Nodes](s.scene.World()).Remove(puppet)
	assert.Equal(t, []color.RGBA{white, red, black}, s.row(-3, -1, 1))
	frame()
	scene.Edit[scene.Transform](s.scene, pair).Position.X = 4
	assert.Equal(t, []color.RGBA{black, red, black}, s.row(-1, 3, 4.7))
}

func TestAttachmentsAreOnTheirBoneBetweenStepsForOnePose(t *testing.T) {
	s := newStudio(t)
	frame := s.countPoses()
	e := s.scene.Spawn(scene.At(-2, 30, 0), s.puppet(), scene.Animator{Playback: scene.Playback{Clip: "right", Speed: opt.Float(30), Once: true}}, counted{})
	for x, c := range map[float32]color.RGBA{0: red, 2: green, 4: blue} {
		require.NoError(t, s.scene.World().SetParent(s.scene.Spawn(s.box(c), scene.Attachment{Node: "1", Offset: scene.At(x, -30, 0)}), e))
	}
	assert.Equal(t, []color.RGBA{red, green, blue}, s.row(-2, 0, 2))
	require.NoError(t, s.Engine().Advance(0.5/60))
	assert.Equal(t, []color.RGBA{red, green, blue}, s.row(-1, 1, 3))
	assert.Equal(t, 1, frame())
}

func TestACrowdSharesDrawsAndLeavesNothingBehind(t *testing.T) {
	s := newStudioWith(t, engine.Options{Offscreen: true})
	var r *render.Renderer
	require.NoError(t, s.Engine().Use(plugin.Plugin{Name: "test.census", Subsystem: func(*scene.Scene) (plugin.Subsystem, error) {
		return plugin.Subsystem{Extract: func(f *plugin.Frame) { r = f.Renderer }}, nil
	}}))
	ball := asset.NewSphere(asset.SphereOptions{})
	ball.Targets = []asset.MorphTarget{{Positions: ball.Normals}}
	data := asset.NewModel(asset.Primitive{Mesh: ball})
	data.Nodes[0].Weights = []float32{0}
	data.Animations = []*asset.Animation{{Duration: 1, Channels: []asset.Channel{{Property: asset.PropertyWeights, Times: []float32{0, 1}, Values: []float32{0.1, 1}}}}}
	model := scene.Model{Asset: must(s.assets.AddModel(data)), Material: s.unlit}
	spawn := func(n int) (crowd []ecs.Entity) {
		for range n {
			crowd = append(crowd, s.scene.Spawn(model, scene.Animator{Playback: scene.Playback{Clip: "0"}}))
		}
		s.Run(3)
		return crowd
	}
	destroy := func(crowd []ecs.Entity) {
		for _, e := range crowd {
			s.scene.Destroy(e)
		}
	}
	first := spawn(1)
	draws, alone := s.Engine().Stats().DrawCalls, r.Census().UsedBytes
	crowd := spawn(100)
	assert.Equal(t, draws, s.Engine().Stats().DrawCalls)
	crowded := r.Census().UsedBytes
	destroy(crowd)
	crowd = spawn(100)
	assert.InEpsilon(t, crowded, r.Census().UsedBytes, 0.01, "new characters take over the copies of the last")
	destroy(append(crowd, first...))
	s.Run(245)
	assert.Less(t, r.Census().UsedBytes-alone, (crowded-alone)/10)
}
