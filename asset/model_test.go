package asset_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/ingot3d/ingot/asset"
	"github.com/ingot3d/ingot/math32"
)

func TestWalkComposesParentsFirst(t *testing.T) {
	// Node 2 turns a quarter about Y; node 0 is a matrix that mirrors X and moves along it.
	model := newFixture(t).set("scene", "1", "scenes", `[{"nodes": [3]}, {"nodes": [2, 4]}]`, "nodes", `[
		{"matrix": [-1,0,0,0, 0,1,0,0, 0,0,1,0, 3,0,0,1], "children": [1]},
		{"translation": [1, 0, 0], "mesh": 0},
		{"translation": [0, 5, 0], "rotation": [0, 0.7071, 0, 0.7071], "scale": [2, 2, 2], "children": [0]},
		{"mesh": 0}, {}]`).model()
	var order []int
	for i := range model.Walk() {
		order = append(order, i)
	}
	assert.Equal(t, []int{2, 0, 1, 4}, order)
	world := maps.Collect(model.Walk())[1]
	assertNear(t, vec3(0, 5, -4), world.Translation(), 1e-5)
	assert.InDelta(t, -8, world.Determinant(), 1e-4)
	assertNear(t, vec3(0, 5, -4), model.Bounds().Min, 1e-5)
	assertNear(t, vec3(0, 7, -2), model.Bounds().Max, 1e-5)
	assert.Equal(t, map[int]math32.Matrix4{3: math32.Mat4Identity()}, maps.Collect(model.WalkScene(0)))
	assert.Empty(t, maps.Collect(model.WalkScene(2)))
}

// The triangle faces +Z, and a mirror in X leaves it so. Its winding turns over,
// which the determinant tells a renderer; the shared mesh is left as it is.
func TestAMirroredNodeStillFacesOut(t *testing.T) {
	for _, edit := range [][]string{{"nodes.1.scale", "[-1, 1, 1]"}, {"nodes.1.matrix", "[-1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]"}} {
		model := newFixture(t).set("nodes.1.children", "[0]", "scenes.0.nodes", "[1]").set(edit...).model()
		world, mesh := maps.Collect(model.Walk())[0], model.Meshes[0]
		corner := func(i int) math32.Vector3 { return world.MulPoint(mesh.Positions[mesh.Indices[i]]) }
		assertNear(t, vec3(0, 0, -1), corner(1).Sub(corner(0)).Cross(corner(2).Sub(corner(0))), 1e-6)
		assert.Negative(t, world.Determinant())
		assertNear(t, vec3(0, 0, 1), world.MulDirection(mesh.Normals[0]), 1e-6)
	}
}

func TestZeroScaleInAFileHides(t *testing.T) {
	for _, edit := range [][]string{{"nodes.0.scale", "[0, 0, 0]"}, {"nodes.0.matrix", "[0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,1]"}} {
		assertNear(t, math32.Vector3{}, newFixture(t).set(edit...).model().Bounds().Size(), 1e-9)
	}
}

func TestAFileWithoutScenesShowsItsRoots(t *testing.T) {
	model := newFixture(t).set("scene", "", "scenes", "", "nodes.1", `{"children": [0]}`).model()
	assert.Equal(t, []asset.Scene{{Roots: []int{1}}}, model.Scenes)
	assert.Equal(t, 1, model.TriangleCount())
}

func TestDeepHierarchies(t *testing.T) {
	chain := func(depth int) *fixture {
		var nodes strings.Builder
		for i := 1; i < depth; i++ {
			fmt.Fprintf(&nodes, `{"translation": [1, 0, 0], "children": [%d]},`, i)
		}
		return newFixture(t).set("nodes", "["+nodes.String()+`{"mesh": 0}]`)
	}
	assert.Equal(t, vec3(10000, 1, 0), chain(10000).model().Bounds().Max)
	_, err := chain(10001).load()
	assertRefused(t, err, "more than 10000 levels")
}

func TestWalkSurvivesAHandMadeCycle(t *testing.T) {
	model := asset.NewModel(asset.Primitive{Mesh: asset.NewBox(asset.BoxOptions{})}, asset.Primitive{})
	model.Nodes[0].Children = []int{0, 7, -1}
	assert.Equal(t, 12, model.TriangleCount())
	assert.True(t, new(asset.Model).Bounds().IsEmpty())
}

func TestNewModelListsEachPartOnce(t *testing.T) {
	mesh, img := asset.NewPlane(asset.PlaneOptions{}), &asset.Image{}
	material := &asset.Material{BaseColorTexture: asset.TextureRef{Image: img}, EmissiveTexture: asset.TextureRef{Image: img}}
	model := asset.NewModel(asset.Primitive{Mesh: mesh}, asset.Primitive{Mesh: mesh, Material: material})
	assert.Equal(t, []*asset.Mesh{mesh}, model.Meshes)
	assert.Equal(t, []*asset.Material{material}, model.Materials)
	assert.Equal(t, []*asset.Image{img}, model.Images)
	for p := range model.Primitives() {
		assert.Nil(t, p.Material)
		break
	}
}

func TestMeshValidate(t *testing.T) {
	require.NoError(t, new(asset.Mesh).Validate())
	for cause, spoil := range map[string]func(*asset.Mesh){
		"3 UVs for 4 Positions":  func(m *asset.Mesh) { m.UVs = m.UVs[1:] },
		"no Indices":             func(m *asset.Mesh) { m.Indices = nil },
		"not a multiple of 3":    func(m *asset.Mesh) { m.Indices = m.Indices[:4] },
		"index 4 is past the 4":  func(m *asset.Mesh) { m.Indices[0] = 4 },
		"position 1 is {NaN 0 0": func(m *asset.Mesh) { m.Positions[1] = vec3(math32.NaN(), 0, 0) },
		"topology 3":             func(m *asset.Mesh) { m.Topology = 3 },
	} {
		mesh := asset.NewPlane(asset.PlaneOptions{})
		spoil(mesh)
		assert.ErrorContains(t, mesh.Validate(), cause)
	}
}
