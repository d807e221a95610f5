package library_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/engine/library"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/material"
)

// sail is one triangle, whose texture is in another folder.
const sail = `{
	"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
	"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
	"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
	"textures": [{"source": 0}], "images": [{"uri": "../textures/cloth.png"}],
	"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
	"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "sail.bin"}]
}`

const plainShader = `#pragma stage vertex
#include "ingot/standard_vertex.glsl"
#pragma stage fragment
#include "ingot/standard_fragment.glsl"
layout(set = 2) uniform Plain {
	float level; // @default(0.25)
};
void main() { ingotOutput(vec3(level)); }
`

func files(t *testing.T) fstest.MapFS {
	t.Helper()
	var cloth bytes.Buffer
	require.NoError(t, png.Encode(&cloth, image.NewRGBA(image.Rect(0, 0, 3, 2))))
	corners, err := binary.Append(nil, binary.LittleEndian, []float32{0, 0, 0, 1, 0, 0, 0, 1, 0})
	require.NoError(t, err)
	return fstest.MapFS{
		"models/sail.gltf":   {Data: []byte(sail)},
		"models/sail.bin":    {Data: corners},
		"textures/cloth.png": {Data: cloth.Bytes()},
		"plain.glsl":         {Data: []byte(plainShader)},
		"torn.gltf":          {Data: []byte(sail[:100])},
		"torn.shader":        {Data: []byte("torn")},
		"folder.shader/a":    {},
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func alive(l *library.Library, h library.Handle) bool {
	_, ok := l.Source(h)
	return ok
}

func TestAPathIsReadOnceHoweverItIsSpelt(t *testing.T) {
	disk := files(t)
	l := library.New(library.Options{Files: disk})
	first := must(l.LoadModel("models/sail.gltf"))
	clear(disk)
	for _, path := range []string{"models/sail.gltf", `models\sail.gltf`, "./textures/../models//sail.gltf"} {
		assert.Equal(t, first, must(l.LoadModel(path)), path)
	}
	source, _ := l.Source(l.ModelMaterial(first, 0))
	assert.Equal(t, library.Source{Path: "models/sail.gltf", Part: "material/0"}, source)
	assert.Zero(t, l.ModelMaterial(first, 1))
}

func TestWithoutFilesPathsLeadFromTheWorkingDirectory(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, files(t)))
	t.Chdir(filepath.Join(dir, "models"))
	l := library.New(library.Options{})
	assert.Equal(t, must(l.LoadModel("sail.gltf")), must(l.LoadModel(filepath.Join(dir, "models", "sail.gltf"))))

	_, err := l.LoadModel("../gone.glb")
	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.Regexp(t, `^\.\./gone\.glb: `, err.Error(), "the path is given as it was typed")
}

func TestTheLastReleaseFreesAModelWithAllThatCameWithIt(t *testing.T) {
	l := library.New(library.Options{Files: files(t)})
	model := must(l.LoadModel("models/sail.gltf"))
	must(l.LoadModel("models/sail.gltf"))
	surface := l.ModelMaterial(model, 0)
	assert.False(t, l.Release(surface), "nobody loaded the material itself")

	assert.True(t, l.Release(model))
	assert.NotNil(t, l.Model(model))
	assert.Zero(t, l.Freed())

	assert.True(t, l.Release(model))
	assert.Nil(t, l.Model(model))
	assert.Nil(t, l.Material(surface))
	assert.EqualValues(t, 3, l.Freed(), "the model, its material and its texture")
	assert.False(t, l.Release(model))
	assert.NotEqual(t, model, must(l.LoadModel("models/sail.gltf")))
}

func TestASharedTextureLastsAsLongAsItsLastHolder(t *testing.T) {
	l := library.New(library.Options{Files: files(t)})
	cloth := must(l.LoadTexture("textures/cloth.png"))
	pixels, _ := l.Texture(cloth)
	require.Equal(t, 3, pixels.Width)
	surface := must(l.AddPBR(asset.Material{BaseColorTexture: asset.TextureRef{Image: pixels}}))

	l.Release(cloth)
	assert.True(t, alive(l, cloth))
	l.Release(surface)
	assert.False(t, alive(l, cloth))
}

