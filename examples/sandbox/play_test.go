package main

import (
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/input"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/math32"
)

func play(t *testing.T, s sandbox) (*enginetest.Game, *scene.Scene, *Totals) {
	t.Helper()
	game := enginetest.New(t, engine.Options{}, s.setup)
	return game, game.Engine().Scene(), engine.Resource[Totals](game.Engine())
}

func TestABodyFlashesWhenItLandsAndWhenABallHitsIt(t *testing.T) {
	game, s, totals := play(t, sandbox{count: 1})
	piece, _ := enginetest.Find[Flash](game)
	glows := func() bool {
		model, _ := scene.Get[scene.Model](s, piece)
		return model.Glow != math32.Color{}
	}
	assert.Greater(t, game.RunUntil(60, glows), 10, "frames of falling")
	game.RunUntil(1200, func() bool { return !glows() && s.Physics().Stats().Awake == 0 })

	width, height := game.Engine().Size()
	pixel, _ := s.Camera().WorldToScreen(s.WorldMatrix(piece).Translation(), width, height)
	game.Click(pixel)
	assert.Equal(t, 1, totals.Thrown)
	game.RunUntil(60, glows)

	game.Run(60 * ballLife)
	assert.Equal(t, 2, s.Physics().Stats().Bodies, "the ball has gone")
	assert.Equal(t, s.Physics().Stats().Touching, totals.Enter-totals.Exit)
}

func TestADragOrbitsAndThrowsNothing(t *testing.T) {
	game, s, totals := play(t, sandbox{})
	in := game.Engine().Input()
	game.Run(1)
	camera, before := enginetest.Find[Orbit](game)
	orbit, _ := scene.Get[Orbit](s, camera)

	in.MoveTo(math32.Vec2(600, 300))
	in.Press(input.MouseLeft)
	in.MoveTo(math32.Vec2(300, 300))
	in.Release(input.MouseLeft)
	game.Run(1)
	_, after := enginetest.Find[Orbit](game)
	assert.Greater(t, after.Distance(before), float32(1))
	assert.InDelta(t, orbit.Distance, after.Distance(orbit.Target), 1e-4)
	assert.InDelta(t, before.Y, after.Y, 1e-4)
	assert.Zero(t, totals.Thrown)

	in.Scroll(math32.Vec2(0, 1))
	game.Tap(input.KeyEscape)
	_, after = enginetest.Find[Orbit](game)
	assert.Less(t, after.Distance(orbit.Target), orbit.Distance)
	assert.True(t, game.Engine().Done())
}

func TestThePourLandsWithinASecondAndComesToRestInView(t *testing.T) {
	game, s, totals := play(t, sandbox{count: 200})
	game.RunUntil(60, func() bool { return totals.Enter > 0 })
	for range 480 {
		game.Run(1)
		require.Equal(t, s.Physics().Stats().Touching, totals.Enter-totals.Exit)
	}
	width, height := game.Engine().Size()
	seen := 0
	for e, row := range ecs.NewQuery2(s.World(), ecs.Read[scene.Transform](), ecs.Read[Flash]()).All() {
		assert.InDelta(t, 3, row.A.Position.Y, 3, "the height of %v", e)
		if p, ok := s.Camera().WorldToScreen(row.A.Position, width, height); ok && p.X > 0 && p.Y > 0 && int(p.X) < width && int(p.Y) < height {
			seen++
		}
	}
	assert.Greater(t, seen, 190)
}

func TestEverySampleModelLandsOnTheFloor(t *testing.T) {
	require.NoError(t, filepath.WalkDir(sample(t, "."), func(path string, entry fs.DirEntry, err error) error {
		if ext := filepath.Ext(path); err != nil || ext != ".glb" && ext != ".gltf" {
			return err
		}
		t.Run(entry.Name(), func(t *testing.T) {
			game, s, totals := play(t, sandbox{model: path, count: 5})
			game.RunUntil(60, func() bool { return totals.Enter > 0 })
			game.Run(180)
			for e, row := range ecs.NewQuery2(s.World(), ecs.Read[scene.Model](), ecs.Read[Flash]()).All() {
				center := s.WorldMatrix(e).MulPoint(s.Assets().Model(row.A.Asset).Bounds().Center())
				assert.InDelta(t, 1.5, center.Y, 1.8)
			}
		})
		return nil
	}))
}
