package asset_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

func TestAddLODMeasuresBothWays(t *testing.T) {
	m, cube := ball(32), asset.NewBox(asset.BoxOptions{})
	model := asset.NewModel(asset.Primitive{Mesh: m})
	bounds, points := model.Bounds(), model.Points()
	cube.Normals, cube.Tangents, cube.Colors = nil, nil, make([]math32.Color4, 24)
	require.NoError(t, m.AddLOD(cube, 0))
	requireSound(t, model)
	corner := math32.Sqrt(0.75) - 0.5
	assert.InDelta(t, 1.06*corner, m.LODs[0].Error, float64(0.06*corner))
	assert.Equal(t, trianglesOf(cube, cube.Indices), trianglesOf(m, m.LODs[0].Indices))
	assert.Equal(t, math32.Color4{R: 1, G: 1, B: 1, A: 1}, m.Colors[0])
	assert.Zero(t, m.Colors[m.LODs[0].Indices[0]])
	assert.Nil(t, cube.Normals)

	require.NoError(t, m.AddLOD(asset.NewSphere(asset.SphereOptions{Radius: 0.01}), 0))
	assert.InDelta(t, 1.06*0.49, m.LODs[1].Error, 0.06*0.49)
	require.NoError(t, m.AddLOD(ball(32), 0))
	assert.Greater(t, m.LODs[2].Error, m.LODs[1].Error)
	require.NoError(t, m.AddLOD(asset.NewSphere(asset.SphereOptions{Radius: 3}), 7))
	assert.Equal(t, float32(7), m.LODs[3].Error)
	assert.Equal(t, bounds, model.Bounds())
	assert.Equal(t, points, model.Points())

	before, bare := *m, ball(8)
	bare.UVs = nil
	assert.ErrorContains(t, m.AddLOD(cube, 6), "must be finite and above 7")
	assert.ErrorContains(t, m.AddLOD(bare, 0), "it has UVs and its level of detail has none")
	assert.ErrorContains(t, m.AddLOD(&asset.Mesh{}, 0), "each needs one")
	assert.ErrorContains(t, m.AddLOD(nil, 0), "is nil")
	assert.Equal(t, before, *m)
}

// levelsFixture has the usual triangle as mesh 0, and copies 0.1 and 0.2 in front of it as meshes 1 and 2.
func levelsFixture(t *testing.T, roots, nodes string) *fixture {
	f := newFixture(t)
	for i, z := range []float32{0.1, 0.2} {
		f.set("meshes."+strconv.Itoa(i+1), `{"primitives": [{"material": 0, "attributes": {"POSITION": `+f.floats("VEC3", 0, 0, z, 1, 0, z, 0, 1, z)+`}}]}`)
	}
	return f.set("scenes.0.nodes", roots, "nodes", nodes, "extensionsUsed", `["MSFT_lod"]`)
}

func TestGLTFLevelsJoinTheFinest(t *testing.T) {
	for name, file := range map[string][2]string{
		"extension": {"[0]", `[{"mesh": 0, "extensions": {"MSFT_lod": {"ids": [1, 2]}}}, {"mesh": 1}, {"mesh": 2}]`},
		"names":     {"[2, 0, 1]", `[{"name": "a_LOD0", "mesh": 0}, {"name": "a_LOD1", "mesh": 1}, {"name": "a_lod2", "mesh": 2}]`},
		"copies": {"[0, 1, 2, 3]", `[{"name": "a_LOD0.001", "mesh": 0}, {"name": "a_LOD1.001", "mesh": 1}, {"name": "a_LOD2.001", "mesh": 2},
			{"name": "a_LOD0.002"}]`},
		"groups": {"[0]", `[{"children": [1, 2, 3]}, {"name": "a_LOD0", "children": [4]}, {"name": "a_LOD1", "mesh": 1}, {"name": "a_LOD2", "children": [5]},
			{"mesh": 0}, {"mesh": 2}]`},
		"moved": {"[0, 1, 2]", `[{"name": "a_LOD0", "mesh": 0}, {"name": "a_LOD1", "mesh": 2, "scale": [1, 1, 0.5]},
			{"name": "a_LOD2", "mesh": 1, "translation": [0, 0, 0.1]}]`},
	} {
		t.Run(name, func(t *testing.T) {
			f := levelsFixture(t, file[0], file[1])
			model := f.model()
			assert.Empty(t, model.Warnings)
			assert.Equal(t, 1, model.TriangleCount())
			assert.Equal(t, math32.Box3{Max: vec3(1, 1, 0)}, model.Bounds())
			m := model.Meshes[0]
			require.Len(t, m.LODs, 2)
			for i, z := range []float32{0.1, 0.2} {
				assert.InDelta(t, 1.06*z, m.LODs[i].Error, float64(0.06*z))
				assert.Equal(t, []triangle{{vec3(0, 0, z), vec3(1, 0, z), vec3(0, 1, z)}}, trianglesOf(m, m.LODs[i].Indices))
			}

			kept, err := asset.Load(f.files, "models/ship.gltf", asset.Options{KeepLODNodes: true})
			require.NoError(t, err)
			assert.Equal(t, name != "extension", kept.TriangleCount() == 3)
			generated, err := asset.Load(f.files, "models/ship.gltf", asset.Options{GenerateLODs: true})
			require.NoError(t, err)
			assert.Equal(t, m, generated.Meshes[0])
		})
	}
}