func TestAStaleOrConvertedHandleMisses(t *testing.T) {
	l := library.New(library.Options{})
	old := must(l.AddPBR(asset.Material{}))
	l.Release(old)
	heir := must(l.AddPBR(asset.Material{}))
	require.Equal(t, uint32(old), uint32(heir), "the slot is reused")

	assert.Nil(t, l.Material(old))
	assert.Nil(t, l.EditMaterial(old))
	assert.False(t, l.Release(old))
	assert.NotNil(t, l.Material(heir))
	assert.Nil(t, l.Model(library.Model(heir)))
	assert.Nil(t, l.Material(library.Material(library.Box)))
	assert.Nil(t, l.Model(0))
	assert.Nil(t, l.Model(1<<31))
	assert.False(t, l.Release(nil))
}

func TestBuiltInModelsAreNamedSizedAndPermanent(t *testing.T) {
	l := library.New(library.Options{})
	for h, want := range map[library.Model]struct {
		name   string
		height float32
	}{
		library.Box: {"box", 1}, library.Sphere: {"sphere", 1}, library.Capsule: {"capsule", 2},
		library.Cylinder: {"cylinder", 1}, library.Plane: {"plane", 0},
	} {
		assert.False(t, l.Release(h))
		source, _ := l.Source(h)
		assert.Equal(t, library.Source{Part: want.name}, source)
		size := l.Model(h).Bounds().Size()
		assert.InDeltaSlice(t, []float32{1, want.height, 1}, []float32{size.X, size.Y, size.Z}, 1e-5, want.name)
	}
}

func TestGLSLLoadsAsAMaterialAtItsDefaults(t *testing.T) {
	l := library.New(library.Options{Files: files(t)})
	h, err := l.LoadMaterial("plain.glsl")
	if errors.Is(err, material.ErrNoCompiler) {
		need.NoError(t, err)
	}
	require.NoError(t, err)
	assert.Equal(t, float32(0.25), must(material.Get[float32](l.Material(h), "level")))
	require.NoError(t, material.Set(l.EditMaterial(h), "level", 1))
	assert.Equal(t, float32(1), must(material.Get[float32](l.Material(must(l.LoadMaterial("plain.glsl"))), "level")))
}

func TestABadFileIsOneLineThatNamesItOnce(t *testing.T) {
	l := library.New(library.Options{Files: files(t)})
	must(l.LoadTexture("textures/cloth.png"))
	model := func(path string) error { _, err := l.LoadModel(path); return err }
	texture := func(path string) error { _, err := l.LoadTexture(path); return err }
	surface := func(path string) error { _, err := l.LoadMaterial(path); return err }
	for path, load := range map[string]func(string) error{
		"gone.glb": model, "torn.gltf": model, "models": model, "../out.glb": model, "100%d.glb": model,
		"textures/cloth.png": model, "gone.png": texture, "plain.glsl": texture,
		"gone.shader": surface, "torn.shader": surface, "folder.shader": surface, "gone.glsl": surface,
	} {
		err := load(path)
		require.Error(t, err, path)
		t.Log(err)
		assert.True(t, strings.HasPrefix(err.Error(), path+":"), err)
		assert.Equal(t, 1, strings.Count(err.Error(), path+":"), err)
		assert.NotContains(t, err.Error(), "\n")
	}
	assert.ErrorContains(t, model(""), "path is empty")
}

func TestBadDataIsRefusedWhenItIsAdded(t *testing.T) {
	l := library.New(library.Options{})
	torn := asset.NewBox(asset.BoxOptions{})
	torn.Indices[0] = 999
	short := &asset.Image{Width: 4, Height: 4}

	_, err := l.AddModel(nil)
	assert.ErrorContains(t, err, "nil")
	_, err = l.AddModel(asset.NewModel(asset.Primitive{Mesh: torn}))
	assert.ErrorContains(t, err, "999")
	_, err = l.AddMaterial(nil)
	assert.ErrorContains(t, err, "nil")
	_, err = l.AddTexture(short, asset.Sampler{})
	assert.ErrorContains(t, err, "add texture")
	_, err = l.AddPBR(asset.Material{NormalTexture: asset.TextureRef{Image: short}})
	assert.ErrorContains(t, err, "add material")
}
