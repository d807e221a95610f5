package main

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/ecs"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/race"
	"github.com/ingot3d/ingot/math32"
)

func start(t *testing.T, name string, count int, validate bool) *enginetest.Game {
	t.Helper()
	o := engine.Options{Width: 96, Height: 54, Samples: 1, Offscreen: true, Validate: validate}
	return enginetest.New(t, o, func(e *engine.Engine) error { return trials[name].fill(e, load{count: count}) })
}

func TestOnlyMovingObjectsAreUploadedAndNoSteadyFrameAllocates(t *testing.T) {
	const count = 3000
	uploaded := map[string]int{}
	for name := range trials {
		if name == "detail" {
			continue // it is as still, and millions of triangles
		}
		n := count
		if name == "crowd" || name == "dungeon" {
			n = 20 // of a thousand triangles each, or torches
		}
		game := start(t, name, n, false)
		game.Run(4)
		if !race.Enabled {
			// Twice, as the runtime allocates when a long call to the driver makes it start a thread.
			frames := func() { game.Run(3) }
			assert.Zero(t, min(testing.AllocsPerRun(2, frames), testing.AllocsPerRun(2, frames)), name)
		}
		uploaded[name] = game.Engine().Stats().UploadedBytes
	}
	assert.Less(t, uploaded["static"], 4*count)
	assert.GreaterOrEqual(t, uploaded["moving"]-uploaded["static"], 40*count, "a position, a rotation and a scale for each")
	assert.GreaterOrEqual(t, uploaded["sprites"], 8*count, "a position for each")
}

func TestSpritesTakeADrawForEachLayer(t *testing.T) {
	for _, name := range []string{"sprites", "sprite-entities"} {
		game := start(t, name, 1001, true)
		game.Run(2)
		assert.Equal(t, 4, game.Engine().Stats().DrawCalls, name)
	}
}

func TestStillObjectsTakeTheMeshesInTurn(t *testing.T) {
	game := enginetest.New(t, engine.Options{}, func(e *engine.Engine) error { return fillStatic(e, load{count: 12, meshes: 4}) })
	uses := map[library.Model]int{}
	for c := range ecs.NewQuery1(game.Engine().Scene().World(), ecs.Read[scene.Model]()).Chunks() {
		for _, model := range c.A {
			uses[model.Asset]++
		}
	}
	assert.Equal(t, []int{3, 3, 3, 3}, slices.Collect(maps.Values(uses)))
}

func TestMovingChangesThePictureAndStaticDoesNot(t *testing.T) {
	for name, changes := range map[string]bool{"static": false, "moving": true, "sprites": true, "sprite-entities": true} {
		game := start(t, name, 500, true)
		before := game.Screenshot()
		require.NoError(t, game.Engine().Advance(1))
		assert.Equal(t, changes, !bytes.Equal(before.Pix, game.Screenshot().Pix), name)
	}
}

func TestTheReportAndTheHeap(t *testing.T) {
	start(t, "static", 1, false).Run(1) // skips without a driver
	var out, errs bytes.Buffer
	require.Zero(t, program().Run(strings.Fields("-scene moving -count 100000 -headless -frames 4 -size 64x36 -json"), &out, &errs), errs.String())
	var report struct {
		Copy float64 `json:"copy_ms"`
		Heap int     `json:"heap_bytes_per_object"`
	}
	require.NoError(t, json.Unmarshal(out.Bytes(), &report))
	assert.Positive(t, report.Copy)
	assert.Greater(t, report.Heap, 40)
	assert.Less(t, report.Heap, 400)
}

func TestTheDungeonsStillTorchesDrawTheirShadowsOnce(t *testing.T) {
	start(t, "static", 1, false).Run(1) // skips without a driver
	var out, errs bytes.Buffer
	require.Zero(t, program().Run(strings.Fields("-scene dungeon -count 2 -shadows -occlusion -headless -frames 12 -size 64x36 -json"), &out, &errs), errs.String())
	var report struct {
		Passes  map[string]float64 `json:"pass_ms"`
		Faces   int                `json:"shadow_faces"`
		Redrawn int                `json:"shadow_faces_redrawn"`
	}
	require.NoError(t, json.Unmarshal(out.Bytes(), &report))
	assert.Contains(t, report.Passes, "occlusion")
	assert.Positive(t, report.Faces)
	assert.Zero(t, report.Redrawn)
}

func TestABadCommandLineGetsOneClearLine(t *testing.T) {
	for args, want := range map[string]string{
		"-in-view 0": "from 1 to", "-scene fog": "choose crowd, detail, dungeon, lights", "-count 0": "from 1 to", "-count many": "whole number",
	} {
		var out, errs bytes.Buffer
		assert.Equal(t, 2, program().Run(strings.Fields(args), &out, &errs), args)
		assert.Contains(t, errs.String(), want)
		assert.Equal(t, 1, strings.Count(errs.String(), "\n"), errs.String())
	}
}

func TestDrawCallsFollowTheMaterialsInViewAndNotTheMeshes(t *testing.T) {
	const width, height = 96, 54
	draw := func(l load) (calls, materialsInView int) {
		o := engine.Options{Width: width, Height: height, Samples: 1, Offscreen: true}
		game := enginetest.New(t, o, func(e *engine.Engine) error { return fillStatic(e, l) })
		game.Run(1)
		s, seen := game.Engine().Scene(), map[library.Material]bool{}
		for c := range ecs.NewQuery2(s.World(), ecs.Read[scene.Transform](), ecs.Read[scene.Model]()).Chunks() {
			for i, at := range c.A {
				if p, inFront := s.Camera().WorldToScreen(at.Position, width, height); inFront && math32.Rect(0, 0, width, height).Contains(p) {
					seen[c.B[i].Material] = true
				}
			}
		}
		return game.Engine().Stats().DrawCalls, len(seen)
	}
	one, _ := draw(load{count: 20_000})
	meshes, _ := draw(load{count: 20_000, meshes: 200})
	assert.Equal(t, one, meshes)
	calls, inView := draw(load{count: 20_000, materials: 2000})
	assert.InEpsilon(t, inView, calls-one, 0.1)
	assert.Greater(t, inView, 2000/20)
}
