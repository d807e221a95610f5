package models_test

import (
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/physics"
)

func (s *studio) checkpoint() (restore func()) {
	var saved scene.Snapshot
	require.NoError(s.t, s.scene.Snapshot(&saved))
	return func() { require.NoError(s.t, s.scene.Restore(&saved)) }
}

func TestARestoreUploadsOnlyWhatDiffers(t *testing.T) {
	s := newStudio(t)
	var e ecs.Entity
	for range 500 {
		e = s.scene.Spawn(scene.At(20, 0, 0), s.box(red))
	}
	uploaded := func() int {
		s.Screenshot()
		return s.Engine().Stats().UploadedBytes
	}
	uploaded()
	still, restore := uploaded(), s.checkpoint()
	s.scene.Destroy(s.scene.Spawn(s.box(green)))
	restore()
	assert.Equal(t, still, uploaded())

	scene.Edit[scene.Transform](s.scene, e).Position.X = 0
	uploaded()
	restore()
	assert.InDelta(t, still+32, uploaded(), 31, "one change, of under 64 bytes")
	assert.Equal(t, []color.RGBA{black}, s.row(0))
}

func TestARestoreShowsABodyOnItsWayThoughItsTransformIsTheSame(t *testing.T) {
	s := newStudio(t)
	body := s.scene.Spawn(scene.At(-2, 0, 0), s.box(red), scene.Collider{}, scene.Body{Motion: physics.Kinematic, Velocity: vec(4*60, 0, 0)})
	require.NoError(t, s.Engine().Advance(0.5/60))
	restore := s.checkpoint()
	ecs.StoreOf[scene.Body](s.scene.World()).Remove(body)
	s.Run(2)
	require.Equal(t, []color.RGBA{black, red}, s.row(0, 2))
	restore()
	assert.Equal(t, []color.RGBA{red, black}, s.row(0, 2))
}

func TestARestoreTakesAndGivesBackAnAnimator(t *testing.T) {
	s := newStudio(t)
	e := s.scene.Spawn(s.puppet())
	atRest := s.checkpoint()
	s.scene.World().Add(e, scene.Animator{Playback: scene.Playback{Clip: "left"}})
	posed := s.checkpoint()
	s.after(0, e, -4)
	atRest()
	s.after(0, e, -1)
	posed()
	s.after(0, e, -4)
	s.scene.SetEnabled(e, false)
	s.after(0, e, 99)
	posed()
	s.after(0, e, -4)
}
