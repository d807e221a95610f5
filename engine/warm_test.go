package engine_test

import (
	"context"
	"errors"
	"runtime"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/internal/vktest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
)

func newWarmingGame(t *testing.T) *enginetest.Game {
	t.Helper()
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"lava.glsl":    "#pragma stage fragment\n#include \"ingot/standard_fragment.glsl\"\nvoid main() { ingotOutput(vec3(1, 0, 0)); }",
		"ice.glsl":     "#pragma stage fragment\n#include \"ingot/standard_fragment.glsl\"\nvoid main() { ingotOutput(vec3(0, 0, 1)); }",
		"haze.glsl":    "#pragma stage fragment\n#include \"ingot/post_fragment.glsl\"\nvoid main() { ingotOutput(ingotSceneColor(ingotScreenUV())); }",
		"red.material": `{"version": 1, "state": {"blend": "alpha"}}`,
		"tri.obj":      "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
		"ice.prefab":   `{"format": "ingot.scene", "version": 2, "entities": [{"id": "i", "components": {"ingot.Model": {"Asset": "tri.obj", "Material": "ice.glsl"}}}]}`,
		"cave.scene": `{"format": "ingot.scene", "version": 2, "entities": [
			{"id": "a", "components": {"ingot.Model": {"Asset": "tri.obj", "Material": "lava.glsl"}, "ingot.Sun": {"ShadowResolution": 64}}},
			{"id": "b", "components": {"ingot.Model": {"Asset": "tri.obj"}, "ingot.Environment": {"Post": "haze.glsl", "Bloom": 0.04}}},
			{"id": "c", "components": {"ingot.Mirror": {}, "ingot.Text": {"Text": "Cave"}}}]}`,
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	g := enginetest.New(t, engine.Options{Width: 32, Height: 32, Offscreen: true, Validate: true, Files: files}, nil)
	h, err := g.Engine().Assets().LoadMaterial("ice.glsl")
	if errors.Is(err, material.ErrNoCompiler) {
		need.NoError(t, err)
	}
	require.NoError(t, err)
	g.Engine().Assets().Release(h)
	return g
}

func await(t *testing.T, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
		require.True(t, time.Now().Before(deadline))
	}
}

func TestWhatWasWarmedBuildsNoPipelineWhenItIsFirstDrawn(t *testing.T) {
	g := newWarmingGame(t)
	e := g.Engine()
	renderer := watchRenderer(t, e)
	g.Run(1)
	built := vktest.CountPipelines(*renderer)
	drawsWithoutBuilding := func(what string) {
		t.Helper()
		assert.Positive(t, built.Swap(0), what)
		g.Run(2)
		assert.Zero(t, built.Swap(0), what)
	}

	task, last := e.StartScene(t.Context(), "cave.scene"), float32(0)
	await(t, func() bool {
		g.Run(1)
		now := task.Progress()
		assert.GreaterOrEqual(t, now, last)
		last = now
		return now == 1
	})
	cave, err := task.Wait()
	require.NoError(t, err)
	require.Empty(t, cave.Warnings())
	e.ReplaceScene(cave)
	drawsWithoutBuilding("a scene")

	warmed := func() bool {
		g.Run(1)
		return !e.Warming()
	}
	require.NoError(t, e.WarmPrefab("ice.prefab"))
	assert.True(t, e.Warming())
	await(t, warmed)
	_, err = cave.Instantiate("ice.prefab", scene.InstanceOptions{})
	require.NoError(t, err)
	drawsWithoutBuilding("a prefab")

	glass, err := e.Assets().LoadMaterial("red.material")
	require.NoError(t, err)
	e.Warm(scene.Model{Asset: library.Sphere, Material: glass})
	await(t, warmed)
	cave.Spawn(scene.Model{Asset: library.Sphere, Material: glass})
	drawsWithoutBuilding("a material")

	assert.ErrorContains(t, e.WarmPrefab("none.prefab"), "none.prefab")
	assert.Panics(t, func() { e.Warm(glass) })
}

func TestAWarmedSceneThatNobodyTakesIsClosed(t *testing.T) {
	g := newWarmingGame(t)
	e := g.Engine()
	load := func(ctx context.Context) scene.Task {
		task := e.StartScene(ctx, "cave.scene")
		await(t, func() bool { return task.Progress() == 1 }) // with no frames
		return task
	}
	freed := func(end func()) {
		t.Helper()
		lava, err := e.Assets().LoadMaterial("lava.glsl")
		require.NoError(t, err)
		e.Assets().Release(lava)
		g.Run(1)
		require.NotNil(t, e.Assets().Material(lava), "the scene holds it")
		end()
		g.Run(1)
		assert.Nil(t, e.Assets().Material(lava))
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancelled := load(ctx)
	freed(cancel)
	_, err := cancelled.Wait()
	assert.ErrorIs(t, err, context.Canceled)

	dropped := load(t.Context())
	freed(func() {
		runtime.KeepAlive(dropped)
		dropped = nil
		runtime.GC()
	})

	kept, err := load(t.Context()).Wait()
	require.NoError(t, err)
	runtime.GC()
	g.Run(1)
	assert.False(t, kept.Closed())
}
