package models_test

import (
	"io/fs"
	"os"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine"
	"github.com/ingot3d/ingot/engine/enginetest"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/engine/scene"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/render"
)

func liveHeap() int {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return int(m.HeapAlloc)
}

// countedScene returns a scene that is out of view, and a function that draws it and says what the GPU holds.
func countedScene(t *testing.T, files fs.FS) (*scene.Scene, func() render.Census) {
	t.Helper()
	r, err := render.New(render.Options{Width: 16, Height: 16, Samples: 1})
	need.NoError(t, err)
	t.Cleanup(r.Close)
	s := enginetest.New(t, engine.Options{Files: files}, nil).Engine().Scene()
	s.Spawn(scene.Sun{NoShadow: true})
	s.Spawn(scene.At(0, 0, -5000), scene.Camera{})
	s.Spawn(scene.Model{Asset: library.Box})
	extract := extractModels(r, s)
	return s, func() render.Census {
		for range 3 { // what is closed is kept for the frames in flight
			require.NoError(t, r.Render(extract(false)))
		}
		return r.Census()
	}
}

func TestTwoTexturesOfOneImageShareAnEnvironmentMap(t *testing.T) {
	s, census := countedScene(t, nil)
	assets, image := s.Assets(), &asset.Image{Width: 2, Height: 1, Pix: make([]byte, 8)}
	first, second := must(assets.AddTexture(image, asset.Sampler{})), must(assets.AddTexture(image, asset.Sampler{NoMipmaps: true}))
	images := func() int { return census().Objects["VkImage"] }
	none := images()
	air := s.Spawn(scene.Environment{Map: first})
	one := images()
	require.Greater(t, one, none)
	scene.Edit[scene.Environment](s, air).Map = second
	assert.Equal(t, one, images())
	assets.Release(first)
	assert.Equal(t, one, images())
	assets.Release(second)
	assert.Equal(t, none, images())
}

func TestTheKitsOneImageIsHeldOnceInMemoryAndOnTheGPU(t *testing.T) {
	kit := os.DirFS(need.Shared(t, "corpus/kit/dungeon"))
	names := must(fs.Glob(kit, "*.glb"))
	require.Len(t, names, 203)
	s, census := countedScene(t, kit)
	assets := s.Assets()
	empty, heap := census(), liveHeap()

	var loaded []library.Handle
	for _, name := range names {
		piece := must(assets.LoadModel(name))
		s.Spawn(scene.Model{Asset: piece})
		loaded = append(loaded, piece)
	}
	image := assets.Model(loaded[0].(library.Model)).Images[0]
	crisp := must(assets.AddPBR(asset.Material{BaseColorTexture: asset.TextureRef{Image: image, Sampler: asset.Sampler{NoMipmaps: true}}}))
	s.Spawn(scene.Model{Asset: library.Box, Material: crisp})
	full := census()
	assert.Equal(t, empty.Objects["VkImage"]+1, full.Objects["VkImage"])
	heap, gpu := liveHeap()-heap, full.UsedBytes-empty.UsedBytes
	t.Logf("%d MB in memory and %d MB on the GPU", heap/1e6, gpu/1e6)
	assert.Less(t, heap+gpu, int(80e6))

	for _, h := range loaded {
		assets.Release(h)
	}
	assert.Equal(t, empty.Objects["VkImage"]+1, census().Objects["VkImage"])
	assets.Release(crisp)
	assert.Equal(t, empty.Objects["VkImage"], census().Objects["VkImage"])
}
