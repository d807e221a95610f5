package asset_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/internal/need"
	"github.com/ingot3d/ingot/math32"
)

func samples(t testing.TB) fs.FS {
	t.Helper()
	return os.DirFS(need.Shared(t, "corpus/gltf"))
}

func TestCorpusMatchesExpected(t *testing.T) {
	fsys := samples(t)
	text, err := fs.ReadFile(fsys, "expected.json")
	require.NoError(t, err)
	var expected map[string]struct {
		Triangles, Nodes, Materials int
		SceneNodes                  int `json:"scene_nodes"`
		Min, Max                    [3]float32
	}
	require.NoError(t, json.Unmarshal(text, &expected))
	require.NotEmpty(t, expected)

	for name, want := range expected {
		t.Run(name, func(t *testing.T) {
			model, err := asset.Load(fsys, name, asset.Options{})
			require.NoError(t, err)
			requireSound(t, model)
			assert.Equal(t, want.Triangles, model.TriangleCount())
			assert.Len(t, model.Nodes, want.Nodes)
			assert.Len(t, model.Materials, want.Materials)
			walked := 0
			for range model.Walk() {
				walked++
			}
			assert.Equal(t, want.SceneNodes, walked)

			for i := range model.Nodes { // the expected box is without morphs or skinning
				model.Nodes[i].Skin, model.Nodes[i].Weights = nil, nil
			}
			box := math32.Box3{Min: vec3(want.Min[0], want.Min[1], want.Min[2]), Max: vec3(want.Max[0], want.Max[1], want.Max[2])}
			for _, got := range []math32.Box3{model.Bounds(), math32.BoundPoints(model.Points())} {
				assertNear(t, box.Min, got.Min, 1e-4*box.Size().MaxComponent())
				assertNear(t, box.Max, got.Max, 1e-4*box.Size().MaxComponent())
			}
		})
	}
}

func TestFoxGetsFlatNormalsAndItsTexture(t *testing.T) {
	model, err := asset.Load(samples(t), "Fox.glb", asset.Options{})
	require.NoError(t, err)
	require.Len(t, model.Meshes, 1)
	mesh := model.Meshes[0]
	assert.Len(t, mesh.UVs, len(mesh.Positions))
	for i, index := range mesh.Indices {
		assertNear(t, windingNormal(mesh, i/3).Normalize(), mesh.Normals[index], 1e-5)
	}
	texture := model.Materials[0].BaseColorTexture.Image
	require.NotNil(t, texture)
	assert.Equal(t, [2]int{1024, 1024}, [2]int{texture.Width, texture.Height})
}

// A model at rest is in its bind pose, so every joint moves the mesh alike.
func TestJointsAtRestUndoTheirInverseBindMatrices(t *testing.T) {
	for _, name := range []string{"Fox.glb", "RiggedFigure.glb", "SimpleSkin.gltf"} {
		model, err := asset.Load(samples(t), name, asset.Options{})
		require.NoError(t, err)
		joints := model.Skins[0].AppendMatrices(nil, asset.NewPose(model).World())
		for _, joint := range joints {
			assert.InDeltaSlice(t, joints[0][:], joint[:], 1e-3, name)
		}
	}
}

func TestWorkerCountDoesNotChangeTheModel(t *testing.T) {
	one, err := asset.Load(samples(t), "FlightHelmet/FlightHelmet.gltf", asset.Options{Workers: 1})
	require.NoError(t, err)
	many, err := asset.Load(samples(t), "FlightHelmet/FlightHelmet.gltf", asset.Options{Workers: 8})
	require.NoError(t, err)
	assert.Len(t, one.Images, 15)
	assert.True(t, assert.ObjectsAreEqual(one, many))
}

func BenchmarkLoad(b *testing.B) {
	fsys := os.DirFS(need.Shared(b, "corpus"))
	for _, name := range []string{"gltf/Fox.glb", "gltf/MetalRoughSpheresNoTextures.glb", "gltf/FlightHelmet/FlightHelmet.gltf", "obj/spot/spot_quadrangulated.obj"} {
		b.Run(filepath.Base(name), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, err := asset.Load(fsys, name, asset.Options{})
				require.NoError(b, err)
			}
		})
	}
}