func TestTheErrorOfAScaledNodeIsInItsMeshsUnits(t *testing.T) {
	model := levelsFixture(t, "[0, 1, 2, 3]", `[{"name": "a_LOD0", "mesh": 0, "scale": [5, 5, 5]}, {"name": "a_LOD1", "mesh": 1, "scale": [5, 5, 5]},
		{"name": "b_LOD0", "mesh": 0}, {"name": "b_LOD1", "mesh": 1}]`).model()
	assert.Equal(t, 2, model.TriangleCount())
	require.Len(t, model.Meshes[0].LODs, 1)
	assert.InDelta(t, 0.106, model.Meshes[0].LODs[0].Error, 0.006)
}

func TestAPartThatALevelLacksIsNotDrawnAtThatLevel(t *testing.T) {
	f := levelsFixture(t, "[0, 1]", `[{"name": "a_LOD0", "mesh": 0}, {"name": "a_LOD1", "mesh": 1}]`)
	parts := f.set("meshes.0.primitives.1", `{"attributes": {"POSITION": 0}}`).model().Nodes[0].Primitives
	assert.Equal(t, parts[0].Mesh.LODs[0].Error, parts[1].Mesh.LODs[0].Error)
	assert.Len(t, slices.Compact(parts[1].Mesh.LODs[0].Indices), 1)
}

func TestGLTFLevelsThatCannotBeUsedAreWarnedOf(t *testing.T) {
	const finest = `[{"name": "a_LOD0", "mesh": 0}, `
	for _, c := range []struct {
		warning, roots, nodes string
		triangles             int
	}{
		{"not in the same place", "[0, 1]", finest + `{"name": "a_LOD1", "mesh": 1, "translation": [3, 0, 0]}]`, 2},
		{"more than triangles", "[0, 1]", finest + `{"name": "a_LOD1", "mesh": 1, "camera": 0}]`, 2},
		{"the same level of detail", "[0, 1]", finest + `{"name": "a_LOD0", "mesh": 1}]`, 2},
		{`no mesh with its material "baked"`, "[0, 1]", finest + `{"name": "a_LOD1", "mesh": 3}]`, 1},
		{"not a list of other nodes", "[0]", `[{"mesh": 0, "extensions": {"MSFT_lod": {"ids": [7]}}}]`, 1},
		{"not a list of other nodes", "[0]", `[{"mesh": 0, "extensions": {"MSFT_lod": {"ids": [0]}}}]`, 1},
		{"not a list of other nodes", "[0]", `[{"mesh": 0, "extensions": {"MSFT_lod": {"ids": "low"}}}]`, 1},
		{"one is inside the other", "[1]", `[{"mesh": 0, "extensions": {"MSFT_lod": {"ids": [1]}}}, {"children": [0]}]`, 1},
		{"more than the limit of 15", "[0]", `[{"mesh": 0, "extensions": {"MSFT_lod": {"ids": [1` + strings.Repeat(",1", 15) + `]}}}, {"mesh": 1}]`, 1},
	} {
		model := levelsFixture(t, c.roots, c.nodes).set("materials.1", `{"name": "baked"}`,
			"meshes.3", `{"primitives": [{"material": 1, "attributes": {"POSITION": 0}}]}`,
			"cameras", `[{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}]`).model()
		require.Len(t, model.Warnings, 1, c.warning)
		assert.Contains(t, model.Warnings[0], c.warning)
		assert.Equal(t, c.triangles, model.TriangleCount(), c.warning)
	}
}
