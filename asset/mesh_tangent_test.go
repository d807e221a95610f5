package asset_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

func TestAMirrorSeamSplitsItsVertices(t *testing.T) {
	mesh := &asset.Mesh{
		Positions: []math32.Vector3{{}, {Y: 1}, {X: 1}, {X: -1}},
		Normals:   []math32.Vector3{{Z: 1}, {Z: 1}, {Z: 1}, {Z: 1}},
		UVs:       []math32.Vector2{{Y: 1}, {}, {X: 1, Y: 1}, {X: 1, Y: 1}},
		Indices:   []uint32{0, 2, 1, 0, 1, 3},
	}
	require.ErrorContains(t, mesh.GenerateTangents(1), "coordinates in set 1")
	require.NoError(t, mesh.GenerateTangents(0))
	assert.Len(t, mesh.Positions, 6)
	for i, v := range mesh.Indices {
		assert.Equal(t, []math32.Vector4{{X: 1, W: 1}, {X: -1, W: -1}}[i/3], mesh.Tangents[v])
	}
}

// The file's tangents were made by MikkTSpace, in Blender.
func TestGeneratedTangentsMatchAnExporters(t *testing.T) {
	model, err := asset.Load(samples(t), "NormalTangentMirrorTest.glb", asset.Options{})
	require.NoError(t, err)
	want := model.Meshes[0]
	got := *want
	require.NoError(t, got.GenerateTangents(0))
	for i, v := range want.Indices {
		tangent := got.Tangents[got.Indices[i]]
		require.Equal(t, want.Tangents[v].W, tangent.W)
		require.Greater(t, want.Tangents[v].XYZ().Dot(tangent.XYZ()), float32(0.999))
	}
}
