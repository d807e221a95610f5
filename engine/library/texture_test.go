package library_test

import (
	"os"
	"runtime"
	"testing"
	"testing/fstest"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
)

// clothFiles has one picture under two names, and files of every kind that use it.
func clothFiles(t *testing.T) fstest.MapFS {
	t.Helper()
	disk := files(t)
	disk["copy.png"] = disk["textures/cloth.png"]
	disk["flag.obj"] = &fstest.MapFile{Data: []byte("mtllib flag.mtl\nv 0 0 0\nusemtl a\np 1\n")}
	disk["flag.mtl"] = &fstest.MapFile{Data: []byte("newmtl a\nmap_Kd textures/cloth.png\n")}
	disk["copy.material"] = &fstest.MapFile{Data: []byte(`{"format": "ingot.material", "version": 1,
		"values": {"baseColorTexture": {"file": "copy.png", "wrap": "clamp"}}}`)}
	return disk
}

func baseColorImage(l *library.Library, h library.Material) *asset.Image {
	image, _ := l.Texture(must(l.Material(h).Texture("baseColorTexture")).(library.Texture))
	return image
}

func TestFilesThatHoldOneImageShareItUntilTheLastIsReleased(t *testing.T) {
	l := library.New(library.Options{Files: clothFiles(t)})
	sailing, flying := l.StartModel(t.Context(), "models/sail.gltf"), l.StartModel(t.Context(), "flag.obj")
	cloth, surface := must(l.LoadTexture("textures/cloth.png")), must(l.LoadMaterial("copy.material"))
	sail, flag := must(sailing.Wait()), must(flying.Wait())
	image, _ := l.Texture(cloth)
	for _, m := range []library.Material{surface, l.ModelMaterial(sail, 0), l.ModelMaterial(flag, 0)} {
		assert.Same(t, image, baseColorImage(l, m))
	}
	shared := weak.Make(image)

	stop := l.Host().Checkpoint()
	l.Release(flag)
	played := must(l.LoadTexture("copy.png"))
	assert.NotEqual(t, cloth, played, "each file has a handle to be saved by")
	stop()

	for _, h := range []library.Handle{cloth, surface, sail} {
		l.Release(h)
		assert.False(t, alive(l, h))
	}
	assert.False(t, alive(l, played))
	runtime.GC()
	require.NotNil(t, shared.Value())
	assert.Same(t, shared.Value(), baseColorImage(l, l.ModelMaterial(flag, 0)))
	l.Release(flag)
	runtime.GC()
	assert.Nil(t, shared.Value())
	runtime.KeepAlive(l)
}

func TestAMaterialIsSavedWithItsOwnFileThoughAnotherHasTheSameImage(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, clothFiles(t)))
	t.Chdir(dir)
	l := library.New(library.Options{})
	must(l.LoadTexture("textures/cloth.png"))
	require.NoError(t, l.SaveMaterial(must(l.LoadMaterial("copy.material")), "saved.material"))
	assert.Contains(t, string(must(os.ReadFile("saved.material"))), `"copy.png"`)
}
